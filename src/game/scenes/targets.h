// Finding the node, emitter or clip that a scene names in a placed asset.
//
// An id wins. If the asset is the one that gave the id out and no longer has it, the thing is gone,
// even though another may have taken its name. Only otherwise does the path count.
#ifndef DIORAMA_GAME_SCENES_TARGETS_H
#define DIORAMA_GAME_SCENES_TARGETS_H

#include "game/scenes/parts.h"
#include "game/scenes/sections.h"

// An item with its asset.
typedef struct Host {
    const Item *item;
    const DioAssets *assets;
    ScenePart *part;        // NULL unless it has a file that loaded
    const NodePaths *paths; // of a model
} Host;

// False if there is no memory.
bool host_of(SceneParts *parts, const Item *item, Host *host);

// All give an index, or NO_INDEX.
uint32_t host_find_target(const Host *host, AssetReference target);
uint32_t host_find_clip(const Host *host, const Setting *clip);
uint32_t node_at_path(const NodePaths *paths, const char *path);

// How a file should name the target now. The path is NULL if there is no memory.
AssetReference host_name_target(const Host *host, uint32_t target, Arena *arena);

// `target` is NO_INDEX for the item itself.
Subject host_subject(const Host *host, uint32_t target);

#endif
