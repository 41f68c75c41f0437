// The assets that a scene places, each loaded once, and the check that scenes inside scenes end.
// Nothing here runs a callback of the game.
#ifndef DIORAMA_GAME_SCENES_PARTS_H
#define DIORAMA_GAME_SCENES_PARTS_H

#include "asset/node_paths.h"
#include "game/assets.h"
#include "game/scenes/document.h"

enum { DEEPEST_SCENE = 16 };

// Of a scene, with all that is inside it.
typedef struct SceneSize {
    uint64_t nodes, copies, particles;
    uint64_t bytes; // that its items take
    uint32_t scenes_deep;
} SceneSize;

typedef struct ScenePart {
    DioAsset asset; // null if it could not be loaded
    DioError *fault;
    AssetRevision *revision;
    bool has_notes_to_log;
    NodePaths paths;         // of a model, once they are needed
    SceneSize size;          // as of walk number `walk`
    uint64_t longest_extras; // likewise
    uint32_t walk;
} ScenePart;

typedef struct SceneParts {
    Arena arena;
    DioAssets *assets;
    Catalogue by_file;
    uint32_t walks;
} SceneParts;

// They must not be moved afterwards.
void parts_init(SceneParts *parts, DioAssets *assets);
void parts_release(SceneParts *parts);

// Loads it if need be, and follows any reload. NULL if there is no memory.
ScenePart *parts_get(SceneParts *parts, const SceneFile *file);

// NULL if there is no memory.
const NodePaths *parts_paths(SceneParts *parts, ScenePart *model);

// Loads all that the scene places. A broken reference is no failure; a cycle or a limit is.
bool parts_gather(SceneParts *parts, const SceneDocument *document, DioError *error);

// The log's callback may do anything but release the parts or their set of assets.
void parts_log_notes(SceneParts *parts);

static inline const Prefab *part_prefab(const ScenePart *part) {
    return part && part->revision ? part->revision->prefab : NULL;
}

#endif
