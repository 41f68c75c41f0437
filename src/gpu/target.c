#include "gpu/target.h"

#include "core/error.h"

#include <epoxy/gl.h>

static GLuint add_framebuffer(void) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static GLuint attach_storage(GLenum attachment, GLenum format, GpuTargetShape shape) {
    GLuint storage = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)shape.samples, format,
                                     (GLsizei)shape.width, (GLsizei)shape.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return storage;
}

static bool create(GpuTarget *target, GpuTargetShape shape, DioError *error) {
    target->shape = shape;
    GpuFormat format = shape.only_depth ? GPU_DEPTH24 : shape.srgb ? GPU_SRGB8_ALPHA8 : GPU_RGBA8;
    target->color = gpu_texture_create(format, shape.width, shape.height, NULL);
    target->framebuffer = add_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER,
                           shape.only_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                           GL_TEXTURE_2D, target->color.id, 0);
    if (shape.only_depth) {
        glDrawBuffers(1, &(GLenum){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    if (shape.samples > 0) {
        target->sampled_framebuffer = add_framebuffer();
        target->sampled_color =
            attach_storage(GL_COLOR_ATTACHMENT0, shape.srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8, shape);
    }
    if (shape.depth)
        target->depth = attach_storage(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, shape);
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (!gpu_check("make a picture of this size", error)) return false;
    if (status == GL_FRAMEBUFFER_COMPLETE) return true;
    return error_set(error, DIO_ERROR_PLATFORM,
                     "the graphics driver cannot draw into a %ux%u picture with %u samples (status "
                     "0x%04X); try a smaller size or fewer samples",
                     shape.width, shape.height, shape.samples, status);
}

bool gpu_target_prepare(const Gpu *gpu, GpuTarget *target, GpuTargetShape shape, DioError *error) {
    if (shape.samples > gpu->most_samples) shape.samples = gpu->most_samples;
    if (shape.samples == 1) shape.samples = 0;
    const GpuTargetShape *now = &target->shape;
    if (now->width == shape.width && now->height == shape.height && now->samples == shape.samples &&
        now->srgb == shape.srgb && now->depth == shape.depth &&
        now->only_depth == shape.only_depth) {
        return true;
    }
    gpu_target_release(target);
    if (shape.width > gpu->largest_target || shape.height > gpu->largest_target) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "a picture of %ux%u is too large; the graphics driver allows %u a side, "
                         "so make it smaller",
                         shape.width, shape.height, gpu->largest_target);
    }
    if (create(target, shape, error)) return true;
    gpu_target_release(target);
    return false;
}

void gpu_target_release(GpuTarget *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteFramebuffers(1, &target->sampled_framebuffer);
    glDeleteRenderbuffers(1, &target->sampled_color);
    glDeleteRenderbuffers(1, &target->depth);
    gpu_texture_destroy(target->color);
    *target = (GpuTarget){0};
}

void gpu_target_bind(const Gpu *gpu, const GpuTarget *target) {
    bool sampled = target->shape.samples > 0;
    glBindFramebuffer(GL_FRAMEBUFFER, sampled ? target->sampled_framebuffer : target->framebuffer);
    glViewport(0, 0, (GLsizei)target->shape.width, (GLsizei)target->shape.height);
    if (gpu->is_es) return; // ES always encodes into an sRGB target
    if (target->shape.srgb) {
        glEnable(GL_FRAMEBUFFER_SRGB);
    } else {
        glDisable(GL_FRAMEBUFFER_SRGB);
    }
}

void gpu_target_clear(Gpu *gpu, const float rgba[4]) {
    gpu_set_state(gpu, (GpuState){.depth_test = true, .depth_write = true});
    glClearColor(rgba[0], rgba[1], rgba[2], rgba[3]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void gpu_target_resolve(const GpuTarget *target) {
    if (target->shape.samples == 0) return;
    GLint width = (GLint)target->shape.width, height = (GLint)target->shape.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->sampled_framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void gpu_target_read(const GpuTarget *target, uint8_t *pixels) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, (GLsizei)target->shape.width, (GLsizei)target->shape.height, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
}
