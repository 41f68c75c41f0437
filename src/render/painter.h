// What the passes that draw one shot's flats share.
#ifndef DIORAMA_RENDER_PAINTER_H
#define DIORAMA_RENDER_PAINTER_H

#include "render/world_pass.h"

typedef struct Painter {
    Canvas *canvas; // it has begun
    WorldPass *world;
    LightPass *lights;
    const Scene *scene;
    const DioAppOptions *options;
    double time;
    DioStats *stats;
    uint32_t targets_used; // of the world pass's, in this picture
    DioError *error;
    bool failed;

    // Of the shot in hand.
    const Shot *shot;
    const GpuTarget *output;
    CanvasArea area;
    uint32_t mesh_target; // NO_INDEX until it needs one
    Shading shading;
} Painter;

// For the meshes of a shot that covers these pixels.
static inline GpuRect mesh_target_size(const Shot *shot, GpuRect pixels) {
    int32_t rows = shot->options.max_rows;
    if (shot_is_2d(shot) || rows == 0 || pixels.height <= rows) return pixels;
    int64_t columns = ((int64_t)pixels.width * rows + pixels.height - 1) / pixels.height;
    return (GpuRect){0, 0, (int32_t)columns, rows};
}

static inline int32_t mesh_target_samples(const Shot *shot, const DioAppOptions *options) {
    return shot_is_2d(shot) || shot->options.samples == 0 ? options->samples
                                                          : shot->options.samples;
}

// Binds the shot's own target for meshes. NULL on failure.
static inline const GpuTarget *painter_mesh_target(Painter *painter) {
    uint32_t index =
        painter->mesh_target != NO_INDEX ? painter->mesh_target : painter->targets_used;
    const GpuTarget *target = world_pass_target(
        painter->world, index, mesh_target_size(painter->shot, painter->area.pixels),
        mesh_target_samples(painter->shot, painter->options), painter->error);
    if (target && painter->mesh_target == NO_INDEX) painter->mesh_target = painter->targets_used++;
    painter->failed |= !target;
    return target;
}

#endif
