#include "render/quad_pass.h"

#include <stdlib.h>

extern const unsigned char shader_canvas_vert[], shader_canvas_frag[];
extern const unsigned char shader_canvas_glsl[], shader_lights_2d_glsl[];

// Pixel art that lies exactly between two pixels would pick its texels by rounding error. This many
// pixels to the right and down settles the tie, and is more than any driver's sub-pixel step.
#define TIE_BREAK (1.0f / 64)

static bool compile(QuadProgram *compiled, Gpu *gpu, LightFeatures lights, unsigned effects,
                    DioError *error) {
    static const char *const names[] = {"DARKENED", "SHEET",  "LINEAR", "NORMALS",
                                        "SHINY",    "LIGHTS", "SHAPED", "SHADOWS"};
    unsigned switches = effects | ((1U << lights) - 1) << EFFECT_BITS;
    char defines[256] = "";
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (switches >> i & 1)
            length +=
                text_format(defines + length, sizeof defines - length, "#define %s\n", names[i]);
    }
    const char *shared = (const char *)shader_canvas_glsl;
    GpuProgramSource source = {
        .vertex = (const char *const[]){defines, "#define VARYING out\n", shared,
                                        (const char *)shader_canvas_vert, NULL},
        .fragment =
            (const char *const[]){defines, "#define VARYING in\n", shared,
                                  lights == LIGHTS_NONE ? "" : (const char *)shader_lights_2d_glsl,
                                  (const char *)shader_canvas_frag, NULL},
        .uniform_blocks = (const char *const[]){NULL},
        // The lights are on the units that meshes read them from.
        .textures = (const char *const[]){"image", "normal_map", [2] = "", "", "", "", "",
                                          "", [UNIT_LIGHTS] = "lights", "light_lists", NULL}};
    compiled->program = gpu_program_create(gpu, &source, error);
    if (compiled->program.id == 0) return false;
    compiled->uniform = gpu_uniform_find(compiled->program, "draw");
    return true;
}

static void start(QuadPass *pass) {
    pass->indices = gpu_buffer_create(GPU_INDICES, NULL, 0);
    pass->layout = gpu_layout_create(pass->indices);
    static const GpuAttribute attributes[QUAD_STREAM_COUNT + 1] = {
        {.location = 0, .scalar = GPU_FLOAT, .width = 2},
        {.location = 1, .scalar = GPU_FLOAT, .width = 2},
        {.location = 2, .scalar = GPU_UINT16, .width = 4},
        {.location = 3, .scalar = GPU_UNORM8, .width = 4},
        {.location = 4, .scalar = GPU_INT32, .width = 1, .stride = sizeof(LitVertex)},
        {.location = 5,
         .scalar = GPU_FLOAT,
         .width = 4,
         .stride = sizeof(LitVertex),
         .offset = offsetof(LitVertex, red)}};
    for (int i = 0; i < QUAD_STREAM_COUNT; i++) {
        pass->streams[i] = gpu_buffer_create(GPU_VERTICES, NULL, 0);
        gpu_layout_set_attributes(pass->streams[i], &attributes[i],
                                  i == QUAD_STREAM_COUNT - 1 ? 2 : 1);
    }
}

bool quad_indices_write(const Gpu *gpu, GpuBuffer buffer, uint32_t quads, uint32_t *written) {
    static const uint32_t corners[6] = {0, 1, 2, 0, 2, 3};
    quads = quads_in_one_draw(gpu, quads);
    if (quads <= *written) return true;
    size_t size = quads * sizeof corners;
    uint32_t *indices = malloc(size);
    if (!indices) return false;
    for (uint32_t i = 0; i < quads * 6; i++) indices[i] = i / 6 * 4 + corners[i % 6];
    gpu_buffer_stream(buffer, GPU_INDICES, indices, size, size);
    free(indices);
    *written = quads;
    return true;
}

static void upload(const QuadPass *pass, const QuadStreams *streams) {
    const void *arrays[] = {streams->positions, streams->texels, streams->limits, streams->colors};
    const size_t sizes[] = {sizeof *streams->positions, sizeof *streams->texels,
                            sizeof *streams->limits, sizeof *streams->colors};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) {
        size_t size = streams->count * sizes[i];
        gpu_buffer_stream(pass->streams[i], GPU_VERTICES, arrays[i], size, size);
    }
}

static bool upload_finishes(QuadPass *pass, const QuadBatch *batch, bool *is_shiny) {
    size_t count = (size_t)batch->streams->count * 4, size = count * sizeof(LitVertex);
    if (!ARRAY_RESERVE(pass->lit_vertices, count)) return false;
    *is_shiny = lit_vertices_fill(pass->lit_vertices.items, batch->streams, batch->spans,
                                  batch->span_count);
    gpu_buffer_stream(pass->streams[QUAD_STREAM_COUNT - 1], GPU_VERTICES, pass->lit_vertices.items,
                      size, size);
    return true;
}

bool quad_bind_surface(Resources *resources, Surface *surface, Paint paint, uint32_t unit) {
    bool is_sharp = paint.filter == DIO_FILTER_NEAREST;
    Sampler sampler = {.wrap_u = WRAP_CLAMP,
                       .wrap_v = WRAP_CLAMP,
                       .magnify_nearest = is_sharp,
                       .minify_nearest = is_sharp,
                       .mipmaps = !is_sharp && paint.whole_image ? MIPMAP_LINEAR : MIPMAP_NONE};
    return resources_bind_surface(resources, surface, unit, sampler);
}

static bool bind_paint(Resources *resources, Paint paint) {
    if (!paint.surface) gpu_texture_bind(resources_white(resources), 0, (GpuSampler){0});
    return (!paint.surface || quad_bind_surface(resources, paint.surface, paint, 0)) &&
           (!paint.normals || quad_bind_surface(resources, paint.normals, paint, 1));
}

// As shaders/canvas.glsl declares it.
typedef struct DrawUniforms {
    float to_clip[4];
    DioVec2 center, clip_center, texel;
    float takes_dark_color, unused;
    LightGrid grid;
    DioColor darkness, base;
    DioVec2 nudge, padding;
} DrawUniforms;

static void set_uniforms(GpuUniform uniform, const QuadDraw *draw, const Shading *shading) {
    const QuadView *view = &draw->view;
    const Surface *surface = draw->paint.surface;
    DrawUniforms values = {.center = view->center,
                           .clip_center = view->clip_center,
                           .takes_dark_color = draw->paint.blend == DIO_BLEND_NORMAL ? 1.0f : 0.0f,
                           .grid = shading->grid,
                           .darkness = shading->darkness,
                           .base = shading->base};
    memcpy(values.to_clip, view->to_clip, sizeof values.to_clip);
    // Multiplying what is already darkened needs nothing more.
    if (draw->paint.blend == DIO_BLEND_MULTIPLY) values.darkness = (DioColor){0};
    if (surface)
        values.texel = (DioVec2){1 / (float)surface->image.width, 1 / (float)surface->image.height};
    if (surface && draw->paint.filter == DIO_FILTER_NEAREST) {
        DioVec2 shift = vec2_scale(view->pixel, TIE_BREAK);
        const float *m = view->to_clip;
        values.clip_center = vec2_add(values.clip_center, shift);
        values.nudge =
            vec2_scale((DioVec2){m[3] * shift.x - m[2] * shift.y, m[0] * shift.y - m[1] * shift.x},
                       1 / (m[0] * m[3] - m[1] * m[2]));
    }
    gpu_uniform_set(uniform, (const float *)&values, sizeof values / sizeof(float[4]));
}

static bool draw_range(QuadPass *pass, Resources *resources, const QuadDraw *draw, uint32_t end,
                       const Shading *shading, bool is_shiny, DioError *error) {
    Gpu *gpu = resources->gpu;
    LightFeatures lights = quad_draw_is_lit(draw) ? shading->lights : LIGHTS_NONE;
    unsigned effects = draw->effects;
    if (draw->paint.normals)
        effects |= is_shiny && lights ? EFFECT_NORMALS | EFFECT_SHINY : EFFECT_NORMALS;
    QuadProgram *compiled = &pass->programs[lights][effects];
    if (compiled->program.id == 0 && !compile(compiled, gpu, lights, effects, error)) return false;
    if (!bind_paint(resources, draw->paint)) return error_no_memory(error);
    gpu_program_use(gpu, compiled->program);
    set_uniforms(compiled->uniform, draw, shading);
    gpu_set_viewport(draw->view.viewport);
    gpu_set_state(gpu, (GpuState){.blend = true, .blend_mode = (GpuBlend)draw->paint.blend});
    if (draw->is_clipped) gpu_set_scissor(&draw->clip);
    gpu_draw_range(gpu, draw->first * 6, (end - draw->first) * 6);
    if (draw->is_clipped) gpu_set_scissor(NULL);
    return true;
}

bool quad_pass_draw(QuadPass *pass, Resources *resources, const QuadBatch *batch, DioError *error) {
    const QuadDraw *draws = batch->draws, *last = draws + batch->draw_count - 1;
    if (pass->layout.id == 0) start(pass);
    bool is_lit = false, is_shiny = false, drawn = true;
    for (const QuadDraw *draw = draws; draw <= last; draw++) is_lit |= quad_draw_is_lit(draw);
    if ((batch->streams->count > pass->indexed_quads &&
         !quad_indices_write(resources->gpu, pass->indices, batch->capacity,
                             &pass->indexed_quads)) ||
        (is_lit && !upload_finishes(pass, batch, &is_shiny))) {
        return error_no_memory(error);
    }
    upload(pass, batch->streams);
    gpu_layout_bind(pass->layout);
    for (const QuadDraw *draw = draws; draw <= last; draw++) {
        uint32_t end = draw < last ? draw[1].first : batch->streams->count;
        if (end == draw->first || draw->is_skipped) continue;
        drawn &= draw_range(pass, resources, draw, end, batch->shading, is_shiny, error);
    }
    // WebGL2 refuses to draw into a texture that is still bound.
    gpu_texture_bind((GpuTexture){0}, 0, (GpuSampler){0});
    return drawn;
}

void quad_pass_release(QuadPass *pass, Gpu *gpu) {
    for (size_t lights = 0; lights < COUNT_OF(pass->programs); lights++) {
        for (size_t i = 0; i < COUNT_OF(*pass->programs); i++)
            gpu_program_destroy(gpu, pass->programs[lights][i].program);
    }
    gpu_layout_destroy(pass->layout);
    for (int i = 0; i < QUAD_STREAM_COUNT; i++) gpu_buffer_destroy(pass->streams[i]);
    gpu_buffer_destroy(pass->indices);
    free(pass->lit_vertices.items);
}
