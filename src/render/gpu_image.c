#include "render/gpu_image.h"

#include "core/array.h"

#include <stdlib.h>

// Texels of the image to one of the texture.
typedef struct Steps {
    uint32_t across, down;
} Steps;

static void average(const Image *image, size_t left, size_t top, Steps steps, uint8_t out[4]) {
    uint32_t sums[4] = {0}, count = 0;
    for (size_t y = top; y < top + steps.down && y < image->height; y++) {
        for (size_t x = left; x < left + steps.across && x < image->width; x++, count++) {
            for (size_t i = 0; i < 4; i++) sums[i] += image->pixels[(y * image->width + x) * 4 + i];
        }
    }
    for (size_t i = 0; count > 0 && i < 4; i++) out[i] = (uint8_t)((sums[i] + count / 2) / count);
}

// `small` gives the size.
static void shrink(const Image *image, Steps steps, const Image *small, uint8_t *out) {
    for (size_t y = 0; y < small->height; y++) {
        for (size_t x = 0; x < small->width; x++, out += 4)
            average(image, x * steps.across, y * steps.down, steps, out);
    }
}

// Gives the step.
static uint32_t halve_to_fit(uint32_t *side, uint32_t largest) {
    uint32_t step = 1;
    for (; *side > largest; step *= 2) *side = (*side + 1) / 2;
    return step;
}

GpuTexture gpu_image_upload(const Gpu *gpu, const Image *image, bool srgb) {
    Image fitted = *image;
    Steps steps = {halve_to_fit(&fitted.width, gpu->largest_texture),
                   halve_to_fit(&fitted.height, gpu->largest_texture)};
    uint8_t *shrunk = NULL;
    if (!gpu_image_fits(gpu, image)) {
        fitted.pixels = shrunk = malloc((size_t)fitted.width * fitted.height * 4);
        if (!shrunk) return (GpuTexture){0};
        shrink(image, steps, &fitted, shrunk);
    }
    GpuTexture texture = gpu_texture_create(srgb ? GPU_SRGB8_ALPHA8 : GPU_RGBA8, fitted.width,
                                            fitted.height, fitted.pixels);
    free(shrunk);
    return texture;
}

GpuSampler sampler_cache_get(SamplerCache *cache, Sampler sampler, DioFilter filter) {
    if (filter != DIO_FILTER_AUTO) {
        sampler.magnify_nearest = sampler.minify_nearest = filter == DIO_FILTER_NEAREST;
        sampler.mipmaps = MIPMAP_LINEAR;
    }
    size_t index = (sampler.wrap_u * 3 + sampler.wrap_v) * 3 + sampler.mipmaps;
    index = (index * 2 + sampler.magnify_nearest) * 2 + sampler.minify_nearest;
    if (cache->samplers[index].id == 0) cache->samplers[index] = gpu_sampler_create(&sampler);
    return cache->samplers[index];
}

void sampler_cache_release(SamplerCache *cache) {
    for (size_t i = 0; i < COUNT_OF(cache->samplers); i++) gpu_sampler_destroy(cache->samplers[i]);
    *cache = (SamplerCache){0};
}
