// The kernel behind emitter_looks. See kernels.h. Each look has a loop of its own, so that one that
// is not wanted, or does not vary, costs no test for each particle.
#ifndef DIORAMA_FX_KERNEL_LOOKS_H
#define DIORAMA_FX_KERNEL_LOOKS_H

#include "fx/emitter.h"
#include "fx/kernel_lives.h"

typedef struct LookRun {
    const Emitter *emitter;
    Particles particles;
    size_t first, count;
    float back; // seconds before the end of the step
    ParticleLooks *looks;
} LookRun;

#define EACH_VECTOR(i, run) for (size_t i = 0, end = (run)->count; (i) < end; (i) += LANES)

// out = in * a + more * b + c
static void mix_streams(const LookRun *run, float *out, const float *in, float a, const float *more,
                        float b, float c) {
    in += run->first;
    more += run->first;
    EACH_VECTOR(i, run) {
        Floats rest = floats_madd(floats_load(more + i), floats_of(b), floats_of(c));
        floats_store(out + i, floats_madd(floats_load(in + i), floats_of(a), rest));
    }
}

static void look_at_motion(const LookRun *run, float blend, bool with_velocity) {
    const Motion *motion = &run->emitter->motion;
    const Particles *particles = &run->particles;
    const float gravity[3] = {motion->gravity.x, motion->gravity.y, motion->gravity.z};
    Glide glide = glide_of(motion->drag, particles->previous[0] ? 0 : -run->back);
    for (int axis = 0; axis < 3; axis++) {
        const float *position = particles->position[axis], *velocity = particles->velocity[axis];
        float *out = run->looks->position[axis];
        if (particles->previous[0]) {
            mix_streams(run, out, position, blend, particles->previous[axis], 1 - blend, 0);
        } else {
            mix_streams(run, out, position, 1, velocity, glide.carry, gravity[axis] * glide.fall);
        }
        if (!with_velocity) continue;
        mix_streams(run, run->looks->velocity[axis], velocity, glide.keep, velocity, 0,
                    gravity[axis] * glide.carry);
    }
}

static void look_at_ages(const LookRun *run, float size) {
    uint32_t then = run->emitter->motion.now - ticks_of(run->back);
    Particles particles = run->particles;
    ParticleLooks *looks = run->looks;
    size_t first = run->first;
    EACH_VECTOR(i, run) {
        Words born_at = births_at(&particles, first + i);
        Floats since = seconds_of(then - born_at), age = floats_max(since, floats_of(0));
        floats_store(looks->age + i, age);
        floats_store(looks->life + i, life_of(&particles, first + i, born_at, age));
        if (size >= 0) floats_store(looks->size + i, floats_where(since >= 0, floats_of(size)));
    }
}

static void fill(const LookRun *run, float *out, float value) {
    EACH_VECTOR(i, run) floats_store(out + i, floats_of(value));
}

static void fill_from_range(const LookRun *run, float *out, DioRange range, uint32_t salt) {
    if (range.min == range.max) {
        fill(run, out, range.min);
        return;
    }
    Particles particles = run->particles;
    size_t first = run->first;
    Floats least = floats_of(range.min), width = floats_of(range.max - range.min);
    EACH_VECTOR(i, run) {
        Floats chance = randoms_of(seeds_at(&particles, first + i), salt);
        floats_store(out + i, floats_madd(chance, width, least));
    }
}

static void multiply(const LookRun *run, float *out, Table table, const float *times) {
    if (!table.samples && table.constant == 1) return;
    EACH_VECTOR(i, run) {
        floats_store(out + i, floats_load(out + i) * table_read(table, floats_load(times + i)));
    }
}

static void add(const LookRun *run, float *out, Table table, const float *times) {
    if (!table.samples && table.constant == 0) return;
    EACH_VECTOR(i, run) {
        floats_store(out + i, floats_load(out + i) + table_read(table, floats_load(times + i)));
    }
}

// Any times will do where there are no phases, since no table that reads them varies then.
static const float *phases_of(const LookRun *run) {
    return run->particles.phases ? run->particles.phases + run->first : run->looks->life;
}

static void look_at_sizes(const LookRun *run, DioRange range) {
    const Tables *tables = &run->emitter->tables;
    float *out = run->looks->size, sizes[PARTICLE_RUN];
    if (range.min != range.max) {
        fill_from_range(run, sizes, range, SALT_SIZE);
        EACH_VECTOR(i, run) floats_store(out + i, floats_load(out + i) * floats_load(sizes + i));
    }
    multiply(run, out, tables->size_over_duration, phases_of(run));
    multiply(run, out, tables->size_over_life, run->looks->life);
}

static void look_at_rotations(const LookRun *run) {
    const DioEmitterOptions *options = run->emitter->options;
    const Tables *tables = &run->emitter->tables;
    float *out = run->looks->rotation, spins[PARTICLE_RUN];
    fill_from_range(run, out, options->rotation, SALT_ROTATION);
    if (options->spin.min != 0 || options->spin.max != 0) {
        fill_from_range(run, spins, options->spin, SALT_SPIN);
        EACH_VECTOR(i, run) {
            floats_store(out + i,
                         floats_madd(floats_load(spins + i), floats_load(run->looks->age + i),
                                     floats_load(out + i)));
        }
    }
    add(run, out, tables->rotation_over_duration, phases_of(run));
    add(run, out, tables->rotation_over_life, run->looks->life);
}

static void look_at_colors(const LookRun *run) {
    const Tables *tables = &run->emitter->tables;
    DioColor color = run->emitter->options->color;
    const float channels[4] = {color.r, color.g, color.b, color.a};
    float picks[PARTICLE_RUN];
    bool is_picked = gradient_varies(tables->color_range);
    if (is_picked) fill_from_range(run, picks, (DioRange){0, 1}, SALT_COLOR);
    for (int channel = 0; channel < 4; channel++) {
        float *out = run->looks->color[channel];
        fill(run, out, channels[channel]);
        multiply(run, out, tables->color_range[channel], is_picked ? picks : run->looks->life);
        multiply(run, out, tables->color_over_duration[channel], phases_of(run));
        multiply(run, out, tables->color_over_life[channel], run->looks->life);
    }
}

static void work_out_looks(const Emitter *emitter, uint32_t first, uint32_t count, float blend,
                           unsigned wanted, ParticleLooks *looks) {
    LookRun run = {emitter, emitter->particles, first, count, emitter->step * (1 - blend), looks};
    DioRange sizes = emitter->options->size;
    float size = emitter->scale * (sizes.min == sizes.max ? sizes.min : 1);
    look_at_motion(&run, blend, wanted & LOOK_VELOCITY);
    look_at_ages(&run, wanted & LOOK_SIZE ? size : -1);
    for (int axis = 0; (wanted & LOOK_VELOCITY) && axis < 3; axis++)
        multiply(&run, looks->velocity[axis], emitter->tables.speed_over_life, looks->life);
    if (wanted & LOOK_SIZE) look_at_sizes(&run, sizes);
    if (wanted & LOOK_ROTATION) look_at_rotations(&run);
    if (wanted & LOOK_COLOR) look_at_colors(&run);
    if (wanted & LOOK_RANDOM) fill_from_range(&run, looks->random, (DioRange){0, 1}, SALT_PHASE);
}

#endif
