#include "render/renderer.h"

#include "render/composition.h"
#include "render/flat_pass.h"
#include "render/gpu_memory.h"
#include "render/overlay_pass.h"
#include "render/panel_pass.h"
#include "render/warm_up.h"
#include "scene/billboard.h"
#include "scene/blob_rules.h"
#include "scene/swarm.h"

#include <stdlib.h>
#include <string.h>

struct Renderer {
    Gpu gpu;
    Resources resources;
    WorldPass world;
    Canvas *canvas;
    LightPass lights;
    OverlayPass overlay_pass;
    PanelPass panel_pass;
    GpuTarget coarse_target, offscreen_target;
    ARRAY(char *) warnings;
    int64_t normals_before; // the last picture
    bool output_is_warm, canvas_is_warm;
    uint64_t warm_lighting;
};

static void keep_warning(DioLogLevel level, const char *message, void *user) {
    Renderer *renderer = user;
    char *copy = text_copy(message);
    if (copy && ARRAY_PUSH(renderer->warnings, copy)) return;
    free(copy);
    log_write(NULL, level, "%s", message);
}

void renderer_log_warnings(Renderer *renderer, const Log *log) {
    while (renderer->warnings.count > 0) {
        char *message = renderer->warnings.items[--renderer->warnings.count];
        log_write(log, DIO_LOG_WARNING, "%s", message);
        free(message);
    }
}

Renderer *renderer_create(const DioAppOptions *options, DioError *error) {
    Renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) {
        (void)error_no_memory(error);
        return NULL;
    }
    gpu_init(&renderer->gpu);
    if (!gpu_follow_environment(&renderer->gpu, error)) {
        free(renderer);
        return NULL;
    }
    if (options->shader_cache) program_cache_open(&renderer->gpu.program_cache);
    renderer->resources = (Resources){.gpu = &renderer->gpu, .log = {keep_warning, renderer}};
    renderer->canvas = canvas_create(&renderer->resources);
    if (world_pass_init(&renderer->world, &renderer->resources, error) &&
        (renderer->canvas || error_no_memory(error)) && gpu_check("start drawing", error)) {
        return renderer;
    }
    renderer_destroy(renderer);
    return NULL;
}

void renderer_destroy(Renderer *renderer) {
    if (!renderer) return;
    canvas_destroy(renderer->canvas);
    light_pass_release(&renderer->lights);
    world_pass_release(&renderer->world);
    resources_release(&renderer->resources);
    overlay_pass_release(&renderer->overlay_pass, &renderer->gpu);
    panel_pass_release(&renderer->panel_pass);
    gpu_target_release(&renderer->coarse_target);
    gpu_target_release(&renderer->offscreen_target);
    gpu_audit(&renderer->gpu);
    for (uint32_t i = 0; i < renderer->warnings.count; i++) free(renderer->warnings.items[i]);
    free(renderer->warnings.items);
    free(renderer);
}

static bool draw_overlay(Renderer *renderer, const Overlay *overlay, const GpuTarget *output,
                         DioError *error) {
    gpu_layout_bind(renderer->world.empty_layout);
    return overlay_pass_draw(&renderer->overlay_pass, &renderer->gpu, overlay, output->shape,
                             error);
}

// The passes after the meshes, into one pixel that is never shown: the next picture overwrites the
// window's. `meshes` may be NULL.
static void warm_up_output(Renderer *renderer, const WarmUp *warm_up, const Scene *scene,
                           const GpuTarget *meshes, bool offscreen) {
    DioError ignored;
    GpuTargetShape one_pixel = {.width = 1, .height = 1};
    GpuTarget output = {.shape = offscreen ? (GpuTargetShape){0} : one_pixel};
    CanvasArea area = {.pixels = {0, 0, 1, 1}, .size = {1, 1}};
    if (offscreen && !gpu_target_prepare(&renderer->gpu, &output, one_pixel, &ignored)) return;
    gpu_target_bind(&renderer->gpu, &output);
    if (!renderer->output_is_warm) {
        if (meshes) world_pass_present(&renderer->world, meshes, &output, &area, false);
        renderer->output_is_warm =
            draw_overlay(renderer, &(Overlay){.shows_loading = true}, &output, &ignored);
    }
    if (scene->flats.count > 0 && !renderer->canvas_is_warm) {
        canvas_begin(renderer->canvas, DIO_FILTER_AUTO);
        flat_pass_add_cover(renderer->canvas, &area, (Paint){0}, (DioColor){1, 1, 1, 1});
        renderer->canvas_is_warm = canvas_end(renderer->canvas, &ignored);
    }
    warm_up_lighting(warm_up, scene, renderer->canvas, &renderer->lights, &area,
                     &renderer->warm_lighting);
    gpu_target_release(&output);
}

static void warm_up_surfaces(const WarmUp *warm_up, const Scene *scene) {
    Resources *resources = warm_up->resources;
    for (uint32_t i = 0; i < scene->flats.count; i++) {
        Surface *surface = scene->flats.items[i].paint.surface;
        if (!surface || surface->texture != 0) continue;
        if (warm_up->out_of_time(warm_up->context)) return;
        surfaces_upload(&resources->surfaces, resources->gpu, surface, &resources->log);
    }
}

// `shot` may be NULL. `done` has a bit for each set of needs.
static void warm_up_shot(WorldPass *world, const WarmUp *warm_up, const Scene *scene,
                         const PictureRequest *request, const Shot *shot, uint32_t *done) {
    Gpu *gpu = world->resources->gpu;
    world_pass_rehearse(world, scene, shot);
    uint32_t needs = world->frame.needs;
    if (*done >> needs & 1) return;
    *done |= 1U << needs;
    gpu_texture_bind(world->shadow_map.color, UNIT_SHADOW_MAP, (GpuSampler){0});
    warm_up_meshes(warm_up, scene, needs, false);
    DioError ignored;
    mesh_pass_upload(&world->meshes, gpu, &world->frame, &(DrawList){0}, &ignored);
    bool has_blobs = swarms_cast_blobs(scene) ||
                     (scene->upright_count < scene->model_count &&
                      blobs_may_be_cast(scene, request->options->cast_ground_shadow));
    if (has_blobs && !warm_up->out_of_time(warm_up->context))
        blob_pass_rehearse(&world->blobs, gpu, needs & PASS_FOG);
    if (billboards_exist(scene) && !warm_up->out_of_time(warm_up->context))
        billboard_pass_rehearse(&world->billboards, world->resources, scene, warm_up->filter);
    warm_up_particles(warm_up, scene, &world->particles, needs);
    if (needs & PASS_SUN_SHADOW) {
        gpu_target_bind(gpu, &world->shadow_map);
        warm_up_meshes(warm_up, scene, PASS_DEPTH_ONLY, false);
    }
    world->frame.needs = needs;
}

// As each 3D shot draws it. Gives the first one's needs.
static uint32_t warm_up_world(WorldPass *world, const WarmUp *warm_up, const Scene *scene,
                              const PictureRequest *request) {
    uint32_t done = 0, needs = 0;
    for (uint32_t i = 0; i < request->shots->list.count; i++) {
        const Shot *shot = &request->shots->list.items[i];
        bool is_first = done == 0;
        if (shot_is_2d(shot) || (!is_first && warm_up->out_of_time(warm_up->context))) continue;
        warm_up_shot(world, warm_up, scene, request, shot, &done);
        if (is_first) needs = world->frame.needs;
    }
    if (done != 0) return needs;
    warm_up_shot(world, warm_up, scene, request, NULL, &done);
    return world->frame.needs;
}

bool renderer_check_shader(Renderer *renderer, const Shader *shader, DioError *error) {
    static const float any[4];
    Material material = material_default();
    Variants *variants = &renderer->resources.variants;
    uint32_t offered =
        variants_find(variants, (VariantRequest){&(Mesh){.normals = any}, .material = &material});
    if (offered == NO_INDEX) return error_no_memory(error);
    VariantUse use = {.material = &(CustomMaterial){.shader = shader}};
    return variants_compile(variants, &renderer->gpu, offered, use, error) != NULL;
}

void renderer_forget_shader(Renderer *renderer, const Shader *shader) {
    variants_forget(&renderer->resources.variants, &renderer->gpu, shader);
}

// Whose target the first picture will want.
static const Shot *first_shot(const Shots *shots) {
    return shots->list.count > 0 && !shot_is_2d(shots->list.items) ? shots->list.items
                                                                   : &shots->floating;
}

void renderer_warm_up(Renderer *renderer, const Scene *scene, const PictureRequest *request,
                      bool (*out_of_time)(void *context), void *context) {
    DioError ignored;
    if (out_of_time(context)) return;
    resources_sweep(&renderer->resources);
    WorldPass *world = &renderer->world;
    int64_t draws_before = renderer->gpu.draw_calls;
    WarmUp warm_up = {&renderer->resources,     &world->meshes, &world->list, &world->frame,
                      request->options->filter, out_of_time,    context};
    const Shot *shot = first_shot(request->shots);
    GpuRect size =
        mesh_target_size(shot, composition_size_of(&request->screen, &request->shots->floating));
    const GpuTarget *meshes =
        scene->meshes.count == 0 && !swarms_exist(scene) && !billboards_exist(scene) &&
                effects_count(scene) == 0
            ? NULL
            : world_pass_target(world, 0, size, mesh_target_samples(shot, request->options),
                                &ignored);
    world_pass_begin(world, scene, request->time);
    uint32_t needs = meshes ? warm_up_world(world, &warm_up, scene, request) : 0;
    warm_up_surfaces(&warm_up, scene);
    if (!out_of_time(context))
        warm_up_output(renderer, &warm_up, scene, meshes, request->offscreen);
    if (meshes) {
        gpu_target_bind(&renderer->gpu, meshes);
        // Last, since the first picture is unlikely to need it.
        warm_up_meshes(&warm_up, scene, needs, true);
    }
    // A driver may only have queued the work.
    if (renderer->gpu.draw_calls > draws_before) gpu_finish();
}

bool renderer_draw(Renderer *renderer, const Scene *scene, const PictureRequest *request,
                   DioStats *stats, DioError *error) {
    Gpu *gpu = &renderer->gpu;
    *stats = (DioStats){0};
    resources_sweep(&renderer->resources);
    GpuTarget window = {
        .shape = {.width = request->screen.width, .height = request->screen.height}};
    if (request->offscreen &&
        !gpu_target_prepare(gpu, &renderer->offscreen_target, window.shape, error)) {
        return false;
    }
    const GpuTarget *output = request->offscreen ? &renderer->offscreen_target : &window;
    int64_t draws_before = gpu->draw_calls, quads_before = canvas_quads_drawn(renderer->canvas);
    renderer->normals_before = canvas_normals_used(renderer->canvas);
    Painter painter = {renderer->canvas,
                       &renderer->world,
                       &renderer->lights,
                       scene,
                       request->options,
                       request->time,
                       stats,
                       .error = error};
    world_pass_begin(&renderer->world, scene, request->time);
    composition_draw(&painter, request, output, &renderer->coarse_target);
    world_pass_trim(&renderer->world, painter.targets_used);
    bool drawn = draw_overlay(renderer, &request->overlay, output, error) && !painter.failed;
    stats->draw_calls = gpu->draw_calls - draws_before;
    stats->quads = canvas_quads_drawn(renderer->canvas) - quads_before;
    gpu_audit(gpu);
    if (!drawn || !request->offscreen) return drawn;
    gpu_finish();
    return gpu_check("draw the picture", error);
}

bool renderer_draw_panel(Renderer *renderer, const PictureRequest *request, const Image *image,
                         bool has_changed, DioError *error) {
    bool drawn = panel_pass_draw(&renderer->panel_pass, renderer->canvas, request->screen.height,
                                 image, has_changed, error);
    if (request->offscreen) gpu_finish();
    return drawn;
}

static void unpremultiply(uint8_t *pixel) {
    unsigned alpha = pixel[3];
    if (alpha == 0 || alpha == 255) return;
    for (int i = 0; i < 3; i++) {
        unsigned straight = (pixel[i] * 255U + alpha / 2) / alpha;
        pixel[i] = (uint8_t)(straight < 255 ? straight : 255);
    }
}

bool renderer_read_pixels(Renderer *renderer, uint8_t *pixels, DioError *error) {
    const GpuTarget *target = &renderer->offscreen_target;
    size_t row_size = (size_t)target->shape.width * 4, height = target->shape.height;
    gpu_target_read(target, pixels);
    for (size_t y = 0; y < height / 2; y++) {
        uint8_t *upper = pixels + y * row_size, *lower = pixels + (height - 1 - y) * row_size;
        for (size_t x = 0; x < row_size; x += 4) {
            uint8_t kept[4];
            memcpy(kept, upper + x, 4);
            memcpy(upper + x, lower + x, 4);
            memcpy(lower + x, kept, 4);
        }
    }
    for (size_t at = 0; at < row_size * height; at += 4) unpremultiply(pixels + at);
    return gpu_check("read the picture back", error);
}

const char *renderer_name(const Renderer *renderer) { return renderer->gpu.name; }

size_t renderer_gpu_bytes(const Renderer *renderer) {
    return gpu_memory_of_resources(&renderer->resources) +
           gpu_memory_of_world_pass(&renderer->world) +
           gpu_memory_of_target(&renderer->coarse_target) +
           gpu_memory_of_target(&renderer->offscreen_target);
}

const Gpu *renderer_gpu(const Renderer *renderer) { return &renderer->gpu; }

uint32_t renderer_surface_count(const Renderer *renderer) {
    return renderer->resources.surfaces.copies.count;
}

bool renderer_drew_normals(const Renderer *renderer) {
    return canvas_normals_used(renderer->canvas) > renderer->normals_before;
}
