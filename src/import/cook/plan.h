// From a prefab to the bytes of its products. Naming, ids and writing are the caller's:
//
//     import_prefab, with request.is_for_cooking
//     cook_plan
//     set each thing's `id`, each product's `file` and each link's `reference`
//     cook_encode, for each product
#ifndef DIORAMA_IMPORT_COOK_PLAN_H
#define DIORAMA_IMPORT_COOK_PLAN_H

#include "asset/node_paths.h"
#include "asset/reference.h"

// In the order of a plan's things. All but nodes are products.
typedef enum CookKind {
    COOK_MESH,
    COOK_IMAGE,
    COOK_MATERIAL,
    COOK_CLIP,
    COOK_PREFAB,
    COOK_NODE,
} CookKind;

// Hashes follow from the model alone, so they may be kept in files.
typedef struct CookThing {
    CookKind kind;
    uint32_t index;  // among the prefab's meshes, images, materials, clips or nodes
    uint32_t parent; // of a node, as an earlier thing; otherwise NO_INDEX
    // As authored, so it may be empty or repeat. A mesh's is "<mesh>/<primitive>", or empty. A
    // node's is its step of a path (see node_paths.h), which no sibling has.
    const char *name;
    uint64_t path;    // a hash of a node's steps from the top, or else of the name
    uint64_t content; // a hash of its data, without names or indices. A node's: what it shows
    uint64_t pose;    // a hash of a node's transform at rest; 0 for a product

    // A product wants to be "<stem><suffix><ending>", such as "fox" "_Run" ".dioclip". The suffix
    // may hold any characters, and may repeat.
    const char *suffix, *ending;

    DioId id;
    const char *file; // a product's name within the output folder
} CookThing;

// An image on disk, which products refer to.
typedef struct CookLink {
    uint32_t image;
    const char *path;         // as the import opened it
    AssetReference reference; // from the output folder
} CookLink;

typedef struct CookPlan {
    const Prefab *prefab;
    CookThing *things; // the products, of which the last is the prefab, and then the nodes
    CookLink *links;
    uint32_t thing_count, product_count, link_count;

    // For the encoders: the thing of each mesh, image and material, or NO_INDEX.
    uint32_t *thing_of_mesh, *thing_of_image, *thing_of_material, *link_of_image;
    const ImageOrigin **origins; // for each image, or NULL
    uint32_t first_clip;
    bool *keeps_order; // for each mesh: it is drawn blended
    NodePaths paths;
} CookPlan;

// The plan is in `arena`, and lasts as long as the prefab does. False if there is no memory.
bool cook_plan(const Prefab *prefab, Arena *arena, CookPlan *plan);

// The same plan gives the same bytes, which are in `arena` or the prefab's. Several threads may
// encode from one plan. The error names no file.
bool cook_encode(const CookPlan *plan, uint32_t product, Arena *arena, Bytes *bytes,
                 DioError *error);

#endif
