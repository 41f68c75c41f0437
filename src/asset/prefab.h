// A model as authored: plain, validated data that no longer knows its file format.
// Strings are never NULL. An index is NO_INDEX for none, and otherwise in range.
#ifndef DIORAMA_ASSET_PREFAB_H
#define DIORAMA_ASSET_PREFAB_H

#include "asset/clip.h"
#include "asset/image.h"
#include "asset/material.h"
#include "asset/mesh.h"
#include "core/arena.h"
#include "core/array.h"
#include "core/file.h"
#include "core/transform.h"

#include <diorama/id.h>

// A mesh with a material: the unit that is drawn instanced. No two parts are the same pair.
typedef struct Part {
    uint32_t mesh, material; // never NO_INDEX
} Part;

// The parts that a node shows together; what glTF calls a mesh. It may have none.
typedef struct Shape {
    const char *name;
    const Extras *extras; // or NULL
    const uint32_t *parts;
    uint32_t part_count;
    uint32_t target_count; // each part's mesh has this many morph targets, or none
} Shape;

// A skinned vertex ends up at the sum of weight * joint's matrix * inverse bind * vertex. The
// transform of the node that shows the mesh plays no part.
typedef struct Skin {
    const char *name;
    const uint32_t *joints; // nodes
    const Affine *inverse_binds;
    uint32_t joint_count; // at least 1, and at least the joint_limit of each mesh shown with it
} Skin;

typedef struct PrefabLight {
    const char *name;
    DioLightType type;
    DioLinearColor color;
    float intensity;                // lux or candela, as authored
    float range;                    // metres; 0 if the file gives none
    float inner_angle, outer_angle; // radians; 0 <= inner <= outer <= pi / 2
} PrefabLight;

typedef struct PrefabCamera {
    const char *name;
    DioProjection projection;
    float field_of_view;         // perspective: radians from bottom to top, between 0 and pi
    float height;                // orthographic: metres from bottom to top, above 0
    float near_plane, far_plane; // near < far; for perspective, near > 0 and far may be INFINITY
} PrefabCamera;

typedef struct PrefabNode {
    const char *name;
    const Extras *extras; // or NULL
    Transform rest;
    uint32_t parent;
    uint32_t subtree_end; // the node and its descendants are the indices from its own up to this
    uint32_t shape, light, camera;
    uint32_t skin; // only with a shape; its meshes that have no joints are drawn rigid
    // Copies of the shape, each placed in the node's space. With none it is drawn once.
    // A node that has a skin has none.
    uint32_t instance_count;
    const Affine *instances;
    const float *weights; // the shape's target_count morph weights at rest; NULL if that is 0
} PrefabNode;

// A node shows its shape once, or once for each of its instances.
static inline uint32_t copy_count_of(const PrefabNode *node) {
    return node->instance_count ? node->instance_count : 1;
}

static inline Affine placement_of_copy(const PrefabNode *node, const Affine *world, uint32_t copy) {
    return node->instance_count ? affine_multiply(world, &node->instances[copy]) : *world;
}

// The file that an image was decoded from. An image that the import made has none.
typedef struct ImageOrigin {
    const uint8_t *pixels; // says which image, however the list of them is rearranged
    const char *path;      // NULL if it was inside the model
    Bytes encoded;         // if it was inside the model
    const struct ImageOrigin *next;
} ImageOrigin;

typedef struct Prefab {
    Arena arena; // holds the prefab and everything that it points to

    const char *name; // the file's, without folder and ending
    const char *path;
    const Extras *extras; // the scene's, or NULL
    float scale;          // of the root, from the import settings
    const char *const *scene_names;
    uint32_t scene_count;
    uint32_t scene; // the one that `nodes` holds

    const PrefabNode *nodes; // depth first
    const Shape *shapes;
    const Part *parts;
    const Mesh *meshes;
    const Material *materials;
    const Texture *textures;
    const Image *images;
    const Skin *skins;
    const Clip *clips;
    const PrefabLight *lights;
    const PrefabCamera *cameras;
    const DioNote *notes;
    uint32_t node_count, shape_count, part_count, mesh_count, material_count, texture_count;
    uint32_t image_count, skin_count, clip_count, light_count, camera_count, note_count;

    uint32_t player_clip; // what a model plays if it is given no name; unused without clips
    bool player_starts;   // it plays as soon as it is spawned

    const ImageOrigin *origins; // kept only for cooking

    // From products or a source's .meta, if at all: one for each node and clip. Any may be null.
    DioId id;
    const DioId *node_ids, *clip_ids;
} Prefab;

// An empty prefab named after `path`. NULL if there is no memory.
Prefab *prefab_create(const char *path);
void prefab_destroy(Prefab *prefab);

// NO_INDEX, with an error that lists the names there are, if no clip has this one.
uint32_t prefab_find_clip(const Prefab *prefab, const char *name, DioError *error);

#endif
