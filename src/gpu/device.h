// The graphics driver, through the subset common to OpenGL ES 3.0, WebGL2 and OpenGL 3.3 core.
// Every function in this folder needs the device's context to be current.
#ifndef DIORAMA_GPU_DEVICE_H
#define DIORAMA_GPU_DEVICE_H

#include "gpu/program_cache.h"

#include <diorama/base.h>

// Each kind of object has a type of its own. An id of 0 is none, and destroying that does nothing.
typedef struct GpuBuffer {
    uint32_t id;
} GpuBuffer;
typedef struct GpuTexture {
    uint32_t id;
} GpuTexture;
typedef struct GpuSampler {
    uint32_t id;
} GpuSampler;
typedef struct GpuProgram {
    uint32_t id;
} GpuProgram;
typedef struct GpuLayout {
    uint32_t id;
} GpuLayout;

// All take premultiplied colours.
typedef enum GpuBlend {
    GPU_BLEND_NORMAL,
    GPU_BLEND_ADDITIVE,
    GPU_BLEND_MULTIPLY,
    GPU_BLEND_SCREEN,
} GpuBlend;

// Pixels of a target, from its first row: the bottom one of a window.
typedef struct GpuRect {
    int32_t x, y, width, height;
} GpuRect;

typedef struct GpuState {
    bool depth_test, depth_write;
    bool blend;
    bool cull_back_faces;
    bool clockwise_front;
    GpuBlend blend_mode;
} GpuState;

typedef struct Gpu {
    bool is_es;
    bool is_strict;                           // see strict.h
    uint32_t largest_texture, largest_target; // texels along a side
    uint32_t most_samples;
    uint32_t most_vertices; // that one draw's indices can reach
    uint32_t uniform_alignment;
    char name[256];
    GpuState state;
    GpuProgram program;
    ProgramCache program_cache;
    int64_t draw_calls, programs_compiled, programs_loaded; // so far
} Gpu;

void gpu_init(Gpu *gpu);

// Applies DIORAMA_GL_LIMITS and DIORAMA_GL_ERRORS. False if either has an unknown value.
bool gpu_follow_environment(Gpu *gpu, DioError *error);

// In strict mode, ends the program if the driver has refused anything since the last check.
void gpu_audit(const Gpu *gpu);

// False if the driver has refused anything since the last check. `doing` completes "cannot ...".
// This can stall a driver that has a thread of its own, so steady frames in a window skip it.
bool gpu_check(const char *doing, DioError *error);

void gpu_set_state(Gpu *gpu, GpuState state);

// What clip space covers, until the next target is bound.
void gpu_set_viewport(GpuRect viewport);

// Keeps drawing and clearing inside a rectangle; NULL ends that.
void gpu_set_scissor(const GpuRect *scissor);

// Waits for everything that was drawn.
void gpu_finish(void);

#endif
