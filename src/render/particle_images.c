#include "render/particle_images.h"

#include "gpu/texture.h"

enum { SOFT_SIDE = 64 };

// White, with an alpha of (1 - r^2)^3, where r is 1 at the edge.
static Surface *soft_image(Surface *surface, bool is_band) {
    if (surface->texture != 0) return surface;
    uint32_t texels[SOFT_SIDE][SOFT_SIDE];
    for (int row = 0; row < SOFT_SIDE; row++) {
        for (int column = 0; column < SOFT_SIDE; column++) {
            float x = is_band ? 0 : ((float)column + 0.5f) * 2 / SOFT_SIDE - 1;
            float y = ((float)row + 0.5f) * 2 / SOFT_SIDE - 1;
            float inside = float_max(1 - x * x - y * y, 0);
            texels[row][column] = (uint32_t)lrintf(inside * inside * inside * 255) * 0x01010101U;
        }
    }
    *surface = (Surface){.image = {.width = SOFT_SIDE, .height = SOFT_SIDE},
                         .texture = gpu_texture_create(GPU_RGBA8, SOFT_SIDE, SOFT_SIDE, texels).id};
    return surface;
}

Paint particle_paint(SoftImages *soft, const Scene *scene, const LiveEmitter *emitter,
                     DioFilter filter) {
    const DioEmitterOptions *options = emitter->sim.options;
    Paint paint = {emitter_surface(scene, emitter), .blend = (uint8_t)options->blend,
                   .filter =
                       (uint8_t)(options->filter == DIO_FILTER_AUTO ? filter : options->filter),
                   .whole_image = true};
    if (paint.surface) return paint;
    bool is_band = emitter_form(options) != DIO_DRAW_BILLBOARD;
    paint.surface = soft_image(is_band ? &soft->band : &soft->dot, is_band);
    paint.filter = DIO_FILTER_LINEAR;
    return paint;
}

void soft_images_release(SoftImages *soft) {
    gpu_texture_destroy((GpuTexture){soft->dot.texture});
    gpu_texture_destroy((GpuTexture){soft->band.texture});
}
