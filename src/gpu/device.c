#include "gpu/device.h"

#include "core/error.h"
#include "core/memory_use.h"
#include "gpu/minimums.h"
#include "gpu/strict.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

static uint32_t query(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value > 0 ? (uint32_t)value : 1;
}

// Only ES has such a limit.
static uint32_t query_most_vertices(void) {
    GLint64 largest_index = UINT32_MAX;
    if (!epoxy_is_desktop_gl()) glGetInteger64v(GL_MAX_ELEMENT_INDEX, &largest_index);
    if (largest_index < GPU_MINIMUM_VERTICES) return GPU_MINIMUM_VERTICES;
    return largest_index < UINT32_MAX ? (uint32_t)largest_index + 1 : UINT32_MAX;
}

static void lower_to(uint32_t *limit, uint32_t most) {
    if (*limit > most) *limit = most;
}

void gpu_init(Gpu *gpu) {
    *gpu = (Gpu){.is_es = !epoxy_is_desktop_gl(),
                 .largest_texture = query(GL_MAX_TEXTURE_SIZE),
                 .largest_target = query(GL_MAX_RENDERBUFFER_SIZE),
                 .most_samples = query(GL_MAX_SAMPLES),
                 .most_vertices = query_most_vertices(),
                 .uniform_alignment = query(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
                 .state.depth_write = true};
    GLint viewport[2] = {0};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    lower_to(&gpu->largest_target, (uint32_t)viewport[0]);
    lower_to(&gpu->largest_target, (uint32_t)viewport[1]);
    lower_to(&gpu->largest_target, gpu->largest_texture);
    text_format(gpu->name, sizeof gpu->name, "%s, %s", (const char *)glGetString(GL_RENDERER),
                (const char *)glGetString(GL_VERSION));
    // It frees its lists of triangles after each frame. If the heap shrinks then, faulting those
    // pages in again takes up to half of the next.
    if (strstr(gpu->name, "llvmpipe")) process_keep_freed_memory();
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static bool read_switch(const char *variable, const char *word, bool *is_on, DioError *error) {
    const char *value = getenv(variable);
    *is_on = value && value[0];
    return !*is_on || strcmp(value, word) == 0 ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s is \"%s\"; set it to %s, or unset it", variable,
                     value, word);
}

static void keep_to_minimums(Gpu *gpu) {
    lower_to(&gpu->largest_texture, GPU_MINIMUM_SIDE);
    lower_to(&gpu->largest_target, GPU_MINIMUM_SIDE);
    lower_to(&gpu->most_samples, GPU_MINIMUM_SAMPLES);
    lower_to(&gpu->most_vertices, GPU_MINIMUM_VERTICES);
    if (GPU_COARSEST_UNIFORM_ALIGNMENT % gpu->uniform_alignment == 0)
        gpu->uniform_alignment = GPU_COARSEST_UNIFORM_ALIGNMENT;
    size_t length = strlen(gpu->name);
    text_format(gpu->name + length, sizeof gpu->name - length, "%s", ", with WebGL2's limits");
}

bool gpu_follow_environment(Gpu *gpu, DioError *error) {
    bool is_limited = false;
    if (!read_switch("DIORAMA_GL_LIMITS", "webgl2", &is_limited, error) ||
        !read_switch("DIORAMA_GL_ERRORS", "abort", &gpu->is_strict, error))
        return false;
    if (is_limited) keep_to_minimums(gpu);
    if (gpu->is_strict) gpu_strict_listen();
    return true;
}

bool gpu_check(const char *doing, DioError *error) {
    GLenum first = glGetError();
    if (first == GL_NO_ERROR) return true;
    // A lost context reports an error for ever.
    for (int i = 0; i < 16 && glGetError() != GL_NO_ERROR; i++) {}
    if (first == GL_OUT_OF_MEMORY) {
        error_format(error, DIO_ERROR_MEMORY, "cannot %s: out of graphics memory", doing);
    } else {
        error_format(error, DIO_ERROR_PLATFORM, "cannot %s: the graphics driver gave error 0x%04X",
                     doing, first);
    }
    if (gpu_strict_is_on()) gpu_strict_abort(error->message);
    return false;
}

void gpu_audit(const Gpu *gpu) {
    DioError unreached;
    if (gpu->is_strict) gpu_check("go on", &unreached);
}

static void set_switch(GLenum name, bool was, bool on) {
    if (on == was) return;
    if (on) {
        glEnable(name);
    } else {
        glDisable(name);
    }
}

// Alpha always adds up as coverage does, so that a picture with a clear background stays sound.
static void set_blend_mode(GpuBlend mode) {
    static const GLenum factors[][2] = {
        [GPU_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [GPU_BLEND_ADDITIVE] = {GL_ONE, GL_ONE},
        [GPU_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
        [GPU_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR}};
    glBlendFuncSeparate(factors[mode][0], factors[mode][1], GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void gpu_set_state(Gpu *gpu, GpuState state) {
    GpuState was = gpu->state;
    set_switch(GL_DEPTH_TEST, was.depth_test, state.depth_test);
    set_switch(GL_BLEND, was.blend, state.blend);
    set_switch(GL_CULL_FACE, was.cull_back_faces, state.cull_back_faces);
    if (state.depth_write != was.depth_write) glDepthMask(state.depth_write);
    if (state.clockwise_front != was.clockwise_front) {
        glFrontFace(state.clockwise_front ? GL_CW : GL_CCW);
    }
    if (state.blend_mode != was.blend_mode) set_blend_mode(state.blend_mode);
    gpu->state = state;
}

void gpu_set_viewport(GpuRect viewport) {
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
}

void gpu_set_scissor(const GpuRect *scissor) {
    set_switch(GL_SCISSOR_TEST, !scissor, scissor != NULL);
    if (scissor) glScissor(scissor->x, scissor->y, scissor->width, scissor->height);
}

void gpu_finish(void) { glFinish(); }
