// The kernels of a step. See kernels.h.
#ifndef DIORAMA_FX_KERNEL_STEPS_H
#define DIORAMA_FX_KERNEL_STEPS_H

#include "fx/kernel_lives.h"

// Drag alone would take a velocity down into the denormal numbers, which are a hundred times as
// slow.
#define FAINTEST_PUSH 1e-30F

// Under gravity and drag alone each axis is apart, and one that nothing pushes is only read.
static void glide_axis(const Motion *motion, float gravity, float *positions, float *velocities,
                       size_t begin, size_t end) {
    Glide glide = motion->glide;
    Floats keep = floats_of(glide.keep), carry = floats_of(glide.carry);
    Floats fall = floats_of(gravity * glide.fall);
    Floats gain = floats_of(gravity * glide.carry + FAINTEST_PUSH);
    bool is_pushed = gravity != 0 || motion->drag != 0;
    for (size_t at = begin; at < end; at += LANES) {
        Floats velocity = floats_load(velocities + at);
        floats_store(positions + at,
                     floats_load(positions + at) + floats_madd(velocity, carry, fall));
        if (is_pushed) floats_store(velocities + at, floats_madd(velocity, keep, gain));
    }
}

typedef struct Vectors {
    Floats x, y, z;
} Vectors;

static inline Floats dot_with(Vectors a, DioVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline Vectors plus_times(Vectors a, DioVec3 b, Floats times) {
    return (Vectors){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

// Gives which of them it kills.
static inline Ints add_whirl(const Whirl *whirl, Vectors place, Vectors *push) {
    DioVec3 axis = whirl->axis, center = whirl->center;
    Vectors out = {place.x - center.x, place.y - center.y, place.z - center.z};
    out = plus_times(out, axis, -dot_with(out, axis));
    Floats distance = floats_sqrt(out.x * out.x + out.y * out.y + out.z * out.z);
    Floats share = floats_saturate(1 - distance * whirl->fading) / (distance + 1e-12F);
    Floats around = share * whirl->around, inward = share * whirl->inward;
    push->x += (axis.y * out.z - axis.z * out.y) * around - out.x * inward;
    push->y += (axis.z * out.x - axis.x * out.z) * around - out.y * inward;
    push->z += (axis.x * out.y - axis.y * out.x) * around - out.z * inward;
    return distance < whirl->kill_radius;
}

static inline Vectors push_at(const Motion *motion, Vectors place, uint32_t *dies_at) {
    DioVec3 gravity = motion->gravity;
    Vectors push = {floats_of(gravity.x), floats_of(gravity.y), floats_of(gravity.z)};
    for (uint32_t i = 0; i < motion->wave_count; i++) {
        const Wave *wave = &motion->waves[i];
        Floats turns = dot_with(place, wave->turns_per_unit) + wave->turns;
        push = plus_times(push, wave->push, floats_sine(turns));
    }
    Ints killed = {0};
    for (uint32_t i = 0; i < motion->whirl_count; i++)
        killed |= add_whirl(&motion->whirls[i], place, &push);
    for (unsigned lanes = ints_signs(killed); lanes; lanes &= lanes - 1)
        dies_at[__builtin_ctz(lanes)] = motion->now;
    return push;
}

static inline Floats span_at(const float *own, size_t at, float usual) {
    return own ? floats_load(own + at) : floats_of(usual);
}

// Forces are taken half way along, which makes it the leapfrog method: orbits keep their energy.
static void advance_with_forces(const Motion *motion, const Particles *particles, size_t begin,
                                size_t end, const Spans *spans) {
    for (size_t at = begin; at < end; at += LANES) {
        Floats half = span_at(spans ? spans->seconds : NULL, at, motion->seconds) * 0.5F;
        Floats keep = span_at(spans ? spans->keep : NULL, at, motion->glide.keep);
        Floats carry = span_at(spans ? spans->carry : NULL, at, motion->glide.carry);
        Floats fall = span_at(spans ? spans->fall : NULL, at, motion->glide.fall);
        Floats pace = floats_of(1), position[3], velocity[3], middle[3];
        if (motion->pace) {
            Words born_at = births_at(particles, at);
            Floats age = seconds_of(motion->now - born_at) - half;
            pace = table_read(*motion->pace, life_of(particles, at, born_at, age));
        }
        for (int axis = 0; axis < 3; axis++) {
            position[axis] = floats_load(particles->position[axis] + at);
            velocity[axis] = floats_load(particles->velocity[axis] + at);
            middle[axis] = floats_madd(velocity[axis], half * pace, position[axis]);
        }
        Vectors pushes =
            push_at(motion, (Vectors){middle[0], middle[1], middle[2]}, particles->dies_at + at);
        const Floats push[3] = {pushes.x, pushes.y, pushes.z};
        for (int axis = 0; axis < 3 && axis < motion->axes; axis++) {
            Floats way = floats_madd(velocity[axis], carry, push[axis] * fall);
            Floats gain = floats_madd(push[axis], carry, floats_of(FAINTEST_PUSH));
            floats_store(particles->previous[axis] + at, position[axis]);
            floats_store(particles->position[axis] + at, floats_madd(way, pace, position[axis]));
            floats_store(particles->velocity[axis] + at, floats_madd(velocity[axis], keep, gain));
        }
    }
}

static void advance(const Motion *motion, const Particles *particles, uint32_t begin, uint32_t end,
                    const Spans *spans) {
    if (particles->previous[0]) {
        advance_with_forces(motion, particles, begin, end, spans);
        return;
    }
    const float gravity[3] = {motion->gravity.x, motion->gravity.y, motion->gravity.z};
    for (int axis = 0; axis < 3 && axis < motion->axes; axis++) {
        glide_axis(motion, gravity[axis], particles->position[axis], particles->velocity[axis],
                   begin, end);
    }
}

static uint32_t find_dead(const uint32_t *dies_at, uint32_t begin, uint32_t end, uint32_t now,
                          uint32_t *dead) {
    uint32_t count = 0;
    for (size_t at = begin; at < end; at += LANES) {
        unsigned lanes = ints_signs((Ints)(words_load(dies_at + at) - (now + 1)));
        for (; lanes; lanes &= lanes - 1) {
            uint32_t index = (uint32_t)at + (uint32_t)__builtin_ctz(lanes);
            if (index < end) dead[count++] = index;
        }
    }
    return count;
}

#endif
