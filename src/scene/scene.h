// The world: the node tree, and what its nodes are. Each kind is a dense array that points back at
// its nodes, so drawing walks no tree.
#ifndef DIORAMA_SCENE_SCENE_H
#define DIORAMA_SCENE_SCENE_H

#include "asset/registry.h"
#include "collision/shadow.h"
#include "core/jobs.h"
#include "scene/ambience.h"
#include "scene/flat.h"
#include "scene/order.h"
#include "scene/tree.h"

#include <diorama/atmosphere.h>
#include <diorama/light.h>
#include <diorama/light2d.h>

typedef struct BlobRule BlobRule;
typedef struct Bodies Bodies;
typedef struct Bodies3d Bodies3d;
typedef struct Boom Boom;
typedef struct EffectNode EffectNode;
typedef struct Effects Effects;
typedef struct Labels Labels;
typedef struct MapNode MapNode;
typedef struct Maps Maps;
typedef struct Materials Materials;
typedef struct Model Model;
typedef struct PlacedItem PlacedItem;
typedef struct Sprites Sprites;
typedef struct SwarmStore SwarmStore;

typedef struct MeshNode {
    uint32_t slot;
    uint32_t prefab_node;
    Model *model;
    uint32_t style; // a Style: see scene/materials.h
} MeshNode;

typedef struct Light {
    uint32_t slot;
    DioLightType type;
    DioLightOptions options;
    DioVec3 radiance, ground_radiance; // the linear colours times the intensity
    DioNode range_scaler;              // the root of the model that it came with, if any
    bool is_fill;                      // a model's own ambient light
} Light;

typedef struct Light2d {
    uint32_t slot;
    uint32_t seed; // of its flicker
    DioLightOptions2d options;
    DioVec3 linear_color;
    Shadow *shadow; // the last that it cast; from when it first asks for them
} Light2d;

typedef struct Occluder {
    uint32_t slot, count;
    DioVec2 *points;
    DioRect box;
} Occluder;

// A colour over a camera's view, on its way from one value to another.
typedef struct Veil {
    DioColor from, to;
    float elapsed, duration;
} Veil;

typedef struct Shake {
    float strength, elapsed, duration;
    float clock; // runs on from one shake to the next, so that no two are alike
} Shake;

typedef struct Camera {
    uint32_t slot;
    uint32_t serial; // from 1, in order of creation
    DioCameraOptions options;
    float previous_zoom; // at the start of step number `zoom_step`
    uint32_t zoom_step;
    bool has_bounds;
    DioRect bounds;
    DioNode target;
    DioFollowOptions follow;
    DioVec3 last_aim;  // where following led at the end of the last step
    Boom *boom;        // one allocation, while it orbits or chases
    bool is_guess;     // made for an empty world, so it may yet turn 2D
    Transform guessed; // where that put it
    Shake shake;
    Veil flash, fade;
    DioFogOptions fog; // these three are zeroed until they are set
    DioSkyOptions sky;
    DioBloomOptions bloom;
} Camera;

typedef struct NodeDetails {
    const char *name;
    char *own_name;       // the same, if it is a copy and not the prefab's
    uint32_t owner;       // the stage that made it; 0 is the app itself
    Model *model;         // that it is the root or a part of, or NULL
    uint32_t prefab_node; // NO_INDEX unless it is one of a model's nodes from the file
    uint32_t mesh, light, light2d, occluder, camera, flat,
        body;             // indices into the scene's arrays, or NO_INDEX
    uint32_t body_3d;     // likewise
    uint32_t blob_rule;   // likewise
    MapNode *map_node;    // if it is a map's root, layer or object
    PlacedItem *item;     // if a scene file placed it, or gave it properties
    const Extras *extras; // the properties of either; NULL leaves those of its model
    EffectNode *effect;
    DioAsset dress; // with STYLE_DRESSED, a model whose first material its mesh is drawn with
    Stacking stacking;
    DioColor tint;
    float opacity;
    uint64_t update; // the handle of its update callback, which the game layer keeps
} NodeDetails;

typedef struct WorldClock {
    double time; // the app's, at the end of the last step
    float step;  // how far that step moved it
} WorldClock;

struct Scene {
    NodeTree tree;
    ARRAY(NodeDetails) details; // by slot
    ARRAY(MeshNode) meshes;
    ARRAY(Light) lights;
    ARRAY(Camera) cameras;
    ARRAY(Light2d) lights_2d;
    ARRAY(Occluder) occluders;
    ARRAY(BlobRule) blob_rules;
    uint32_t blob_warnings; // a bit for each that has been given
    Ambience ambience;
    ARRAY(DioNode) undecided_models; // which the cameras are yet to make 2D or 3D
    ARRAY(Flat) flats;
    Order order;
    Bodies *bodies; // these eight are NULL until they are first needed
    Bodies3d *bodies_3d;
    Effects *effects;
    Labels *labels;
    Maps *maps;
    Materials *materials;
    Sprites *sprites;
    SwarmStore *swarms;
    WorldClock clock;
    ARRAY(Model *) awake_models; // those whose poses may be changing; it has room for them all
    uint32_t model_count, upright_count, cameras_made, lights_2d_made;
    uint32_t owner;        // of the nodes made from now on
    uint32_t held_below;   // nodes of lower owners are paused
    ARRAY(DioNode) doomed; // to be destroyed as the step ends
    AssetRegistry *registry;
    JobPool *jobs;
};

// False if there is no memory; release it either way.
bool scene_init(Scene *scene, AssetRegistry *registry, JobPool *jobs);
void scene_release(Scene *scene);

// An empty, nameless node. NO_INDEX if there is no memory.
uint32_t scene_add_node(Scene *scene, uint32_t parent, const Transform *local);

// With everything under it. The world itself stays.
void scene_destroy_node(Scene *scene, uint32_t slot);

// Copies the name. False if there is no memory.
bool scene_rename_node(Scene *scene, uint32_t slot, const char *name);

// These two, in this order, bring poses and world matrices up to date, `blend` of the way through
// the last step.
void scene_settle_poses(Scene *scene, float blend);
void scene_settle_nodes(Scene *scene, float blend);

static inline void scene_settle(Scene *scene, float blend) {
    scene_settle_poses(scene, blend);
    scene_settle_nodes(scene, blend);
}

#endif
