// Images on the GPU, and the samplers that read them.
#ifndef DIORAMA_RENDER_GPU_IMAGE_H
#define DIORAMA_RENDER_GPU_IMAGE_H

#include "asset/image.h"
#include "gpu/texture.h"

// Without mipmaps. A side that is too long for the driver is halved until it fits. None if there is
// no memory.
GpuTexture gpu_image_upload(const Gpu *gpu, const Image *image, bool srgb);

static inline bool gpu_image_fits(const Gpu *gpu, const Image *image) {
    return image->width <= gpu->largest_texture && image->height <= gpu->largest_texture;
}

// One for each way of wrapping and filtering, made when it is first needed. Zero it to start.
typedef struct SamplerCache {
    GpuSampler samplers[3 * 3 * 2 * 2 * 3];
} SamplerCache;

GpuSampler sampler_cache_get(SamplerCache *cache, Sampler sampler, DioFilter filter);
void sampler_cache_release(SamplerCache *cache);

#endif
