#include "fx/step.h"

#include "asset/effect.h"
#include "fx/schedule.h"

#include <string.h>

enum { CHUNK = 16384 }; // particles in one job

// Of the speed by e under drag, that can be undone. Only the long steps of a seek have more.
#define MOST_FOLDS 4.0F

void step_set_off(const Step *step, DioParticleEvent event, uint32_t seed, DioVec3 position,
                  DioVec3 velocity, float ago) {
    const Emitter *emitter = step->emitter;
    for (int32_t i = 0; i < step->options->sub_emitters.count; i++) {
        const DioSubEmitter *sub = &step->options->sub_emitters.items[i];
        uint32_t salt = SALT_SUB_EMITTER + 2 * (uint32_t)i;
        if (sub->at != event || !emitter->targets[i] || particle_random(seed, salt) < sub->skip)
            continue;
        emitter_order(emitter->targets[i],
                      (BirthOrder){.position = affine_point(&step->space.to_world, position),
                                   .velocity = affine_vector(&step->space.to_world, velocity),
                                   .clock = emitter->clock - ago,
                                   .count = (uint32_t)sub->count,
                                   .seed = seed_branch(seed, salt)});
    }
}

// It has moved on to the end of the step, so it is taken back to where it died.
void step_set_off_death(const Step *step, const Particles *particles, uint32_t index,
                        float seconds) {
    if (!(step->events & 1U << DIO_PARTICLE_DEATH)) return;
    const Motion *motion = &step->motion;
    float ago = float_clamp(ticks_between(particles->dies_at[index], motion->now), 0, seconds);
    DioVec3 position = stream_get(particles->position, index);
    DioVec3 velocity = stream_get(particles->velocity, index);
    if (!particles->previous[0]) {
        Glide back =
            glide_of(motion->drag, -float_min(ago, MOST_FOLDS / float_max(motion->drag, 1e-9F)));
        position = vec3_add(position, vec3_add(vec3_scale(velocity, back.carry),
                                               vec3_scale(motion->gravity, back.fall)));
        velocity =
            vec3_add(vec3_scale(velocity, back.keep), vec3_scale(motion->gravity, back.carry));
    } else if (ago > 0) {
        position = vec3_lerp(position, stream_get(particles->previous, index), ago / seconds);
    }
    velocity = vec3_scale(velocity, dio_curve_sample(&step->options->speed_over_life, 1));
    step_set_off(step, DIO_PARTICLE_DEATH, particles->origins[index].seed, position, velocity, ago);
}

typedef struct Sweep {
    const Step *step;
    uint32_t deaths[MOST_PARTICLES / CHUNK]; // in each chunk, whose list starts where it does
} Sweep;

static void sweep_chunks(void *context, uint32_t first, uint32_t last) {
    Sweep *sweep = context;
    const Step *step = sweep->step;
    const ParticleKernels *kernels = step->emitter->kernels;
    const Particles *particles = &step->emitter->particles;
    for (uint32_t chunk = first; chunk < last; chunk++) {
        uint32_t begin = chunk * CHUNK;
        uint32_t end = particles->count - begin < CHUNK ? particles->count : begin + CHUNK;
        if (step->motion.seconds > 0 && step->unmoved_end == 0) {
            kernels->advance(&step->motion, particles, begin, end, NULL);
            step_collide(step, particles, begin, end, NULL);
        }
        sweep->deaths[chunk] = kernels->find_dead(particles->dies_at, begin, end, step->motion.now,
                                                  particles->dead + begin);
    }
}

// Orders must come in one sequence, and not every ground can be asked from two threads.
static JobPool *pool_for(const Step *step) {
    bool asks_ground = step->options->collision == DIO_COLLIDE_GROUND;
    bool is_serial = (step->events & 1U << DIO_PARTICLE_COLLISION) ||
                     (asks_ground && !step->surroundings->ground.takes_threads);
    return is_serial ? NULL : step->surroundings->jobs;
}

static bool may_put_off_moving(const Step *step) {
    const Emitter *emitter = step->emitter;
    const JobPool *jobs = step->surroundings->jobs;
    return step->motion.seconds > 0 && !emitter->particles.previous[0] && !emitter->watcher &&
           !(step->events & 1U << DIO_PARTICLE_DEATH) && !(jobs && jobs_have_workers(jobs));
}

static void move_and_find_dead(Step *step) {
    const Particles *particles = &step->emitter->particles;
    if (may_put_off_moving(step)) step->unmoved_end = particles->count;
    Sweep sweep;
    sweep.step = step;
    uint32_t chunks = (particles->count + CHUNK - 1) / CHUNK;
    jobs_run(chunks > 1 ? pool_for(step) : NULL, chunks, 1, sweep_chunks, &sweep);
    for (uint32_t chunk = 0; chunk < chunks; chunk++) {
        memmove(particles->dead + step->hole_count, particles->dead + (size_t)chunk * CHUNK,
                sweep.deaths[chunk] * sizeof(uint32_t));
        step->hole_count += sweep.deaths[chunk];
    }
}

static void tell_deaths(const Step *step) {
    const Emitter *emitter = step->emitter;
    void (*died)(void *, uint32_t) = emitter->watcher ? emitter->watcher->died : NULL;
    if (!died && !(step->events & 1U << DIO_PARTICLE_DEATH)) return;
    for (uint32_t i = 0; i < step->hole_count; i++) {
        uint32_t index = emitter->particles.dead[i];
        step_set_off_death(step, &emitter->particles, index, step->motion.seconds);
        if (died) died(emitter->watcher_context, index);
    }
}

// From the highest down, so that the last particle is never a dead one.
static void fill_holes(Step *step) {
    Emitter *emitter = step->emitter;
    Particles *particles = &emitter->particles;
    while (step->hole_count > step->next_hole) {
        uint32_t hole = particles->dead[--step->hole_count], last = --particles->count;
        if (hole == last) continue;
        particles_copy(particles, last, particles, hole);
        if (emitter->watcher && emitter->watcher->moved)
            emitter->watcher->moved(emitter->watcher_context, last, hole);
    }
}

void emitter_step(Emitter *emitter, const Surroundings *surroundings, float seconds) {
    const DioEmitterOptions *options = emitter->options;
    double start = emitter->time;
    emitter->time += seconds;
    emitter->clock += seconds;
    Step step = {emitter, options, surroundings,
                 .space = emitter_space(options, emitter->is_2d, &surroundings->to)};
    if (surroundings->has_target) step.space.target = &surroundings->target;
    motion_make(&step.motion, options, &step.space, emitter->seed, emitter->clock, seconds);
    step.motion.pace = emitter->motion.pace;
    step.motion.now = emitter->motion.now = ticks_of(emitter->clock);
    for (int32_t i = 0; i < options->sub_emitters.count; i++)
        step.events |= 1U << options->sub_emitters.items[i].at;
    emitter->scale = step.space.scale;
    if (seconds > 0) {
        emitter->step = seconds;
        emitter->motion = step.motion;
    }
    if (emitter->particles.capacity > 0) {
        move_and_find_dead(&step);
        tell_deaths(&step);
        schedule_births(&step, start);
        step_move_past(&step, UINT32_MAX);
        fill_holes(&step);
    }
    emitter->orders.count = 0;
}
