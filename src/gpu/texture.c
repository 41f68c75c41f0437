#include "gpu/texture.h"

#include <epoxy/gl.h>

// Textures are changed on a unit that no shader reads.
enum { WORKING_UNIT = GL_TEXTURE15 };

static const struct {
    GLint internal;
    GLenum channels, scalar;
    size_t bytes;
} formats[] = {
    [GPU_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [GPU_SRGB8_ALPHA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    [GPU_RGB32F] = {GL_RGB32F, GL_RGB, GL_FLOAT, 12},
    [GPU_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    [GPU_R32F] = {GL_R32F, GL_RED, GL_FLOAT, 4},
    [GPU_RGBA32I] = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT, 16},
    [GPU_DEPTH24] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4},
};

static void bind_to_change(GpuTexture texture) {
    glActiveTexture(WORKING_UNIT);
    glBindTexture(GL_TEXTURE_2D, texture.id);
}

GpuTexture gpu_texture_create(GpuFormat format, uint32_t width, uint32_t height,
                              const void *texels) {
    GpuTexture texture = {0};
    glGenTextures(1, &texture.id);
    bind_to_change(texture);
    GLint filter = format == GPU_DEPTH24 ? GL_LINEAR : GL_NEAREST;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    if (format == GPU_DEPTH24)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, formats[format].internal, (GLsizei)width, (GLsizei)height, 0,
                 formats[format].channels, formats[format].scalar, texels);
    return texture;
}

void gpu_texture_write(GpuTexture texture, GpuFormat format, uint32_t width, uint32_t first_row,
                       const void *texels, size_t count) {
    size_t rows = count / width, rest = count % width;
    bind_to_change(texture);
    if (rows > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)first_row, (GLsizei)width, (GLsizei)rows,
                        formats[format].channels, formats[format].scalar, texels);
    }
    if (rest > 0) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)(first_row + rows), (GLsizei)rest, 1,
                        formats[format].channels, formats[format].scalar,
                        (const char *)texels + rows * width * formats[format].bytes);
    }
}

void gpu_texture_make_mipmaps(GpuTexture texture) {
    bind_to_change(texture);
    glGenerateMipmap(GL_TEXTURE_2D);
}

void gpu_texture_bind(GpuTexture texture, uint32_t unit, GpuSampler sampler) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.id);
    glBindSampler(unit, sampler.id);
}

void gpu_texture_destroy(GpuTexture texture) { glDeleteTextures(1, &texture.id); }

GpuSampler gpu_sampler_create(const Sampler *description) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint minifiers[][2] = {
        [MIPMAP_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [MIPMAP_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [MIPMAP_NONE] = {GL_LINEAR, GL_NEAREST}};
    GpuSampler sampler = {0};
    glGenSamplers(1, &sampler.id);
    glSamplerParameteri(sampler.id, GL_TEXTURE_WRAP_S, wraps[description->wrap_u]);
    glSamplerParameteri(sampler.id, GL_TEXTURE_WRAP_T, wraps[description->wrap_v]);
    glSamplerParameteri(sampler.id, GL_TEXTURE_MIN_FILTER,
                        minifiers[description->mipmaps][description->minify_nearest]);
    glSamplerParameteri(sampler.id, GL_TEXTURE_MAG_FILTER,
                        description->magnify_nearest ? GL_NEAREST : GL_LINEAR);
    return sampler;
}

void gpu_sampler_destroy(GpuSampler sampler) { glDeleteSamplers(1, &sampler.id); }
