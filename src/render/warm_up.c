#include "render/warm_up.h"

#include "gpu/buffer.h"
#include "render/swarm_list.h"
#include "scene/model.h"
#include "scene/upright.h"

static void rehearse(const WarmUp *warm_up, const GpuModel *model, const GpuPart *part,
                     BatchKey key) {
    Mesh one_triangle = *part->mesh;
    if (one_triangle.index_count > 3) one_triangle.index_count = 3;
    GpuPart stand_in = *part;
    stand_in.mesh = &one_triangle;
    DioError ignored;
    draw_list_begin(warm_up->list);
    if (draw_list_add(warm_up->list, model, &stand_in, key, &(Instance){0}, 0) &&
        draw_list_finish(warm_up->list)) {
        mesh_pass_draw(warm_up->pass, warm_up->resources, warm_up->frame, warm_up->list,
                       warm_up->filter, &ignored);
    }
    draw_list_begin(warm_up->list); // so that it does not point at the stand-in
}

// All three are false if time ran out.
static bool warm_up_part(const WarmUp *warm_up, const GpuModel *model, GpuPart *part,
                         BatchKey key) {
    if (key.filter == DIO_FILTER_AUTO) key.filter = (uint8_t)warm_up->filter;
    uint64_t how = (uint64_t)warm_up->frame->needs << 32 | key.style;
    if (part->rehearsed_as != how) part->rehearsed = 0;
    part->rehearsed_as = how;
    uint32_t use = 1U << (4U * key.filter + 2U * key.blended + key.skinned);
    if (part->rehearsed & use) return true;
    if (warm_up->out_of_time(warm_up->context)) return false;
    rehearse(warm_up, model, part, key);
    part->rehearsed |= use;
    return true;
}

static bool warm_up_node(const WarmUp *warm_up, const GpuModel *model, const MeshNode *mesh_node,
                         bool fading) {
    const Prefab *prefab = model->revision->prefab;
    const PrefabNode *node = &prefab->nodes[mesh_node->prefab_node];
    const Shape *shape = &prefab->shapes[node->shape];
    for (uint32_t i = 0; i < shape->part_count; i++) {
        GpuPart *part = &model->parts[shape->parts[i]];
        BatchKey key = {.skinned = node->skin != NO_INDEX && part->mesh->influence_stride > 0,
                        .blended = fading || part->material->alpha_mode == DIO_ALPHA_BLEND,
                        .filter = (uint8_t)mesh_node->model->filter,
                        .style = mesh_node->style};
        key.blended |= (key.style & STYLE_BLENDS) != 0;
        if (!warm_up_part(warm_up, model, part, key)) return false;
    }
    return true;
}

// With one particle of no size, since it may have none yet.
static bool warm_up_swarm(const WarmUp *warm_up, const Scene *scene, Swarm *swarm, bool fading) {
    if (warm_up->out_of_time(warm_up->context)) return false;
    swarm_particles_describe(swarm);
    GpuSwarm *copy = swarm_try_copy(warm_up->resources, scene, swarm);
    if (!copy || !swarm_copy_choose_variants(warm_up->resources, copy)) return true;
    swarm_copy_update_pose(scene, copy);
    gpu_buffer_stream(copy->records, GPU_VERTICES, &(SwarmRecord){0}, sizeof(SwarmRecord),
                      sizeof(SwarmRecord));
    copy->whole_picture = 0;
    copy->count = 1;
    for (SwarmPart *part = copy->parts; part < copy->parts + copy->part_count; part++) {
        if (!warm_up_part(warm_up, copy->model, &part->part, swarm_batch_key(scene, part, fading)))
            return false;
    }
    return true;
}

static void warm_up_swarms(const WarmUp *warm_up, const Scene *scene, uint32_t needs, bool fading) {
    SwarmWalk walk = {0};
    for (Swarm *swarm = NULL; (swarm = swarms_next(scene, &walk)) != NULL;) {
        const Emitter *sim = &swarm->emitter->sim;
        if (needs == PASS_DEPTH_ONLY && (sim->is_2d || !sim->options->cast_sun_shadow)) continue;
        warm_up->resources->pass_needs = warm_up->frame->needs = sim->is_2d ? PASS_IN_2D : needs;
        if (!warm_up_swarm(warm_up, scene, swarm, fading)) return;
    }
}

void warm_up_meshes(const WarmUp *warm_up, const Scene *scene, uint32_t needs, bool fading) {
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        const MeshNode *mesh_node = &scene->meshes.items[i];
        bool is_2d = upright_holds(scene, mesh_node->slot);
        if (is_2d && needs == PASS_DEPTH_ONLY) continue;
        warm_up->resources->pass_needs = warm_up->frame->needs = is_2d ? PASS_IN_2D : needs;
        AssetRevision *revision = mesh_node->model->revision;
        if (!resources_find(revision) && (warm_up->out_of_time(warm_up->context) ||
                                          !resources_try_upload(warm_up->resources, revision))) {
            return;
        }
        const GpuModel *model = resources_find(revision);
        if (!model->failed && !warm_up_node(warm_up, model, mesh_node, fading)) return;
    }
    warm_up_swarms(warm_up, scene, needs, fading);
}
