// The kernels of a step. See kernels.h.
#ifndef DIORAMA_FX_KERNEL_STEPS_H
#define DIORAMA_FX_KERNEL_STEPS_H

#include "fx/kernel_lives.h"

// Drag alone would take a velocity down into the denormal numbers, which are a hundred times as
// slow.
#define FAINTEST_PUSH 1e-30F

// Under gravity and drag alone. An axis that nothing pushes keeps its velocity, which is only read.
// The axes go side by side, since memory serves several streams faster than one.
static inline void glide_all(const Motion *motion, const Particles *given, size_t begin, size_t end,
                             int axes) {
    const Particles particles = *given;
    const float gravity[3] = {motion->gravity.x, motion->gravity.y, motion->gravity.z};
    Glide glide = motion->glide;
    Floats keep = floats_of(glide.keep), carry = floats_of(glide.carry), fall[3], gain[3];
    bool is_pushed[3];
    for (int axis = 0; axis < 3; axis++) {
        fall[axis] = floats_of(gravity[axis] * glide.fall);
        gain[axis] = floats_of(gravity[axis] * glide.carry + FAINTEST_PUSH);
        is_pushed[axis] = gravity[axis] != 0 || motion->drag != 0;
    }
    for (size_t at = begin; at < end; at += LANES) {
        for (int axis = 0; axis < axes; axis++) {
            float *position = particles.position[axis] + at,
                  *velocity = particles.velocity[axis] + at;
            // Each stream in turn, within the run of room that follows it.
            __builtin_prefetch((at & LANES ? position : velocity) + (PARTICLE_RUN - 2 * LANES), 1);
            Floats speed = floats_load(velocity);
            floats_store(position, floats_load(position) + floats_madd(speed, carry, fall[axis]));
            if (is_pushed[axis]) floats_store(velocity, floats_madd(speed, keep, gain[axis]));
        }
    }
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
    } else if (motion->axes == 3) {
        glide_all(motion, particles, begin, end, 3);
    } else {
        glide_all(motion, particles, begin, end, 2);
    }
}

// Deaths are rare and fall anywhere, so a branch on each would be mispredicted. Of every 64, the
// first two are written whether or not there are any, and only counted if there are.
static uint32_t find_dead(const uint32_t *dies_at, uint32_t begin, uint32_t end, uint32_t now,
                          uint32_t *dead) {
    const uint64_t top = (uint64_t)1 << 63;
    size_t count = 0;
    for (uint32_t first = begin; first < end; first += 64) {
        uint64_t bits = 0;
        for (uint32_t line = 0; line < 64 && end - first > 1024; line += 16)
            __builtin_prefetch(dies_at + first + 1024 + line);
        for (size_t at = 0; at < 64; at += LANES)
            bits |= (uint64_t)ints_signs((Ints)(words_load(dies_at + first + at) - (now + 1)))
                    << at;
        if (end - first < 64) bits &= ((uint64_t)1 << (end - first)) - 1;
        do {
            for (int twice = 0; twice < 2; twice++) {
                dead[count] = first + (uint32_t)__builtin_ctzll(bits | top);
                count += bits != 0;
                bits &= bits - 1;
            }
        } while (bits);
    }
    return (uint32_t)count;
}

#endif
