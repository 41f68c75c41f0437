// What a 3D camera sees: meshes into a multisampled sRGB target, and then that into an output.
#ifndef DIORAMA_RENDER_WORLD_PASS_H
#define DIORAMA_RENDER_WORLD_PASS_H

#include "gpu/buffer.h"
#include "render/atmosphere.h"
#include "render/blended_pass.h"
#include "render/blob_pass.h"
#include "render/bloom_pass.h"
#include "render/canvas.h"
#include "render/collect.h"
#include "render/lamps.h"
#include "render/mesh_pass.h"

#include <diorama/app.h>

typedef struct ShotTargets {
    GpuTarget picture;
    BloomTargets bloom;
} ShotTargets;

typedef struct WorldPass {
    Resources *resources;
    DrawList list;
    MeshPass meshes;
    FrameUniforms frame;
    Lamps lamps;
    BillboardPass billboards;
    ParticlePass particles;
    SkyPass sky;
    BlobPass blobs;
    BloomPass bloom;
    GpuTarget shadow_map;
    ARRAY(ShotTargets) targets; // one for each shot that has meshes, since their sizes differ
    ARRAY(SlicedMesh) sliced;   // for upright_pass.h
    GpuProgram present_program;
    GpuUniform place;
    GpuLayout empty_layout;
    bool warned_of_suns, warned_of_casters, warned_of_samples, warned_of_shadow_size;
} WorldPass;

// Release it whatever the result.
bool world_pass_init(WorldPass *pass, Resources *resources, DioError *error);
void world_pass_release(WorldPass *pass);

// Binds the target with this index, which is at most one past the last. NULL on failure.
const GpuTarget *world_pass_target(WorldPass *pass, uint32_t index, GpuRect size, int32_t samples,
                                   DioError *error);

// Frees the targets from this index on.
void world_pass_trim(WorldPass *pass, uint32_t count);

// Before each picture or warm-up.
void world_pass_begin(WorldPass *pass, const Scene *scene, double time);

// Into the target of this index, which is bound and cleared, adding to `stats`. It is left
// resolved.
bool world_pass_draw(WorldPass *pass, const Scene *scene, const Shot *shot, uint32_t target,
                     const DioAppOptions *options, DioStats *stats, DioError *error);

// Sets the frame's needs to what a shot may come to need, binds the textures that those read, and
// draws the sky and bloom into the first target once. The tree need not be resolved. `shot` may be
// NULL.
void world_pass_rehearse(WorldPass *pass, const Scene *scene, const Shot *shot);

// Two of its steps: all of the frame but its lights, and what the list drew.
void world_pass_describe_view(FrameUniforms *frame, const View *view, const DioAppOptions *options);
void world_pass_count(const DrawList *list, DioStats *stats);

// `drawn` must be resolved. Leaves `output` bound. Unless it `blends`, it replaces what was in the
// area.
void world_pass_present(WorldPass *pass, const GpuTarget *drawn, const GpuTarget *output,
                        const CanvasArea *area, bool blends);

#endif
