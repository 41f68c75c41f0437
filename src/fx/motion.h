// What moves an emitter's particles in one step, in the emitter's own space.
#ifndef DIORAMA_FX_MOTION_H
#define DIORAMA_FX_MOTION_H

#include "core/transform.h"
#include "fx/tables.h"

// The exact motion over some time under a steady acceleration and drag:
//     position += velocity * carry + acceleration * fall
//     velocity = velocity * keep + acceleration * carry
typedef struct Glide {
    float keep, carry, fall;
} Glide;

// (exp(-x) - 1 + x) / x^2, whose digits would all cancel as x nears 0; of a float or a vector.
#define GLIDE_SERIES(x)                                                                            \
    (0.5F - (x) * (1 / 6.0F - (x) * (1 / 24.0F - (x) * (1 / 120.0F - (x) * (1 / 720.0F)))))
#define GLIDE_SERIES_REACH 0.25F

// `seconds` may be below 0.
static inline Glide glide_of(float drag, float seconds) {
    float x = drag * seconds;
    if (fabsf(x) > GLIDE_SERIES_REACH) {
        float keep = expf(-x), carry = (1 - keep) / drag;
        return (Glide){keep, carry, (seconds - carry) / drag};
    }
    float fall = seconds * seconds * GLIDE_SERIES(x), carry = seconds - drag * fall;
    return (Glide){1 - drag * carry, carry, fall};
}

// An attractor has no axis, and so pulls towards a point.
typedef struct Whirl {
    DioVec3 center, axis;
    float around, inward; // accelerations
    float fading;         // 1 over the range
    float kill_radius;
} Whirl;

// An acceleration across the way that the wave runs, so that it gathers particles nowhere.
typedef struct Wave {
    DioVec3 turns_per_unit, push;
    float turns;
} Wave;

enum { NOISE_WAVES = 6 };

typedef struct Motion {
    DioVec3 gravity;
    float drag;
    float seconds;
    Glide glide;
    uint32_t now;      // ticks at the end of the step
    int axes;          // 2 or 3
    const Table *pace; // speed over life; NULL if that is 1
    Whirl whirls[2 * DIO_MAX_EMITTER_ITEMS];
    Wave waves[NOISE_WAVES];
    uint32_t whirl_count, wave_count;
    float strongest_push; // that all of it together can give
} Motion;

// The factor by which lengths grow, on the whole.
float mean_scale(const Affine *a, bool is_2d);

// Where an emitter's space is.
typedef struct EmitterSpace {
    Affine from_node, from_world, to_world;
    float scale;
    bool is_2d;
    const DioVec3 *target; // the effect's, in the world; NULL if it has none
} EmitterSpace;

EmitterSpace emitter_space(const DioEmitterOptions *options, bool is_2d, const Affine *node);

// 2D has no depth.
static inline DioVec3 flattened(DioVec3 v, bool is_2d) {
    return (DioVec3){v.x, v.y, is_2d ? 0 : v.z};
}

static inline DioVec3 up_of(bool is_2d) { return (DioVec3){0, is_2d ? -1.0F : 1.0F, 0}; }

// Fills in all but `now` and `pace`. `clock` is the end of the step.
void motion_make(Motion *motion, const DioEmitterOptions *options, const EmitterSpace *space,
                 uint32_t seed, double clock, float seconds);

#endif
