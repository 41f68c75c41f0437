#include "render/particle_pass.h"

#include "render/mesh_pass.h"
#include "render/quad_pass.h"

#include <stdlib.h>

static void start(ParticlePass *pass) {
    MaterialUniforms matte = {.base_color = {1, 1, 1, 1}, .alpha_cutoff = 0.5f, .roughness = 1};
    pass->material = gpu_buffer_create(GPU_UNIFORMS, &matte, sizeof matte);
    pass->indices = gpu_buffer_create(GPU_INDICES, NULL, 0);
    pass->vertices = gpu_buffer_create(GPU_VERTICES, NULL, 0);
    pass->frame_vertices = gpu_buffer_create(GPU_VERTICES, NULL, 0);
    pass->instance_vertices = gpu_buffer_create(GPU_VERTICES, NULL, 0);
    for (size_t i = 0; i < COUNT_OF(pass->layouts); i++)
        pass->layouts[i] = gpu_layout_create(pass->indices);
}

static void begin(ParticlePass *pass, const ParticleShot *shot) {
    pass->list.quads.count = pass->frames.count = pass->draws.count = 0;
    pass->instances.count = pass->order.count = pass->next = 0;
    pass->needs = shot->needs;
    pass->filter = shot->filter;
}

static ParticleDraw draw_of(ParticlePass *pass, const ParticleShot *shot,
                            const LiveEmitter *emitter) {
    DioFilter usual = emitter->node->is_2d ? DIO_FILTER_NEAREST : DIO_FILTER_LINEAR;
    DioFilter filter = shot->filter == DIO_FILTER_AUTO ? usual : shot->filter;
    ParticleDraw draw = {emitter_material(shot->scene, emitter),
                         particle_paint(&pass->soft, shot->scene, emitter, filter),
                         emitter->sim.options->lit, .first_frame = NO_INDEX};
    DioMaterialAlpha alpha = draw.material ? draw.material->options.alpha : DIO_MATERIAL_INHERIT;
    if (alpha != DIO_MATERIAL_INHERIT)
        draw.paint.blend = alpha == DIO_MATERIAL_ADDITIVE ? DIO_BLEND_ADDITIVE : DIO_BLEND_NORMAL;
    return draw;
}

static Instance instance_of(const Scene *scene, const LiveEmitter *emitter) {
    uint32_t slot = emitter->node->slot;
    Instance instance = {AFFINE_IDENTITY, .tint = scene->tree.world_tints[slot].linear};
    for (int row = 0; row < 3; row++) instance.world.m[row][3] = scene->tree.worlds[slot].m[row][3];
    if (emitter->node->is_2d) {
        // Shading takes +Y for up.
        instance.world.m[1][1] = instance.world.m[2][2] = -1;
        instance.world.m[1][3] *= -1;
        instance.world.m[2][3] = 0;
    }
    float gain = emitter->sim.options->brightness;
    float4_store(&instance.tint, float4_load(&instance.tint) * (Float4){gain, gain, gain, 1});
    return instance;
}

static bool add_draw(ParticlePass *pass, const Scene *scene, const LiveEmitter *emitter,
                     ParticleDraw draw, uint32_t key) {
    if (emitter_is_shaded(scene, emitter)) {
        if (!ARRAY_RESERVE(pass->frames, draw.quad_count)) return false;
        draw.first_frame = pass->frames.count;
        particle_frames_fill(pass->frames.items + draw.first_frame,
                             pass->list.quads.items + draw.first_quad, draw.quad_count,
                             emitter_form(emitter->sim.options) != DIO_DRAW_BILLBOARD, scene->jobs);
        pass->frames.count += draw.quad_count;
    }
    return ARRAY_PUSH(pass->draws, draw) &&
           ARRAY_PUSH(pass->instances, instance_of(scene, emitter)) &&
           ARRAY_PUSH(pass->order, (SortItem){key, pass->draws.count - 1});
}

// An emitter goes by the middle of its particles, but never before `*key`, which it updates.
static bool add_emitter(ParticlePass *pass, const ParticleShot *shot, const LiveEmitter *emitter,
                        uint32_t *key, DioStats *stats) {
    ParticleDraw draw = draw_of(pass, shot, emitter);
    EmitterQuads quads;
    if (draw.paint.surface == shot->target) return true;
    if (!particle_quads_add(&pass->list, shot->scene, emitter, shot->view, &quads)) return false;
    if (quads.count == 0) return true;
    stats->particles += quads.particle_count;
    stats->mesh_draw_calls++;
    stats->triangles += 2 * (int64_t)quads.count;
    draw.first_quad = quads.first;
    draw.quad_count = quads.count;
    uint32_t own_key = sort_key_of_float(-view_depth(shot->view, quads.center));
    if (own_key > *key) *key = own_key;
    return add_draw(pass, shot->scene, emitter, draw, *key);
}

static void stream(GpuBuffer buffer, const void *items, size_t size) {
    if (size > 0) gpu_buffer_stream(buffer, GPU_VERTICES, items, size, size);
}

static bool upload(ParticlePass *pass) {
    if (pass->material.id == 0) start(pass);
    if (!ARRAY_RESERVE(pass->order, pass->order.count)) return false;
    sort_items(pass->order.items, pass->order.items + pass->order.count, pass->order.count);
    stream(pass->vertices, pass->list.quads.items, pass->list.quads.count * sizeof(ParticleQuad));
    stream(pass->frame_vertices, pass->frames.items, pass->frames.count * sizeof(QuadFrames));
    stream(pass->instance_vertices, pass->instances.items,
           pass->instances.count * sizeof(Instance));
    return true;
}

bool particle_pass_prepare(ParticlePass *pass, const ParticleShot *shot, DioStats *stats,
                           DioError *error) {
    const Scene *scene = shot->scene;
    begin(pass, shot);
    for (uint32_t i = 0; i < effects_count(scene); i++) {
        const EffectNode *node = scene->effects->nodes.items[i];
        if (node->is_2d || !(scene->tree.looks[node->slot].layer_mask & shot->view->cull_mask))
            continue;
        for (uint32_t k = 0, key = 0; k < node->emitter_count; k++) {
            if (emitter_draws_quads(node->emitters[k]) &&
                !add_emitter(pass, shot, node->emitters[k], &key, stats))
                return error_no_memory(error);
        }
    }
    return pass->order.count == 0 || upload(pass) || error_no_memory(error);
}

bool particle_pass_prepare_2d(ParticlePass *pass, const ParticleShot *shot,
                              const LiveEmitter *emitter, DioStats *stats, DioError *error) {
    begin(pass, shot);
    return (add_emitter(pass, shot, emitter, &(uint32_t){0}, stats) &&
            (pass->order.count == 0 || upload(pass))) ||
           error_no_memory(error);
}

static const Variant *variant_of(const ParticlePass *pass, Resources *resources,
                                 const ParticleDraw *draw, DioError *error) {
    static const float any[4];
    Material material = material_default();
    material.metallic = 0;
    material.alpha_mode = DIO_ALPHA_BLEND;
    material.maps[MAP_BASE_COLOR].texture = 0;
    VariantRequest request = {&(Mesh){.normals = any, .tangents = any, .colors = any}, &material,
                              .has_sharp_texels = draw->paint.filter == DIO_FILTER_NEAREST,
                              .particle = PARTICLE_QUADS,
                              .additive = draw->paint.blend != DIO_BLEND_NORMAL};
    uint32_t offered = variants_find(&resources->variants, request);
    if (offered == NO_INDEX) {
        (void)error_no_memory(error);
        return NULL;
    }
    VariantUse use = {.pass = pass->needs, .unlit = !draw->is_lit, .material = draw->material};
    return variants_compile(&resources->variants, resources->gpu, offered, use, error);
}

static void bind_vertices(const ParticlePass *pass, uint32_t index, size_t skipped_quads) {
    const ParticleDraw *draw = &pass->draws.items[index];
    enum { STRIDE = sizeof(ParticleVertex), FRAME = sizeof(ParticleFrame) };
    size_t at = (draw->first_quad + skipped_quads) * sizeof(ParticleQuad);
    const GpuAttribute attributes[] = {
        {ATTRIBUTE_POSITION, GPU_FLOAT, 3, STRIDE, .offset = at},
        {ATTRIBUTE_UV1, GPU_UNORM16, 2, STRIDE, .offset = at + offsetof(ParticleVertex, life)},
        {ATTRIBUTE_UV0, GPU_FLOAT, 2, STRIDE, .offset = at + offsetof(ParticleVertex, uv)},
        {ATTRIBUTE_COLOR, GPU_UNORM16, 4, STRIDE, .offset = at + offsetof(ParticleVertex, color)}};
    bool has_frames = draw->first_frame != NO_INDEX;
    gpu_mesh_bind(&(GpuMesh){.layout = pass->layouts[has_frames]}, pass->instance_vertices, index);
    gpu_layout_set_attributes(pass->vertices, attributes, COUNT_OF(attributes));
    if (!has_frames) return;
    at = (draw->first_frame + skipped_quads) * sizeof(QuadFrames);
    const GpuAttribute frames[] = {
        {ATTRIBUTE_NORMAL, GPU_FLOAT, 3, FRAME, .offset = at},
        {ATTRIBUTE_TANGENT, GPU_FLOAT, 3, FRAME, .offset = at + offsetof(ParticleFrame, tangent)}};
    gpu_layout_set_attributes(pass->frame_vertices, frames, COUNT_OF(frames));
}

bool particle_pass_draw_next(ParticlePass *pass, Resources *resources, DioError *error) {
    Gpu *gpu = resources->gpu;
    uint32_t index = pass->order.items[pass->next++].value;
    const ParticleDraw *draw = &pass->draws.items[index];
    const Variant *variant = variant_of(pass, resources, draw, error);
    if (!variant) return false;
    gpu_program_use(gpu, variant->program);
    if ((draw->quad_count > pass->indexed_quads &&
         !quad_indices_write(gpu, pass->indices, pass->list.quads.capacity,
                             &pass->indexed_quads)) ||
        (draw->material &&
         !mesh_pass_bind_custom(resources, variant, draw->material, pass->filter)) ||
        !quad_bind_surface(resources, draw->paint.surface, draw->paint, MAP_BASE_COLOR))
        return error_no_memory(error);
    gpu_buffer_bind_uniforms(pass->material, BLOCK_MATERIAL, 0, sizeof(MaterialUniforms));
    bool is_cut_out = draw->material && draw->material->options.alpha == DIO_MATERIAL_MASK;
    // In 2D the target starts clear, and it is the canvas that multiplies.
    bool is_2d = pass->needs & PASS_IN_2D;
    GpuBlend blend = (GpuBlend)draw->paint.blend;
    if (is_2d && blend == GPU_BLEND_MULTIPLY) blend = GPU_BLEND_NORMAL;
    gpu_set_state(gpu, (GpuState){.depth_test = !is_2d,
                                  .depth_write = is_cut_out,
                                  .blend = true,
                                  .blend_mode = blend});
    for (uint32_t done = 0, count = 0; done < draw->quad_count; done += count) {
        count = quads_in_one_draw(gpu, draw->quad_count - done);
        bind_vertices(pass, index, done);
        gpu_draw_range(gpu, 0, count * 6);
    }
    // WebGL2 refuses to draw into a texture that is still bound.
    gpu_texture_bind((GpuTexture){0}, MAP_BASE_COLOR, (GpuSampler){0});
    return true;
}

void particle_pass_rehearse(ParticlePass *pass, Resources *resources, const ParticleShot *shot,
                            const LiveEmitter *emitter) {
    DioError left_for_the_picture;
    begin(pass, shot);
    ParticleDraw draw = draw_of(pass, shot, emitter);
    draw.quad_count = 1;
    if (ARRAY_PUSH(pass->list.quads, (ParticleQuad){0}) &&
        add_draw(pass, shot->scene, emitter, draw, 0) && upload(pass))
        particle_pass_draw_next(pass, resources, &left_for_the_picture);
}

void particle_pass_release(ParticlePass *pass) {
    particle_quads_release(&pass->list);
    soft_images_release(&pass->soft);
    free(pass->frames.items);
    free(pass->draws.items);
    free(pass->instances.items);
    free(pass->order.items);
    for (size_t i = 0; i < COUNT_OF(pass->layouts); i++) gpu_layout_destroy(pass->layouts[i]);
    gpu_buffer_destroy(pass->vertices);
    gpu_buffer_destroy(pass->frame_vertices);
    gpu_buffer_destroy(pass->indices);
    gpu_buffer_destroy(pass->instance_vertices);
    gpu_buffer_destroy(pass->material);
}
