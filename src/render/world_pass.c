#include "render/world_pass.h"

#include "render/cascades.h"
#include "render/swarm_copies.h"
#include "scene/camera.h"

#include <stdlib.h>

extern const unsigned char shader_present_vert[], shader_present_frag[];

bool world_pass_init(WorldPass *pass, Resources *resources, DioError *error) {
    pass->resources = resources;
    mesh_pass_init(&pass->meshes);
    pass->empty_layout = gpu_layout_create((GpuBuffer){0});
    GpuProgramSource present = {
        .vertex = (const char *const[]){(const char *)shader_present_vert, NULL},
        .fragment = (const char *const[]){(const char *)shader_present_frag, NULL},
        .uniform_blocks = (const char *const[]){NULL},
        .textures = (const char *const[]){"scene", NULL}};
    pass->present_program = gpu_program_create(resources->gpu, &present, error);
    if (pass->present_program.id == 0) return false;
    pass->place = gpu_uniform_find(pass->present_program, "place");
    return true;
}

void world_pass_trim(WorldPass *pass, uint32_t count) {
    while (pass->targets.count > count) {
        ShotTargets *targets = &pass->targets.items[--pass->targets.count];
        gpu_target_release(&targets->picture);
        bloom_targets_release(&targets->bloom);
    }
    if (count == 0) gpu_target_release(&pass->shadow_map);
}

void world_pass_release(WorldPass *pass) {
    draw_list_release(&pass->list);
    mesh_pass_release(&pass->meshes);
    world_pass_trim(pass, 0);
    free(pass->targets.items);
    free(pass->sliced.items);
    billboard_pass_release(&pass->billboards, pass->resources->gpu);
    particle_pass_release(&pass->particles);
    lamps_release(&pass->lamps);
    blob_pass_release(&pass->blobs, pass->resources->gpu);
    gpu_program_destroy(pass->resources->gpu, pass->sky.program);
    gpu_program_destroy(pass->resources->gpu, pass->bloom.program);
    gpu_program_destroy(pass->resources->gpu, pass->present_program);
    gpu_layout_destroy(pass->empty_layout);
}

static void warn_of_samples(WorldPass *pass, uint32_t samples) {
    uint32_t most = pass->resources->gpu->most_samples;
    if (samples <= most || pass->warned_of_samples) return;
    pass->warned_of_samples = true;
    log_write(&pass->resources->log, DIO_LOG_WARNING,
              "samples is %u, and %u are used: the graphics driver allows no more", samples, most);
}

const GpuTarget *world_pass_target(WorldPass *pass, uint32_t index, GpuRect size, int32_t samples,
                                   DioError *error) {
    if (index == pass->targets.count && !ARRAY_PUSH(pass->targets, (ShotTargets){0})) {
        (void)error_no_memory(error);
        return NULL;
    }
    GpuTarget *target = &pass->targets.items[index].picture;
    GpuTargetShape shape = {(uint32_t)size.width, (uint32_t)size.height, (uint32_t)samples,
                            .srgb = true, .depth = true};
    if (!gpu_target_prepare(pass->resources->gpu, target, shape, error)) return NULL;
    warn_of_samples(pass, shape.samples);
    gpu_target_bind(pass->resources->gpu, target);
    return target;
}

void world_pass_begin(WorldPass *pass, const Scene *scene, double time) {
    // A float keeps half a millisecond for this long.
    static const double longest_time = 7200;
    pass->frame.time = (float)fmod(time, longest_time);
    swarm_copies_sweep(pass->resources, scene);
    pass->resources->materials = scene->materials;
    pass->resources->pass_needs = PASS_IN_2D;
}

void world_pass_describe_view(FrameUniforms *frame, const View *view,
                              const DioAppOptions *options) {
    frame->view_projection = view->view_projection;
    frame->eye = view->eye;
    vec3_store(frame->backward, view->is_perspective ? (DioVec3){0} : view->backward);
    frame->backward[3] = view->is_perspective ? 1 : 0;
    vec3_store(frame->forward, vec3_scale(view->backward, -1));
    frame->tone_mapping = options->tone_mapping;
}

static void warn_of_suns(WorldPass *pass, Suns suns) {
    const Log *log = &pass->resources->log;
    if (suns.count > MOST_SUNS && !pass->warned_of_suns) {
        pass->warned_of_suns = true;
        log_write(log, DIO_LOG_WARNING,
                  "there are %u directional lights, and only %d shine; hide some", suns.count,
                  MOST_SUNS);
    }
    if (suns.caster_count > 1 && !pass->warned_of_casters) {
        pass->warned_of_casters = true;
        log_write(log, DIO_LOG_WARNING,
                  "%u directional lights ask for shadows, and only the brightest casts them; turn "
                  "cast_shadows off for the others",
                  suns.caster_count);
    }
}

void world_pass_count(const DrawList *list, DioStats *stats) {
    for (uint32_t i = 0; i < list->batches.count; i++) {
        const Batch *batch = &list->batches.items[i];
        const SwarmPart *swarm = batch->part->swarm;
        int64_t count = swarm ? swarm->owner->count : batch->count;
        stats->triangles += count * (batch->part->mesh->index_count / 3);
        stats->instances += count;
        if (swarm && swarm == swarm->owner->parts) stats->particles += count;
    }
    stats->mesh_draw_calls += list->draws.count;
    stats->culled += list->culled;
}

// One shot, as it is being drawn.
typedef struct Take {
    WorldPass *pass;
    const Scene *scene;
    const Camera *camera;
    const DioAppOptions *options;
    View view;
    ShotTargets *targets;
    DioStats *stats;
    DioError *error;
} Take;

static bool collect(const Take *take, View view) {
    if (take->scene->materials) view_grow(&view, take->scene->materials->reach);
    return collect_meshes(take->scene, &view, take->pass->resources, &take->pass->list,
                          take->error);
}

static void warn_of_shadow_size(WorldPass *pass, const Light *sun, const Cascades *cascades) {
    if (cascades->size == (uint32_t)sun->options.shadow_size || pass->warned_of_shadow_size) return;
    pass->warned_of_shadow_size = true;
    log_write(&pass->resources->log, DIO_LOG_WARNING,
              "shadow_size is %d, and %u is used: the graphics driver allows %u a side for all the "
              "cascades together",
              sun->options.shadow_size, cascades->size, pass->resources->gpu->largest_target);
}

static bool draw_shadow_maps(const Take *take, const Light *sun) {
    WorldPass *pass = take->pass;
    Gpu *gpu = pass->resources->gpu;
    Cascades cascades = cascades_of(&sun->options, gpu);
    warn_of_shadow_size(pass, sun, &cascades);
    cascades_fit(&cascades, take->scene, sun, &take->view, &pass->frame.shadow);
    gpu_texture_bind((GpuTexture){0}, UNIT_SHADOW_MAP, (GpuSampler){0});
    if (!gpu_target_prepare(gpu, &pass->shadow_map, cascades_shape(&cascades), take->error))
        return false;
    gpu_target_bind(gpu, &pass->shadow_map);
    gpu_target_clear(gpu, (float[4]){0});
    pass->frame.needs = PASS_DEPTH_ONLY;
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < cascades.count; i++) {
        world_pass_describe_view(&pass->frame, &cascades.views[i], take->options);
        gpu_set_viewport(cascades_viewport(&cascades, i));
        drawn = collect(take, cascades.views[i]) &&
                mesh_pass_draw(&pass->meshes, pass->resources, &pass->frame, &pass->list,
                               take->options->filter, take->error);
    }
    gpu_target_bind(gpu, &take->targets->picture);
    gpu_texture_bind(pass->shadow_map.color, UNIT_SHADOW_MAP, (GpuSampler){0});
    return drawn;
}

static uint32_t needs_of(const Scene *scene, const Camera *camera, bool has_shadows) {
    return (camera->fog.enabled ? PASS_FOG : 0U) | (lamps_exist(scene) ? PASS_LAMPS : 0U) |
           (has_shadows ? PASS_SUN_SHADOW : 0U);
}

static bool prepare_frame(const Take *take) {
    WorldPass *pass = take->pass;
    FrameUniforms *frame = &pass->frame;
    Suns suns = lights_gather(take->scene, &take->view, frame);
    if (take->scene->lights.count == 0 && take->options->default_lights)
        lights_use_default_rig(frame);
    warn_of_suns(pass, suns);
    uint32_t needs = pass->resources->pass_needs = needs_of(take->scene, take->camera, suns.caster);
    if (suns.caster && !draw_shadow_maps(take, suns.caster)) return false;
    world_pass_describe_view(frame, &take->view, take->options);
    frame->needs = needs;
    frame->fog = atmosphere_fog(take->camera, &take->view, take->options->background);
    take->stats->lights += frame->sun_count;
    if (!(needs & PASS_LAMPS)) return true;
    GpuTargetShape shape = take->targets->picture.shape;
    GpuRect size = {0, 0, (int32_t)shape.width, (int32_t)shape.height};
    if (!lamps_bin(&pass->lamps, take->scene, &take->view, size, &frame->clusters))
        return error_no_memory(take->error);
    take->stats->lights += pass->lamps.texels.count;
    return lamps_upload(&pass->lamps, pass->resources->gpu, take->error);
}

static bool draw_sky(const Take *take) {
    if (!take->camera->sky.enabled) return true;
    gpu_layout_bind(take->pass->empty_layout);
    return sky_pass_draw(&take->pass->sky, take->pass->resources->gpu, &take->camera->sky,
                         &take->view, take->error);
}

static bool draw_blobs(const Take *take) {
    WorldPass *pass = take->pass;
    if (!blob_list_collect(&pass->blobs.list, take->scene, &take->view,
                           take->options->cast_ground_shadow, &pass->resources->log)) {
        return error_no_memory(take->error);
    }
    return blob_pass_draw(&pass->blobs, pass->resources->gpu, take->camera->fog.enabled,
                          take->error);
}

static bool resolve(const Take *take) {
    WorldPass *pass = take->pass;
    gpu_target_resolve(&take->targets->picture);
    if (!take->camera->bloom.enabled) return true;
    gpu_layout_bind(pass->empty_layout);
    return bloom_pass_draw(&pass->bloom, pass->resources, &take->camera->bloom,
                           &take->targets->picture, &take->targets->bloom, take->error);
}

static bool draw_range(const Take *take, uint32_t first, uint32_t end) {
    WorldPass *pass = take->pass;
    MeshRange range = {&pass->list, first, end, pass->frame.needs, take->options->filter};
    return mesh_pass_draw_range(&pass->meshes, pass->resources, range, take->error);
}

static bool draw_world(const Take *take, const Shot *shot) {
    WorldPass *pass = take->pass;
    const DrawList *list = &pass->list;
    if (!prepare_frame(take) || !collect(take, take->view) ||
        !mesh_pass_upload(&pass->meshes, pass->resources->gpu, &pass->frame, list, take->error)) {
        return false;
    }
    world_pass_count(list, take->stats);
    if (!draw_range(take, 0, list->opaque_draws) || !draw_sky(take) || !draw_blobs(take))
        return false;
    // Other passes go here. They must leave the texture units from UNIT_JOINT_MATRICES on as they
    // are.
    MeshRange blended = {list, list->opaque_draws, list->draws.count, pass->frame.needs,
                         take->options->filter};
    ParticleShot particles = {take->scene, &take->view, shot->image, pass->frame.needs,
                              take->options->filter};
    BlendedPass merged = {pass->resources,  &pass->meshes, &pass->billboards,
                          &pass->particles, take->stats,   take->error};
    return billboard_pass_prepare(&pass->billboards, pass->resources, take->scene, shot,
                                  &take->view, take->options->filter, take->stats, take->error) &&
           particle_pass_prepare(&pass->particles, &particles, take->stats, take->error) &&
           blended_pass_draw(&merged, blended);
}

static const Camera *camera_of(const Scene *scene, const Shot *shot) {
    static const Camera plain;
    const Camera *camera = shot ? camera_at(scene, shot->camera) : NULL;
    return camera ? camera : &plain;
}

static Take take_of(WorldPass *pass, const Scene *scene, const Shot *shot, uint32_t target) {
    Take take = {pass, scene, camera_of(scene, shot), .targets = &pass->targets.items[target]};
    take.view = view_from_camera(&shot->options, &shot->world,
                                 shot->viewport.width / shot->viewport.height);
    return take;
}

bool world_pass_draw(WorldPass *pass, const Scene *scene, const Shot *shot, uint32_t target,
                     const DioAppOptions *options, DioStats *stats, DioError *error) {
    Take take = take_of(pass, scene, shot, target);
    take.options = options;
    take.stats = stats;
    take.error = error;
    bool drawn = draw_world(&take, shot);
    pass->resources->pass_needs = PASS_IN_2D;
    return resolve(&take) && drawn;
}

void world_pass_rehearse(WorldPass *pass, const Scene *scene, const Shot *shot) {
    Gpu *gpu = pass->resources->gpu;
    DioError ignored;
    const Camera *camera = camera_of(scene, shot);
    bool has_shadows = false;
    for (uint32_t i = 0; i < scene->lights.count && !has_shadows; i++) {
        const Light *light = &scene->lights.items[i];
        if (light->type != DIO_LIGHT_DIRECTIONAL || !light->options.cast_shadows ||
            light->options.intensity == 0 || tree_inherits(&scene->tree, light->slot, NODE_HIDDEN))
            continue;
        Cascades cascades = cascades_of(&light->options, gpu);
        has_shadows =
            gpu_target_prepare(gpu, &pass->shadow_map, cascades_shape(&cascades), &ignored);
    }
    pass->frame.needs = needs_of(scene, camera, has_shadows);
    if (pass->frame.needs & PASS_LAMPS) lamps_upload(&pass->lamps, gpu, &ignored);
    gpu_target_bind(gpu, &pass->targets.items[0].picture);
    if (!shot) return;
    Take take = take_of(pass, scene, shot, 0);
    take.error = &ignored;
    draw_list_begin(&pass->list);
    mesh_pass_upload(&pass->meshes, gpu, &pass->frame, &pass->list, &ignored);
    if (pass->sky.program.id == 0) draw_sky(&take);
    if (pass->bloom.program.id == 0 && camera->bloom.enabled) resolve(&take);
    gpu_target_bind(gpu, &pass->targets.items[0].picture);
}

void world_pass_present(WorldPass *pass, const GpuTarget *drawn, const GpuTarget *output,
                        const CanvasArea *area, bool blends) {
    Gpu *gpu = pass->resources->gpu;
    GpuRect pixels = area->pixels;
    gpu_target_bind(gpu, output);
    gpu_set_viewport(pixels);
    gpu_set_state(gpu, (GpuState){.blend = blends});
    gpu_program_use(gpu, pass->present_program);
    float place[4] = {
        (float)pixels.x, (float)(pixels.y + (area->top_row_first ? pixels.height : 0)),
        1 / (float)pixels.width, (area->top_row_first ? -1.0f : 1.0f) / (float)pixels.height};
    gpu_uniform_set(pass->place, place, 1);
    bool is_exact = drawn->shape.height == (uint32_t)pixels.height;
    Sampler sampler = {WRAP_CLAMP, WRAP_CLAMP, is_exact, is_exact, MIPMAP_NONE};
    gpu_texture_bind(drawn->color, 0,
                     sampler_cache_get(&pass->resources->samplers, sampler, DIO_FILTER_AUTO));
    gpu_layout_bind(pass->empty_layout);
    gpu_draw_vertices(gpu, 3);
    // WebGL2 refuses to draw into a texture that is still bound.
    gpu_texture_bind((GpuTexture){0}, 0, (GpuSampler){0});
}
