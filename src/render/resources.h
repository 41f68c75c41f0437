// The GPU's copies of assets. A model goes up whole, shaders and all, the first time that one of
// its nodes is looked at, so that nothing stalls later as its parts come into view.
#ifndef DIORAMA_RENDER_RESOURCES_H
#define DIORAMA_RENDER_RESOURCES_H

#include "asset/registry.h"
#include "core/error.h"
#include "render/gpu_image.h"
#include "render/gpu_mesh.h"
#include "render/surfaces.h"
#include "render/variants.h"

typedef struct DressedPart DressedPart;
typedef struct SwarmCopy SwarmCopy;
typedef struct SwarmPart SwarmPart;

typedef struct GpuPart {
    const Mesh *mesh;
    const Material *material;
    GpuMesh *gpu_mesh;
    GpuTexture maps[MAP_COUNT]; // none for those that the shader does not read
    size_t material_offset;
    uint32_t variants[2];   // drawn rigid, and skinned; NO_INDEX where no node does that
    uint32_t rehearsed;     // a bit for each way of drawing it that has been warmed up,
    uint64_t rehearsed_as;  // in this pass and style
    DressedPart *dressed;   // a list of the same mesh with the materials of other assets
    const SwarmPart *swarm; // if it is drawn for particles
    // The draw list's record of the part's batches in one picture.
    uint64_t picture;
    uint32_t last_batch;
} GpuPart;

typedef struct GpuModel {
    Arena arena;
    AssetRevision *revision;
    GpuPart *parts;
    GpuMesh *meshes;
    GpuTexture (*images)[2]; // read as data, and as sRGB
    GpuBuffer materials;
    bool failed; // it was reported, and is not drawn or tried again
} GpuModel;

typedef struct Resources {
    Gpu *gpu;
    Log log;
    ARRAY(GpuModel *) models;
    ARRAY(SwarmCopy *) swarm_copies; // see swarm_copies.h
    Variants variants;
    SamplerCache samplers;
    Surfaces surfaces;
    const Materials *materials; // of the scene in hand; may be NULL
    uint32_t pass_needs;        // that a model's shaders are made for as it goes up
    GpuTexture white;           // none until resources_white is called
} Resources;

// Uploads a revision that has no GpuModel. NULL on failure.
GpuModel *resources_upload(Resources *resources, AssetRevision *revision, DioError *error);

// The same, but a failure leaves no trace, so that resources_upload can still report it.
bool resources_try_upload(Resources *resources, AssetRevision *revision);

static inline GpuModel *resources_find(const AssetRevision *revision) {
    return revision->caches[CACHE_GPU].data;
}

// A model whose first material another's meshes are drawn with.
typedef struct Dress {
    DioAsset asset;
    GpuModel *model; // of its current revision
} Dress;

// One of the model's parts with that material, to be drawn as a part of the dress's model. NULL on
// failure.
GpuPart *resources_dress(Resources *resources, GpuModel *model, GpuPart *part, bool has_skin,
                         Dress dress, DioError *error);

// Gives a part that has its `mesh` and `gpu_mesh` one of the model's materials, and clears the
// rest.
bool resources_give_material(const Resources *resources, GpuModel *model, uint32_t material,
                             GpuPart *part, DioError *error);

// For such a part. `prefab` is the one that has its material.
VariantRequest resources_variant_request(const Prefab *prefab, const GpuPart *part, bool skinned);

GpuTexture resources_white(Resources *resources);

// Brings it up to date first. False if there is no memory.
bool resources_bind_surface(Resources *resources, Surface *surface, uint32_t unit, Sampler sampler);

// Frees the copies of revisions that nothing else holds.
void resources_sweep(Resources *resources);

void resources_release(Resources *resources);

#endif
