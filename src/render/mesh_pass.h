// Sends a draw list to the GPU.
#ifndef DIORAMA_RENDER_MESH_PASS_H
#define DIORAMA_RENDER_MESH_PASS_H

#include "render/draw_list.h"
#include "render/streamed_texture.h"

typedef struct MeshPass {
    GpuBuffer frame, instances;
    StreamedTexture joints, morphs;
} MeshPass;

void mesh_pass_init(MeshPass *pass);
void mesh_pass_release(MeshPass *pass);

// Leaves the frame's block bound, for other passes too.
bool mesh_pass_upload(MeshPass *pass, const Gpu *gpu, const FrameUniforms *frame,
                      const DrawList *list, DioError *error);

// Sets a material's uniforms and textures in the variant that is in use. False if there is no
// memory.
bool mesh_pass_bind_custom(Resources *resources, const Variant *variant,
                           const CustomMaterial *material, DioFilter app_filter);

// Some of the draws of a list that has been uploaded.
typedef struct MeshRange {
    const DrawList *list;
    uint32_t first, end;
    uint32_t needs; // the frame's
    DioFilter filter;
} MeshRange;

bool mesh_pass_draw_range(const MeshPass *pass, Resources *resources, MeshRange range,
                          DioError *error);

// Both of those. Draws into the bound target. `filter` is the app's.
bool mesh_pass_draw(MeshPass *pass, Resources *resources, const FrameUniforms *frame,
                    const DrawList *list, DioFilter filter, DioError *error);

#endif
