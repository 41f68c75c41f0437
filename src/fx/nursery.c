#include "fx/nursery.h"

#include "asset/effect.h"

enum { WIDEST_VECTOR = 8 };

void nursery_open(Nursery *nursery, Step *step) {
    const Surroundings *around = step->surroundings;
    const Emitter *emitter = step->emitter;
    DioVec3 way = vec3_sub(affine_column(&around->to, 3), affine_column(&around->from, 3));
    float seconds = step->motion.seconds;
    nursery->step = step;
    nursery->shape = emission_shape(step->options, &emitter->mesh, emitter->is_2d);
    nursery->allowance = (uint32_t)step->options->max_particles;
    nursery->node_velocity =
        vec3_scale(affine_vector(&step->space.from_world, way), seconds > 0 ? 1 / seconds : 0);
    nursery->node_moves = false;
    for (int column = 0; column < 4; column++) {
        nursery->node_moves |=
            !vec3_equal(affine_column(&around->from, column), affine_column(&around->to, column));
    }
    nursery->node_moves &= seconds > 0 && step->options->space == DIO_EMITTER_WORLD;
    nursery->newborn = (Particles){
        .dies_at = nursery->dies_at, .origins = nursery->origins, .phases = nursery->phases};
    for (int axis = 0; axis < 3; axis++) {
        nursery->newborn.position[axis] = nursery->vectors[0][axis];
        nursery->newborn.velocity[axis] = nursery->vectors[1][axis];
        nursery->newborn.previous[axis] = nursery->vectors[2][axis];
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

static void set_span(Spans *spans, uint32_t index, float drag, float seconds) {
    Glide glide = glide_of(drag, seconds);
    spans->seconds[index] = seconds;
    spans->keep[index] = glide.keep;
    spans->carry[index] = glide.carry;
    spans->fall[index] = glide.fall;
}

static void move_newborn(Nursery *nursery) {
    const Step *step = nursery->step;
    const Particles *newborn = &nursery->newborn;
    for (uint32_t i = newborn->count; i % WIDEST_VECTOR != 0; i++) {
        particles_copy(newborn, 0, newborn, i);
        set_span(&nursery->spans, i, 0, 0);
    }
    step->emitter->kernels->advance(&step->motion, newborn, 0, newborn->count, &nursery->spans);
    step_collide(step, newborn, 0, newborn->count, &nursery->spans);
}

// Drawing runs from the step's start, so one that was born later gets a place on its line for then.
static void backdate(const Nursery *nursery, uint32_t index) {
    const Particles *newborn = &nursery->newborn;
    float lived = nursery->spans.seconds[index], whole = nursery->step->motion.seconds;
    if (lived < whole / 64 || lived == 0) return;
    DioVec3 now = stream_get(newborn->position, index), born = stream_get(newborn->previous, index);
    stream_set(newborn->previous, index, vec3_lerp(now, born, whole / lived));
}

static void settle_newborn(Nursery *nursery) {
    Step *step = nursery->step;
    Emitter *emitter = step->emitter;
    Particles *particles = &emitter->particles;
    const Particles *newborn = &nursery->newborn;
    for (uint32_t i = 0; i < newborn->count; i++) {
        if ((int32_t)(newborn->dies_at[i] - step->motion.now) <= 0) {
            step_set_off_death(step, newborn, i, nursery->spans.seconds[i]);
            continue;
        }
        if (particles->previous[0]) backdate(nursery, i);
        uint32_t place = step->next_hole < step->hole_count ? particles->dead[step->next_hole++]
                                                            : particles->count++;
        particles_copy(newborn, i, particles, place);
        if (emitter->watcher && emitter->watcher->born)
            emitter->watcher->born(emitter->watcher_context, place);
    }
}

void nursery_close(Nursery *nursery) {
    if (nursery->newborn.count == 0) return;
    if (make_room(nursery->step, nursery->newborn.count)) {
        move_newborn(nursery);
        settle_newborn(nursery);
    } else {
        nursery->step->emitter->troubles |= TROUBLE_NO_MEMORY;
    }
    nursery->newborn.count = 0;
}

// The holes are scattered, so their lines are fetched while the run that will fill them is made.
static void fetch_hole(const Step *step, uint32_t ahead) {
    if (step->next_hole + ahead >= step->hole_count) return;
    const Particles *particles = &step->emitter->particles;
    uint32_t hole = particles->dead[step->next_hole + ahead];
    for (int axis = 0; axis < 3; axis++) {
        __builtin_prefetch(&particles->position[axis][hole], 1, 2);
        __builtin_prefetch(&particles->velocity[axis][hole], 1, 2);
    }
    __builtin_prefetch(&particles->dies_at[hole], 1, 2);
    __builtin_prefetch(&particles->origins[hole], 1, 2);
}

static float from_range(DioRange range, const DioCurve *curve, float phase, float chance) {
    float factor = curve->count == 1 ? curve->keys[0].value : dio_curve_at(curve, phase);
    return (range.min + (range.max - range.min) * chance) * factor;
}

// From the node's space to the emitter's, as it was `ago` seconds before the step's end.
static Affine placing_of(const Nursery *nursery, const BirthOrder *order, float ago) {
    const Step *step = nursery->step;
    Affine placing = step->space.from_node;
    if (nursery->node_moves) {
        float back = ago / step->motion.seconds;
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 4; column++) {
                float *now = &placing.m[row][column];
                *now += (step->surroundings->from.m[row][column] - *now) * back;
            }
        }
    }
    if (order) {
        DioVec3 place = affine_point(&step->space.from_world, order->position);
        placing.m[0][3] = place.x;
        placing.m[1][3] = place.y;
        placing.m[2][3] = place.z;
    }
    return placing;
}

static void bear(Nursery *nursery, const BirthOrder *order, uint32_t seed, float ago, float phase) {
    const Step *step = nursery->step;
    const DioEmitterOptions *options = step->options;
    Affine placing = placing_of(nursery, order, ago);
    DioVec3 position = affine_column(&placing, 3);
    DioVec3 velocity =
        order ? affine_vector(&step->space.from_world, order->velocity) : nursery->node_velocity;
    if (!order || !order->is_exact) {
        Launch launch = emission_shape_pick(&nursery->shape, seed);
        float speed = from_range(options->speed, &options->speed_over_duration, phase,
                                 particle_random(seed, SALT_SPEED));
        position = affine_point(&placing, launch.position);
        velocity = vec3_add(vec3_scale(affine_vector(&placing, launch.direction), speed),
                            vec3_scale(velocity, options->inherit_velocity));
    }
    position = flattened(position, step->space.is_2d);
    velocity = flattened(velocity, step->space.is_2d);
    float lifetime = from_range(options->lifetime, &options->lifetime_over_duration, phase,
                                particle_random(seed, SALT_LIFETIME));

    Particles *newborn = &nursery->newborn;
    uint32_t index = newborn->count++, born_at = ticks_of(step->emitter->clock - ago);
    stream_set(newborn->position, index, position);
    stream_set(newborn->previous, index, position);
    stream_set(newborn->velocity, index, velocity);
    nursery->phases[index] = phase;
    nursery->origins[index] = (ParticleOrigin){seed, born_at};
    nursery->dies_at[index] = born_at + ticks_of(float_min(lifetime, LONGEST_LIFE));
    set_span(&nursery->spans, index, options->drag, ago);
    if (step->events & 1U << DIO_AT_BIRTH)
        step_set_off(step, DIO_AT_BIRTH, seed, position, velocity, ago);
}

static uint32_t admit(Nursery *nursery, uint32_t count) {
    const Step *step = nursery->step;
    uint32_t most = (uint32_t)step->options->max_particles;
    uint32_t living = step->emitter->particles.count - (step->hole_count - step->next_hole) +
                      nursery->newborn.count;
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
    uint32_t count = admit(nursery, brood->count);
    float phase_interval = brood->interval / step->options->duration;
    for (uint32_t i = 0; i < count; i++) {
        fetch_hole(step, nursery->newborn.count);
        bear(nursery, brood->order, seed_branch(brood->seed, brood->first_number + i),
             float_clamp(brood->ago - (float)i * brood->interval, 0, step->motion.seconds),
             float_clamp(brood->phase + (float)i * phase_interval, 0, 1));
        if (nursery->newborn.count == PARTICLE_RUN) nursery_close(nursery);
    }
}
