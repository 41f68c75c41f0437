#include "render/overlay_pass.h"

#include "core/text.h"
#include "gpu/buffer.h"
#include "gpu/program.h"
#include "render/hole.h"

extern const unsigned char shader_present_vert[], shader_overlay_frag[];

// As shaders/overlay.frag declares it.
typedef struct OverlayUniforms {
    DioColor color;
    DioVec2 size, center, radii;
    float nearest_edge, farthest_edge;
    float progress;
    uint32_t point_count, unused[2];
    HoleEdge edges[DIO_MAX_MASK_POINTS];
} OverlayUniforms;

static bool compile(OverlayPass *pass, Gpu *gpu, DioError *error) {
    char defines[32];
    text_format(defines, sizeof defines, "#define MOST_POINTS %d\n", DIO_MAX_MASK_POINTS);
    GpuProgramSource source = {
        .vertex = (const char *const[]){(const char *)shader_present_vert, NULL},
        .fragment = (const char *const[]){defines, (const char *)shader_overlay_frag, NULL},
        .uniform_blocks = (const char *const[]){"Overlay", NULL},
        .textures = (const char *const[]){NULL}};
    pass->program = gpu_program_create(gpu, &source, error);
    if (pass->program.id == 0) return false;
    pass->uniforms = gpu_buffer_create(GPU_UNIFORMS, NULL, sizeof(OverlayUniforms));
    return true;
}

static void describe_curtain(const Curtain *curtain, float coverage, OverlayUniforms *uniforms) {
    DioColor color = curtain->color;
    float alpha = curtain->type == DIO_TRANSITION_FADE ? color.a * coverage : color.a;
    uniforms->color = (DioColor){color.r * alpha, color.g * alpha, color.b * alpha, alpha};
    if (curtain->type != DIO_TRANSITION_MASK || coverage >= 1) return;
    DioVec2 size = uniforms->size;
    uniforms->center = (DioVec2){curtain->center.x * size.x, curtain->center.y * size.y};
    if (curtain->point_count == 0) {
        uniforms->radii = hole_ellipse(curtain, size, 1 - coverage);
        return;
    }
    HoleReach reach = hole_polygon(curtain, size, 1 - coverage, uniforms->edges);
    uniforms->point_count = curtain->point_count;
    uniforms->nearest_edge = reach.nearest;
    uniforms->farthest_edge = reach.farthest;
}

bool overlay_pass_draw(OverlayPass *pass, Gpu *gpu, const Overlay *overlay, GpuTargetShape target,
                       DioError *error) {
    bool shows_curtain = overlay->coverage > 0 && overlay->curtain->type != DIO_TRANSITION_NONE;
    if (!shows_curtain && !overlay->shows_loading) return true;
    if (pass->program.id == 0 && !compile(pass, gpu, error)) return false;
    OverlayUniforms uniforms = {.size = {(float)target.width, (float)target.height},
                                .progress = overlay->shows_loading ? overlay->progress : -1};
    if (shows_curtain) describe_curtain(overlay->curtain, overlay->coverage, &uniforms);
    gpu_buffer_stream(pass->uniforms, GPU_UNIFORMS, &uniforms, sizeof uniforms, sizeof uniforms);
    gpu_buffer_bind_uniforms(pass->uniforms, 0, 0, sizeof uniforms);
    gpu_set_state(gpu, (GpuState){.blend = true});
    gpu_program_use(gpu, pass->program);
    gpu_draw_vertices(gpu, 3);
    return true;
}

void overlay_pass_release(OverlayPass *pass, Gpu *gpu) {
    gpu_program_destroy(gpu, pass->program);
    gpu_buffer_destroy(pass->uniforms);
    *pass = (OverlayPass){0};
}
