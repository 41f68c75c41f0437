#include "render/mesh_pass.h"

#include "gpu/buffer.h"
#include "render/swarm_pass.h"

void mesh_pass_init(MeshPass *pass) {
    *pass = (MeshPass){.frame = gpu_buffer_create(GPU_UNIFORMS, NULL, sizeof(FrameUniforms)),
                       .instances = gpu_buffer_create(GPU_VERTICES, NULL, sizeof(Instance))};
}

void mesh_pass_release(MeshPass *pass) {
    gpu_buffer_destroy(pass->frame);
    gpu_buffer_destroy(pass->instances);
    gpu_texture_destroy(pass->joints.texture);
    gpu_texture_destroy(pass->morphs.texture);
    *pass = (MeshPass){0};
}

static void bind_material(Resources *resources, const Batch *batch, DioFilter app_filter) {
    const AssetRevision *revision = batch->model->revision;
    const GpuPart *part = batch->part;
    gpu_buffer_bind_uniforms(batch->model->materials, BLOCK_MATERIAL, part->material_offset,
                             sizeof(MaterialUniforms));
    for (uint32_t map = 0; map < MAP_COUNT; map++) {
        if (part->maps[map].id == 0) continue;
        uint32_t texture = part->material->maps[map].texture;
        DioFilter filter = revision->texture_filters[texture];
        if (filter == DIO_FILTER_AUTO) filter = (DioFilter)batch->key.filter;
        if (filter == DIO_FILTER_AUTO) filter = app_filter;
        Sampler sampler = revision->prefab->textures[texture].sampler;
        gpu_texture_bind(part->maps[map], map,
                         sampler_cache_get(&resources->samplers, sampler, filter));
    }
}

static bool bind_texture(Resources *resources, const MaterialTexture *texture, uint32_t unit,
                         bool is_sharp) {
    if (!texture->revision) {
        gpu_texture_bind(resources_white(resources), unit, (GpuSampler){0});
        return true;
    }
    Surface *surface = texture->revision->surfaces;
    return resources_bind_surface(
        resources, surface->is_drawn_into ? surface : surface->as_data, unit,
        (Sampler){.magnify_nearest = is_sharp, .minify_nearest = is_sharp});
}

bool mesh_pass_bind_custom(Resources *resources, const Variant *variant,
                           const CustomMaterial *material, DioFilter app_filter) {
    DioFilter filter =
        material->options.filter != DIO_FILTER_AUTO ? material->options.filter : app_filter;
    for (uint32_t i = 0; i < material->shader->uniform_count; i++) {
        const ShaderUniform *uniform = &material->shader->uniforms[i];
        if (uniform->type == SHADER_TEXTURE) {
            if (!bind_texture(resources, &material->textures[uniform->first],
                              UNIT_CUSTOM + uniform->first, filter == DIO_FILTER_NEAREST)) {
                return false;
            }
        } else if (uniform->type == SHADER_INT) {
            gpu_uniform_set_int(
                variant->uniforms[i],
                (int32_t)float_clamp(material->values[uniform->first], -2e9f, 2e9f));
        } else {
            gpu_uniform_set_floats(variant->uniforms[i], material->values + uniform->first,
                                   uniform->float_count / uniform->length, uniform->length);
        }
    }
    return true;
}

bool mesh_pass_upload(MeshPass *pass, const Gpu *gpu, const FrameUniforms *frame,
                      const DrawList *list, DioError *error) {
    size_t frame_size = offsetof(FrameUniforms, suns) + frame->sun_count * sizeof *frame->suns;
    gpu_buffer_stream(pass->frame, GPU_UNIFORMS, frame, frame_size, sizeof *frame);
    gpu_buffer_bind_uniforms(pass->frame, BLOCK_FRAME, 0, sizeof *frame);
    if (list->draws.count == 0) return true;
    gpu_buffer_stream(pass->instances, GPU_VERTICES, list->instances.items,
                      list->instances.count * sizeof(Instance),
                      list->instances.capacity * sizeof(Instance));
    Texels joints = {GPU_RGBA32F, list->joints.items, (size_t)list->joints.count * 3,
                     JOINTS_A_ROW * 3, UNIT_JOINT_MATRICES};
    Texels morphs = {GPU_RGBA32F, list->morphs.items, list->morphs.count, MORPHS_A_ROW,
                     UNIT_MORPH_WEIGHTS};
    const char *too_many = !streamed_texture_write(&pass->joints, gpu, joints)   ? "joints"
                           : !streamed_texture_write(&pass->morphs, gpu, morphs) ? "morph targets"
                                                                                 : NULL;
    return !too_many ||
           error_set(error, DIO_ERROR_LIMIT,
                     "the %s in view do not fit in the graphics driver's largest texture; show "
                     "fewer animated models at once",
                     too_many);
}

// A shadow is cast by both sides of a surface.
static GpuState state_of(const Batch *batch, const CustomMaterial *custom, bool is_depth_only) {
    const Material *material = batch->part->material;
    GpuState state = {
        .depth_test = true, .depth_write = true, .clockwise_front = batch->key.mirrored};
    if (is_depth_only) return state;
    state.depth_test = !material->skips_depth_test;
    state.depth_write = material_writes_depth(material) && !(batch->key.style & STYLE_BLENDS);
    state.blend = batch->key.blended;
    state.cull_back_faces = !material->double_sided && !(custom && custom->options.double_sided);
    if (custom && custom->options.alpha == DIO_MATERIAL_ADDITIVE)
        state.blend_mode = GPU_BLEND_ADDITIVE;
    return state;
}

static uint32_t variant_of(const Batch *batch) { return batch->part->variants[batch->key.skinned]; }

static bool use_shader(Resources *resources, const MeshRange *range, const Batch *batch,
                       bool as_edges, GpuUniform *swarm, DioError *error) {
    VariantUse use = {range->needs, as_edges || (batch->key.style & STYLE_UNLIT),
                      style_material(resources->materials, batch->key.style), as_edges};
    const Variant *variant =
        variants_compile(&resources->variants, resources->gpu, variant_of(batch), use, error);
    if (!variant) return false;
    gpu_program_use(resources->gpu, variant->program);
    *swarm = variant->swarm;
    return !use.material ||
           mesh_pass_bind_custom(resources, variant, use.material, range->filter) ||
           error_no_memory(error);
}

static void send(const MeshPass *pass, Gpu *gpu, const DrawList *list, const Draw *draw,
                 GpuUniform swarm, bool as_edges) {
    const GpuPart *part = list->batches.items[draw->batch].part;
    if (part->swarm) {
        swarm_pass_draw(gpu, swarm, part, &list->instances.items[draw->first], as_edges);
        return;
    }
    gpu_mesh_bind(part->gpu_mesh, pass->instances, draw->first);
    gpu_mesh_draw(part->gpu_mesh, gpu, part->mesh, draw->count, as_edges);
}

static bool draw_wireframes(const MeshPass *pass, Resources *resources, const MeshRange *range,
                            DioError *error) {
    for (uint32_t i = range->first; i < range->end; i++) {
        const Draw *draw = &range->list->draws.items[i];
        const Batch *batch = &range->list->batches.items[draw->batch];
        if (!(batch->key.style & STYLE_WIREFRAME)) continue;
        GpuUniform swarm = {0};
        if (!gpu_mesh_upload_edges(batch->part->gpu_mesh, batch->part->mesh))
            return error_no_memory(error);
        if (!use_shader(resources, range, batch, true, &swarm, error)) return false;
        bind_material(resources, batch, range->filter);
        gpu_set_state(resources->gpu, (GpuState){.depth_test = true, .depth_write = true});
        send(pass, resources->gpu, range->list, draw, swarm, true);
    }
    return true;
}

bool mesh_pass_draw_range(const MeshPass *pass, Resources *resources, MeshRange range,
                          DioError *error) {
    Gpu *gpu = resources->gpu;
    bool is_depth_only = range.needs & PASS_DEPTH_ONLY;
    const Batch *bound = NULL;
    GpuUniform swarm = {0};
    Style styles = 0;
    for (uint32_t i = range.first; i < range.end; i++) {
        const Draw *draw = &range.list->draws.items[i];
        const Batch *batch = &range.list->batches.items[draw->batch];
        const GpuPart *part = batch->part;
        const CustomMaterial *custom = style_material(resources->materials, batch->key.style);
        if (is_depth_only && ((batch->key.style & STYLE_NO_SHADOW) ||
                              (custom && custom->options.alpha == DIO_MATERIAL_ADDITIVE))) {
            continue;
        }
        gpu_set_state(gpu, state_of(batch, custom, is_depth_only));
        bool keeps_shader =
            bound && variant_of(bound) == variant_of(batch) && bound->key.style == batch->key.style;
        if (!keeps_shader && !use_shader(resources, &range, batch, false, &swarm, error))
            return false;
        // The variant matters too, since it decides which of the maps are bound.
        if (!keeps_shader || bound->part->material != part->material ||
            bound->key.filter != batch->key.filter)
            bind_material(resources, batch, range.filter);
        bound = batch;
        styles |= batch->key.style;
        send(pass, gpu, range.list, draw, swarm, false);
    }
    return is_depth_only || !(styles & STYLE_WIREFRAME) ||
           draw_wireframes(pass, resources, &range, error);
}

bool mesh_pass_draw(MeshPass *pass, Resources *resources, const FrameUniforms *frame,
                    const DrawList *list, DioFilter filter, DioError *error) {
    return list->draws.count == 0 ||
           (mesh_pass_upload(pass, resources->gpu, frame, list, error) &&
            mesh_pass_draw_range(pass, resources,
                                 (MeshRange){list, 0, list->draws.count, frame->needs, filter},
                                 error));
}
