// A prefab placed in the scene: a root node, a node for each of the prefab's, and a pose.
//
// Joints stay in the pose until they are asked for or carry something. Once a joint has a node, the
// clip writes to the node and the pose reads from it, so a game can move it like any other.
#ifndef DIORAMA_SCENE_MODEL_H
#define DIORAMA_SCENE_MODEL_H

#include "scene/player.h"
#include "scene/scene.h"

#include <diorama/model.h>

typedef struct PoseMix PoseMix;

// Where the renderer put a skin's matrices in this picture, so that its meshes share them.
typedef struct PaletteUse {
    uint64_t picture;
    uint32_t first;
} PaletteUse;

// Mostly one allocation, which lives until the last of the model's nodes is destroyed.
struct Model {
    Pose pose;
    ClipPlayer player;    // the root's
    float sampled_time;   // that the pose's locals are at; NaN if they must be sampled again
    bool is_mixed;        // the mix makes the pose, which then has no program
    uint32_t awake_index; // in the scene's list, or NO_INDEX
    uint32_t follower_count;
    uint32_t *followers; // the prefab nodes that have both a lane and a scene node
    bool *stale_skeletons;
    PaletteUse *palettes; // for each skin
    DioNode root;
    DioNode *nodes;      // for each prefab node: null until it is made, stale once it is destroyed
    uint32_t node_count; // still alive, the root included
    DioFilter filter;
    DioAsset asset;
    AssetRevision *revision;
    struct InstanceSet *instances; // NULL unless it is an instanced set
    Rig *rig;                      // the pose's, and held
    PoseMix *mix;                  // NULL until it is first needed
    void *larger_pose; // with its followers, once clips from other files have needed more lanes
    DioModelOptions options; // that it was spawned with
    DioVec3 fitted_to;       // the box that it, or each instance, was last fitted to; or all 0
};

extern const char *const model_space_names[];

bool model_options_read(const DioModelOptions *given, DioModelOptions *checked, DioError *error);

// Makes an empty node the root of a model; `asset` must be valid. Without memory it is false, and
// the node is destroyed.
bool model_spawn_into(Scene *scene, uint32_t root, DioAsset asset, const DioModelOptions *options);

// Gives a prefab node and its ancestors scene nodes, if they have none yet. NO_INDEX if there is no
// memory.
uint32_t model_make_node(Scene *scene, Model *model, uint32_t prefab_node);

// Changes to a rig that extends the model's own. False if there is no memory.
bool model_take_rig(Scene *scene, Model *model, Rig *rig);

// Called as each of the model's nodes is destroyed.
void model_lose_node(Scene *scene, Model *model, uint32_t slot);

// The model whose root is in this slot, or NULL.
Model *model_at(const Scene *scene, uint32_t slot);

// A model's root or one of its nodes from the file, with all that is under it there.
typedef struct ModelPart {
    Model *model;     // NULL for any other node
    uint32_t subtree; // see asset/subtree.h
} ModelPart;

ModelPart model_part_at(const Scene *scene, uint32_t slot);

// NO_INDEX if the subtree's top node is gone.
static inline uint32_t model_part_slot(const Scene *scene, const Model *model, uint32_t subtree) {
    return tree_slot(&scene->tree, subtree == NO_INDEX ? model->root : model->nodes[subtree]);
}

// The node in whose space a mesh node's skin is posed.
static inline uint32_t model_anchor_slot(const Scene *scene, const MeshNode *mesh, uint32_t skin) {
    const Rig *rig = mesh->model->pose.rig;
    uint32_t slot =
        model_part_slot(scene, mesh->model, rig->skeletons[rig->skins[skin].skeleton].anchor);
    return slot == NO_INDEX ? mesh->slot : slot;
}

// Those of the file's node, or of its scene for a root. May be NULL.
const Extras *model_extras(const Scene *scene, uint32_t slot);

#endif
