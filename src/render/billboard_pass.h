// Draws the sprites that are in the 3D world.
#ifndef DIORAMA_RENDER_BILLBOARD_PASS_H
#define DIORAMA_RENDER_BILLBOARD_PASS_H

#include "gpu/buffer.h"
#include "gpu/program.h"
#include "render/billboard_list.h"
#include "render/mesh_pass.h"

#include <diorama/app.h>

// Zero it to start.
typedef struct BillboardPass {
    BillboardList list;
    uint32_t next; // the first of its sorted items that is yet to be drawn
    GpuProgram program;
    GpuUniform uniform;
    GpuLayout layout;
    GpuBuffer vertices, indices;
    uint32_t indexed_quads;
    uint64_t rehearsed; // a bit for each way of drawing
} BillboardPass;

// Collects and uploads a shot's billboards, adding to `stats`. `filter` is the app's.
bool billboard_pass_prepare(BillboardPass *pass, Resources *resources, const Scene *scene,
                            const Shot *shot, const View *view, DioFilter filter, DioStats *stats,
                            DioError *error);

// Whether the next is solid, or lies beyond something blended that has this sort key.
bool billboard_pass_is_due(const BillboardPass *pass, uint32_t key);

// Draws all that are. The Frame block must be bound.
bool billboard_pass_draw_due(BillboardPass *pass, Resources *resources, uint32_t key,
                             DioError *error);

// Draws an empty quad in each new way that the scene's billboards need, to prepare the driver. The
// Frame block must be bound.
void billboard_pass_rehearse(BillboardPass *pass, Resources *resources, const Scene *scene,
                             DioFilter filter);

void billboard_pass_release(BillboardPass *pass, Gpu *gpu);

#endif
