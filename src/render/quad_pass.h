// Draws streams of quads.
#ifndef DIORAMA_RENDER_QUAD_PASS_H
#define DIORAMA_RENDER_QUAD_PASS_H

#include "gpu/buffer.h"
#include "gpu/program.h"
#include "render/light_pass.h"
#include "render/lit_vertices.h"
#include "render/resources.h"

// As shaders/canvas.vert reads it, and then the viewport. It has no padding.
typedef struct QuadView {
    float to_clip[4];
    DioVec2 center, clip_center;
    GpuRect viewport;
    DioVec2 pixel; // one to the right and one down, in clip space
} QuadView;

// What a draw does besides painting. These and the lights' features choose its shader.
enum {
    EFFECT_DARKENED = 1 << 0, // it comes after the darkness, and takes that on itself
    EFFECT_SHEET = 1 << 1,    // it is the darkness and the glows
    EFFECT_LINEAR = 1 << 2,   // its surface reads as linear light
    EFFECT_NORMALS = 1 << 3,  // the pass sets these two
    EFFECT_SHINY = 1 << 4,
    EFFECT_BITS = 5,
};

// From its first quad up to that of the next.
typedef struct QuadDraw {
    uint32_t first;
    Paint paint; // with a filter that is not AUTO, and no finish
    unsigned effects;
    QuadView view;
    bool is_clipped, is_skipped;
    GpuRect clip;
} QuadDraw;

typedef struct QuadBatch {
    const QuadStreams *streams;
    uint32_t capacity; // of the streams
    const QuadDraw *draws;
    const FinishSpan *spans;
    uint32_t draw_count, span_count;
    const Shading *shading;
} QuadBatch;

typedef struct QuadProgram {
    GpuProgram program;
    GpuUniform uniform;
} QuadProgram;

enum { QUAD_STREAM_COUNT = 5 };

// Zero it to start.
typedef struct QuadPass {
    QuadProgram programs[LIGHTS_SHADOWS + 1][1 << EFFECT_BITS];
    GpuLayout layout;
    GpuBuffer streams[QUAD_STREAM_COUNT], indices;
    uint32_t indexed_quads;
    ARRAY(LitVertex) lit_vertices;
} QuadPass;

static inline bool quad_draw_is_lit(const QuadDraw *draw) {
    return draw->paint.normals || (draw->effects & (EFFECT_DARKENED | EFFECT_SHEET));
}

// As many of them as a draw's indices can reach.
static inline uint32_t quads_in_one_draw(const Gpu *gpu, uint32_t quads) {
    return quads < gpu->most_vertices / 4 ? quads : gpu->most_vertices / 4;
}

// Billboards use these two as well. Both are false if there is no memory.
bool quad_indices_write(const Gpu *gpu, GpuBuffer buffer, uint32_t quads, uint32_t *written);
bool quad_bind_surface(Resources *resources, Surface *surface, Paint paint, uint32_t unit);

bool quad_pass_draw(QuadPass *pass, Resources *resources, const QuadBatch *batch, DioError *error);
void quad_pass_release(QuadPass *pass, Gpu *gpu);

#endif
