// Textures and samplers.
#ifndef DIORAMA_GPU_TEXTURE_H
#define DIORAMA_GPU_TEXTURE_H

#include "asset/material.h"
#include "gpu/device.h"

typedef enum GpuFormat {
    GPU_RGBA8,
    GPU_SRGB8_ALPHA8,
    GPU_RGB32F, // the float formats can only be fetched, texel by texel
    GPU_RGBA32F,
    GPU_R32F,
    GPU_RGBA32I, // likewise
    GPU_DEPTH24, // reading it compares a depth with four texels, and blends the results
} GpuFormat;

// With `texels` NULL the contents are undefined until written.
GpuTexture gpu_texture_create(GpuFormat format, uint32_t width, uint32_t height,
                              const void *texels);

// Writes `count` texels from the start of `first_row`, running on into the rows after it.
void gpu_texture_write(GpuTexture texture, GpuFormat format, uint32_t width, uint32_t first_row,
                       const void *texels, size_t count);

void gpu_texture_make_mipmaps(GpuTexture texture);

// Without a sampler, the texture is read unfiltered.
void gpu_texture_bind(GpuTexture texture, uint32_t unit, GpuSampler sampler);
void gpu_texture_destroy(GpuTexture texture);

GpuSampler gpu_sampler_create(const Sampler *description);
void gpu_sampler_destroy(GpuSampler sampler);

#endif
