#include "render/swarm_list.h"

#include "anim/reach.h"
#include "gpu/buffer.h"

bool swarm_sight_begin(SwarmSight *sight, const Scene *scene, Swarm *swarm, Resources *resources,
                       DioError *error) {
    *sight = (SwarmSight){0};
    GpuSwarm *copy = swarm_copy_of(resources, scene, swarm, error);
    if (!copy) return false;
    if (copy->failed || swarm->emitter->sim.particles.count == 0) return true;
    if (!swarm_particles_update(scene, swarm) || !swarm_copy_choose_variants(resources, copy))
        return error_no_memory(error);
    swarm_copy_update_pose(scene, copy);
    copy->phases = swarm->emitter->sim.options->phase_from == DIO_PHASE_LIFETIME
                       ? pace_lifetime_phases(swarm->pace)
                       : pace_random_phases(swarm->pace, swarm_drawn_clock(scene, swarm));
    const SwarmParticles *particles = &swarm->particles;
    float radius = swarm_reach(swarm) * reach_stretch(&particles->to_world);
    DioVec3 center = affine_point(&particles->to_world, bounds_center(particles->box));
    DioVec3 half = affine_half_size(&particles->to_world, bounds_half_size(particles->box));
    DioBounds box = {vec3_sub(center, half), vec3_add(center, half)};
    *sight = (SwarmSight){copy, radius, bounds_grown(box, radius * particles->largest_size),
                          particles->records.items, particles->count};
    return true;
}

// A particle is outside one of these if its position, its size and 1 give a product below 0.
typedef struct Fence {
    Float4 planes[5][VIEW_PLANES / 4];
} Fence;

static Fence fence_of(const View *view, const Affine *to_world, float radius) {
    Fence fence;
    DioVec3 origin = vec3_sub(affine_column(to_world, 3), view->eye);
    for (int i = 0; i < VIEW_PLANES; i++) {
        DioVec3 normal = {view->planes[0][i], view->planes[1][i], view->planes[2][i]};
        for (int axis = 0; axis < 3; axis++)
            fence.planes[axis][i / 4][i % 4] = vec3_dot(normal, affine_column(to_world, axis));
        fence.planes[3][i / 4][i % 4] = vec3_length(normal) * radius;
        fence.planes[4][i / 4][i % 4] = vec3_dot(normal, origin) + view->planes[3][i];
    }
    return fence;
}

static inline bool fence_holds(const Fence *fence, Float4 place) {
    Float4 inside_by[2];
    for (int half = 0; half < 2; half++) {
        inside_by[half] = fence->planes[0][half] * place[0] + fence->planes[1][half] * place[1] +
                          fence->planes[2][half] * place[2] + fence->planes[3][half] * place[3] +
                          fence->planes[4][half];
    }
    typedef uint64_t Halves __attribute__((vector_size(16)));
    Halves outside = (Halves)(float4_min(inside_by[0], inside_by[1]) < 0);
    return (outside[0] | outside[1]) == 0;
}

// Those with lower keys are drawn first.
static uint32_t sort_key_of(const Swarm *swarm, uint32_t index, DioVec3 towards_front) {
    const Emitter *sim = &swarm->emitter->sim;
    if (sim->options->sort == DIO_SORT_DEPTH)
        return sort_key_of_float(
            vec3_dot(swarm_record(&swarm->particles, index)->position, towards_front));
    // Birth ticks wrap, so they count from half their range before any one of them.
    const ParticleOrigin *origins = sim->particles.origins;
    uint32_t birth = origins[index].born_at - origins[0].born_at + (1U << 31);
    return sim->options->sort == DIO_SORT_NEWEST_IN_FRONT ? birth : ~birth;
}

static void sort_picked(const Swarm *swarm, const View *view, DrawList *list, uint32_t count) {
    DioVec3 front = swarm->emitter->sim.is_2d ? (DioVec3){0, 1, 0} : view->backward;
    const Affine *to_world = &swarm->particles.to_world;
    front = (DioVec3){vec3_dot(front, affine_column(to_world, 0)),
                      vec3_dot(front, affine_column(to_world, 1)),
                      vec3_dot(front, affine_column(to_world, 2))};
    SortItem *items = list->picked.items;
    for (uint32_t i = 0; i < count; i++) items[i].key = sort_key_of(swarm, items[i].value, front);
    sort_items(items, items + count, count);
}

bool swarm_sight_pick(SwarmSight *sight, const View *view, DrawList *list) {
    const Swarm *swarm = sight->copy->swarm;
    const SwarmParticles *particles = &swarm->particles;
    DioVec3 center = bounds_center(sight->box), half = bounds_half_size(sight->box);
    bool is_sorted = swarm->emitter->sim.options->sort != DIO_SORT_NONE && !view->is_of_sun;
    // With its size negated, a box is seen only if all of it is.
    if (!is_sorted && view_sees(view, center, vec3_scale(half, -1))) return true;
    size_t stride = particles->stride, room = swarm->emitter->sim.particles.capacity;
    if (!ARRAY_RESERVE(list->picked, 2 * room) || !ARRAY_RESERVE(list->records, room * stride))
        return false;
    Fence fence = fence_of(view, &particles->to_world, sight->radius);
    uint32_t count = 0, candidates = view_sees(view, center, half) ? particles->count : 0;
    for (uint32_t i = 0; i < candidates; i++) {
        list->picked.items[count].value = i;
        count += fence_holds(&fence, particles->records.items[i * stride]);
    }
    list->culled += (int64_t)(particles->count - count) * sight->copy->part_count;
    if (!is_sorted && count == particles->count) return true;
    if (is_sorted) sort_picked(swarm, view, list, count);
    for (size_t i = 0; i < count; i++) {
        const Float4 *from = particles->records.items + list->picked.items[i].value * stride;
        Float4 *to = list->records.items + i * stride;
        to[0] = from[0];
        to[1] = from[1];
        to[stride - 1] = from[stride - 1];
    }
    sight->records = list->records.items;
    sight->count = count;
    return true;
}

BatchKey swarm_batch_key(const Scene *scene, const SwarmPart *part, bool is_fading) {
    const Swarm *swarm = part->owner->swarm;
    Style style = swarm_style(scene, swarm);
    return (BatchKey){.mirrored = affine_determinant(&swarm->particles.to_world) < 0,
                      .blended = is_fading || part->part.material->alpha_mode == DIO_ALPHA_BLEND ||
                                 (style & STYLE_BLENDS),
                      .filter = (uint8_t)swarm->emitter->sim.options->filter,
                      .style = style};
}

bool swarm_sight_add(const SwarmSight *sight, const Scene *scene, uint32_t first, uint32_t count,
                     float depth, DrawList *list) {
    GpuSwarm *copy = sight->copy;
    const SwarmParticles *particles = &copy->swarm->particles;
    if (count == 0) return true;
    bool is_whole = sight->records == particles->records.items && count == particles->count;
    size_t size = (size_t)count * particles->stride * sizeof(Float4);
    if (!is_whole || copy->whole_picture != particles->picture) {
        gpu_buffer_stream(copy->records, GPU_VERTICES,
                          sight->records + (size_t)first * particles->stride, size, size);
    }
    copy->whole_picture = is_whole ? particles->picture : 0;
    copy->count = count;
    Instance instance = {.world = particles->to_world};
    const DioLinearColor *tint = &scene->tree.world_tints[copy->swarm->emitter->node->slot].linear;
    float4_store(&instance.tint, float4_load(tint) * float4_load(&particles->color));
    for (SwarmPart *part = copy->parts; part < copy->parts + copy->part_count; part++) {
        BatchKey key = swarm_batch_key(scene, part, particles->is_fading || tint->a < 1);
        if (!draw_list_add(list, copy->model, &part->part, key, &instance, depth)) return false;
    }
    return true;
}

bool swarm_list_add_all(const Scene *scene, const View *view, Resources *resources, DrawList *list,
                        DioError *error) {
    SwarmWalk walk = {0};
    for (Swarm *swarm = NULL; (swarm = swarms_next(scene, &walk)) != NULL;) {
        const Emitter *sim = &swarm->emitter->sim;
        if (sim->is_2d || !swarm_is_shown(scene, swarm, view->cull_mask) ||
            (view->is_of_sun && !sim->options->cast_sun_shadow)) {
            continue;
        }
        SwarmSight sight;
        if (!swarm_sight_begin(&sight, scene, swarm, resources, error)) return false;
        if (sight.copy && (!swarm_sight_pick(&sight, view, list) ||
                           !swarm_sight_add(&sight, scene, 0, sight.count,
                                            view_depth(view, bounds_center(sight.box)), list))) {
            return error_no_memory(error);
        }
    }
    return true;
}
