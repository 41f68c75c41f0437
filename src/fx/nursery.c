#include "fx/nursery.h"

enum { WIDEST_VECTOR = 8 };

void nursery_open(Nursery *nursery, Step *step) {
    const Surroundings *around = step->surroundings;
    Births *births = &nursery->births;
    float per_second = step->motion.seconds > 1e-9F ? 1 / step->motion.seconds : 0;
    DioVec3 way = vec3_sub(affine_column(&around->to, 3), affine_column(&around->from, 3));
    nursery->step = step;
    nursery->allowance = (uint32_t)step->options->max_particles;
    births->emitter = step->emitter;
    births->kind = BIRTH_OWN;
    births->node_velocity = vec3_scale(affine_vector(&step->space.from_world, way), per_second);
    births->placing = step->space.from_node;
    if (step->options->space == DIO_EMITTER_LOCAL) per_second = 0;
    for (int row = 0; row < 3; row++) {
        for (int c = 0; c < 4; c++)
            births->drift.m[row][c] = (around->from.m[row][c] - around->to.m[row][c]) * per_second;
    }
    births->newborn = (Particles){
        .dies_at = nursery->dies_at, .origins = nursery->origins, .phases = nursery->phases};
    for (int axis = 0; axis < 3; axis++) {
        births->newborn.position[axis] = nursery->vectors[0][axis];
        births->newborn.velocity[axis] = nursery->vectors[1][axis];
        births->newborn.previous[axis] = nursery->vectors[2][axis];
    }
}

static bool make_room(Step *step, uint32_t births) {
    Emitter *emitter = step->emitter;
    Particles *particles = &emitter->particles;
    uint32_t needed = particles->count - (step->hole_count - step->next_hole) + births;
    if (needed <= particles->capacity) return true;
    uint32_t most = (uint32_t)step->options->max_particles;
    uint32_t room = needed < most / 2 ? 2 * needed : most;
    const ParticleWatcher *watcher = emitter->watcher;
    return (!watcher || !watcher->reserve || watcher->reserve(emitter->watcher_context, room)) &&
           particles_reserve(particles, room, emitter->streams);
}

static void enrol(Nursery *nursery, uint32_t index, uint32_t seed, float ago, float phase) {
    nursery->origins[index] = (ParticleOrigin){seed, ticks_of(nursery->step->emitter->clock - ago)};
    nursery->phases[index] = phase;
    nursery->births.spans.seconds[index] = ago;
}

static void anchor(Births *births, uint32_t index, DioVec3 position, DioVec3 velocity) {
    stream_set((float *[]){births->anchors[0], births->anchors[1], births->anchors[2]}, index,
               position);
    stream_set((float *[]){births->carriers[0], births->carriers[1], births->carriers[2]}, index,
               velocity);
}

static void make_newborn(Nursery *nursery) {
    const Step *step = nursery->step;
    Births *births = &nursery->births;
    const Particles *newborn = &births->newborn;
    uint32_t padded = newborn->count;
    for (; padded % WIDEST_VECTOR != 0; padded++) {
        enrol(nursery, padded, 0, 0, 0);
        anchor(births, padded, (DioVec3){0, 0, 0}, (DioVec3){0, 0, 0});
    }
    for (uint32_t i = 0; step->options->shape == DIO_EMIT_MESH && i < padded; i++) {
        DioVec3 normal;
        stream_set(newborn->position, i,
                   mesh_shape_pick(&step->emitter->mesh, newborn->origins[i].seed, &normal));
        stream_set(newborn->velocity, i, normal);
    }
    step->emitter->kernels->bear(births);
    for (uint32_t i = 0; (step->events & 1U << DIO_PARTICLE_BIRTH) && i < newborn->count; i++) {
        step_set_off(step, DIO_PARTICLE_BIRTH, newborn->origins[i].seed,
                     stream_get(newborn->position, i), stream_get(newborn->velocity, i),
                     births->spans.seconds[i]);
    }
    step->emitter->kernels->advance(&step->motion, newborn, 0, newborn->count, &births->spans);
    step_collide(step, newborn, 0, newborn->count, &births->spans);
}

// Drawing runs from the step's start, so one that was born later gets a place on its line for then.
static void backdate(const Nursery *nursery, uint32_t index) {
    const Particles *newborn = &nursery->births.newborn;
    float lived = nursery->births.spans.seconds[index], whole = nursery->step->motion.seconds;
    if (lived < whole / 64 || lived == 0) return;
    DioVec3 now = stream_get(newborn->position, index), born = stream_get(newborn->previous, index);
    stream_set(newborn->previous, index, vec3_lerp(now, born, whole / lived));
}

// Holes are scattered, so what the moving has not brought into the cache is fetched ahead. gcc
// takes a function that only prefetches for one that does nothing, unless it is inlined first.
__attribute__((always_inline)) static inline void fetch_hole(const Step *step) {
    enum { AHEAD = 16 };
    if (step->next_hole + AHEAD >= step->hole_count) return;
    const Particles *particles = &step->emitter->particles;
    uint32_t hole = particles->dead[step->next_hole + AHEAD];
    __builtin_prefetch(&particles->dies_at[hole], 1);
    __builtin_prefetch(&particles->origins[hole], 1);
    for (int axis = 0; step->unmoved_end == 0 && axis < 3; axis++) {
        __builtin_prefetch(&particles->position[axis][hole], 1);
        __builtin_prefetch(&particles->velocity[axis][hole], 1);
    }
}

static void settle_newborn(Nursery *nursery) {
    Step *step = nursery->step;
    Emitter *emitter = step->emitter;
    Particles *particles = &emitter->particles;
    const Particles *newborn = &nursery->births.newborn;
    for (uint32_t i = 0; i < newborn->count; i++) {
        if ((int32_t)(newborn->dies_at[i] - step->motion.now) <= 0) {
            step_set_off_death(step, newborn, i, nursery->births.spans.seconds[i]);
            continue;
        }
        if (particles->previous[0]) backdate(nursery, i);
        uint32_t place = step->next_hole < step->hole_count ? particles->dead[step->next_hole++]
                                                            : particles->count++;
        step_move_past(step, place);
        fetch_hole(step);
        particles_copy(newborn, i, particles, place);
        if (emitter->watcher && emitter->watcher->born)
            emitter->watcher->born(emitter->watcher_context, place);
    }
}

void nursery_close(Nursery *nursery) {
    if (nursery->births.newborn.count == 0) return;
    if (make_room(nursery->step, nursery->births.newborn.count)) {
        make_newborn(nursery);
        settle_newborn(nursery);
    } else {
        nursery->step->emitter->troubles |= TROUBLE_NO_MEMORY;
    }
    nursery->births.newborn.count = 0;
}

static uint32_t admit(Nursery *nursery, uint32_t count) {
    const Step *step = nursery->step;
    uint32_t most = (uint32_t)step->options->max_particles;
    uint32_t living = step->emitter->particles.count - (step->hole_count - step->next_hole) +
                      nursery->births.newborn.count;
    uint32_t room = living < most ? most - living : 0;
    if (room > nursery->allowance) room = nursery->allowance;
    if (count > room) {
        step->emitter->troubles |= TROUBLE_FULL;
        count = room;
    }
    nursery->allowance -= count;
    return count;
}

void nursery_add(Nursery *nursery, const Brood *brood) {
    const Step *step = nursery->step;
    const BirthOrder *order = brood->order;
    Births *births = &nursery->births;
    BirthKind kind = !order ? BIRTH_OWN : order->is_exact ? BIRTH_EXACT : BIRTH_ORDERED;
    if (kind != births->kind) nursery_close(nursery);
    births->kind = kind;
    uint32_t count = admit(nursery, brood->count);
    float phase_interval = brood->interval / step->options->duration;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = births->newborn.count++;
        enrol(nursery, index, seed_branch(brood->seed, brood->first_number + i),
              float_clamp(brood->ago - (float)i * brood->interval, 0, step->motion.seconds),
              float_clamp(brood->phase + (float)i * phase_interval, 0, 1));
        if (order) {
            anchor(births, index, affine_point(&step->space.from_world, order->position),
                   affine_vector(&step->space.from_world, order->velocity));
        }
        if (births->newborn.count == PARTICLE_RUN) nursery_close(nursery);
    }
}
