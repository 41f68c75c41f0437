// The kernel of births. See kernels.h.
#ifndef DIORAMA_FX_KERNEL_BIRTHS_H
#define DIORAMA_FX_KERNEL_BIRTHS_H

#include "asset/effect.h"
#include "fx/emitter.h"
#include "fx/kernel_shapes.h"

static inline Floats picked(DioRange range, Table over_duration, const Particles *newborn,
                            size_t at, uint32_t salt) {
    Floats value = range.min + (range.max - range.min) * randoms_of(seeds_at(newborn, at), salt);
    return value * table_read(over_duration, floats_load(newborn->phases + at));
}

// Through the placing as it was that long ago, without its translation.
static inline Vectors turned(const Births *births, Vectors v, Floats ago) {
    Floats out[3];
    for (int row = 0; row < 3; row++) {
        out[row] = dot_with(v, vec3_load(births->placing.m[row])) +
                   dot_with(v, vec3_load(births->drift.m[row])) * ago;
    }
    return (Vectors){out[0], out[1], out[2]};
}

static inline Vectors staged(float vectors[3][PARTICLE_RUN], size_t at) {
    return vectors_load((float *[]){vectors[0], vectors[1], vectors[2]}, at);
}

static void launch(Births *births, const Outlet *shape, size_t at) {
    const DioEmitterOptions *options = shape->options;
    const Particles *newborn = &births->newborn;
    Floats ago = floats_load(births->spans.seconds + at), one = floats_of(1);
    Vectors position = plus_times(vectors_of(affine_column(&births->placing, 3)),
                                  affine_column(&births->drift, 3), ago);
    Vectors velocity = vectors_of(births->node_velocity);
    if (births->kind != BIRTH_OWN) {
        position = staged(births->anchors, at);
        velocity = staged(births->carriers, at);
    }
    if (births->kind != BIRTH_EXACT) {
        Launches launches = shape_pick(shape, newborn, at);
        Floats speed = picked(options->speed, births->emitter->tables.speed_over_duration, newborn,
                              at, SALT_SPEED);
        position = vectors_mix(position, one, turned(births, launches.position, ago), one);
        velocity = vectors_mix(velocity, floats_of(options->inherit_velocity),
                               turned(births, launches.direction, ago), speed);
    }
    if (shape->is_2d) position.z = velocity.z = floats_of(0);
    vectors_store(newborn->position, at, position);
    vectors_store(newborn->previous, at, position);
    vectors_store(newborn->velocity, at, velocity);
}

static void time_deaths(const Births *births, size_t at) {
    const Particles *newborn = &births->newborn;
    Floats lifetime =
        picked(births->emitter->options->lifetime, births->emitter->tables.lifetime_over_duration,
               newborn, at, SALT_LIFETIME);
    Floats ticks = floats_min(lifetime, floats_of(LONGEST_LIFE)) * (float)TICKS_A_SECOND + 0.5F;
    Words dies_at = births_at(newborn, at) + (Words) __builtin_convertvector(ticks, Ints);
    memcpy(newborn->dies_at + at, &dies_at, sizeof dies_at);
}

// As glide_of, which is left to do those that the series does not reach.
static void find_glides(Spans *spans, float drag, size_t at) {
    Floats seconds = floats_load(spans->seconds + at), x = seconds * drag;
    Floats fall = seconds * seconds * GLIDE_SERIES(x), carry = seconds - drag * fall;
    floats_store(spans->keep + at, 1 - drag * carry);
    floats_store(spans->carry + at, carry);
    floats_store(spans->fall + at, fall);
    for (unsigned lanes = ints_signs(x > GLIDE_SERIES_REACH); lanes; lanes &= lanes - 1) {
        size_t i = at + (size_t)__builtin_ctz(lanes);
        Glide glide = glide_of(drag, spans->seconds[i]);
        spans->keep[i] = glide.keep;
        spans->carry[i] = glide.carry;
        spans->fall[i] = glide.fall;
    }
}

static void bear(Births *births) {
    Outlet shape = shape_of(births->emitter->options, births->emitter->is_2d);
    for (size_t at = 0; at < births->newborn.count; at += LANES) {
        launch(births, &shape, at);
        time_deaths(births, at);
        find_glides(&births->spans, shape.options->drag, at);
    }
}

#endif
