// What a node keeps of the scene file that placed it.
#ifndef DIORAMA_SCENE_PLACED_ITEM_H
#define DIORAMA_SCENE_PLACED_ITEM_H

#include "scene/scene.h"

#include <diorama/material.h>
#include <diorama/model.h>

// An item as it was when its scene was last brought up to date. The game may have destroyed its
// node since, which then stays gone until the item changes.
typedef struct SceneMember {
    DioId id, parent;
    DioNode node;
    uint64_t content, placement; // hashes
    uint32_t revision;           // of its asset
} SceneMember;

typedef ARRAY(SceneMember) SceneMembers;

typedef struct PlacedScene {
    DioAsset asset; // that it holds a use of; null for a scene that a tool shows
    const char *path;
    DioModelOptions options; // that its models start from
    SceneMembers members;
} PlacedScene;

// Items that have the same custom material share it, and so are drawn together.
typedef struct SharedMaterial {
    DioMaterial material;
    uint32_t holders;
} SharedMaterial;

// Held by the item's node, and by the nodes inside it whose extras it has changed.
struct PlacedItem {
    uint32_t holders;
    DioId id;
    DioNode node;
    DioNode root;           // of its scene; null for the outermost root itself
    float unit;             // its asset's own scale, which the item's multiplies
    Arena arena;            // holds the extras, and the scene's path
    ARRAY(DioAsset) assets; // that it names, so that an update finds them the same
    ARRAY(SharedMaterial *) materials;
    PlacedScene *scene; // if the node is the root of one
};

// Gives the node a new one. NULL if there is no memory.
PlacedItem *placed_item_add(Scene *scene, uint32_t slot, DioId id, DioNode root);

// The node's own; NULL for a node inside an item, and for NO_INDEX.
PlacedItem *placed_item_at(const Scene *scene, uint32_t slot);

// Likewise.
PlacedScene *placed_scene_at(const Scene *scene, uint32_t slot);

// What a scene file has given the node, or else what its model has. May be NULL.
const Extras *placed_extras(const Scene *scene, uint32_t slot);

// Both keep it for as long as the item lasts. False if there is no memory.
bool placed_item_use_asset(Scene *scene, PlacedItem *item, DioAsset asset);
bool placed_item_use_material(PlacedItem *item, SharedMaterial *shared);

void shared_material_drop(Scene *scene, SharedMaterial *shared);

// Called as each node that holds it is destroyed.
void placed_item_drop(Scene *scene, PlacedItem *item);

#endif
