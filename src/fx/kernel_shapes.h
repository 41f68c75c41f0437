// For the kernel of births: where particles are born and which way they set off, in the node's
// space.
#ifndef DIORAMA_FX_KERNEL_SHAPES_H
#define DIORAMA_FX_KERNEL_SHAPES_H

#include "fx/kernel_lives.h"

typedef struct Outlet {
    Vectors axis; // the direction
    const DioEmitterOptions *options;
    float cap_height; // 1 - cos(spread)
    bool is_2d;
} Outlet;

typedef struct Launches {
    Vectors position, direction; // the second is of unit length
} Launches;

static Outlet shape_of(const DioEmitterOptions *options, bool is_2d) {
    DioVec3 axis = vec3_normalize(flattened(options->direction, is_2d), up_of(is_2d));
    float half_chord = sinf(options->spread / 2);
    return (Outlet){vectors_of(axis), options, 2 * half_chord * half_chord, is_2d};
}

static inline Vectors unit_or(Vectors v, Vectors fallback) {
    Floats length = floats_sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    Ints has_way = length > 1e-18F;
    return vectors_mix(v, floats_where(has_way, 1 / length), fallback,
                       floats_where(~has_way, floats_of(1)));
}

// At right angles to the axis, some of the way round it. The frame is that of Duff and others,
// "Building an Orthonormal Basis, Revisited".
static inline Vectors across(Vectors axis, Floats turns) {
    Floats sign = floats_choose(axis.z < 0, floats_of(-1), floats_of(1));
    Floats a = -1 / (sign + axis.z), b = axis.x * axis.y * a, sine, cosine;
    Vectors side = {1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x};
    Vectors front = {b, sign + axis.y * axis.y * a, -axis.y};
    floats_sine_cosine((turns - 0.5F) * (2 * PI), &sine, &cosine);
    return vectors_mix(side, cosine, front, sine);
}

static inline Vectors beside_in_2d(Vectors axis) {
    return (Vectors){-axis.y, axis.x, floats_of(0)};
}

static inline Vectors leaning(Vectors axis, Vectors towards, Floats angle) {
    Floats sine, cosine;
    floats_sine_cosine(angle, &sine, &cosine);
    return vectors_mix(axis, cosine, towards, sine);
}

// Evenly within an angle of the axis: over an arc, or a cap of that height.
static inline Vectors scattered(bool is_2d, Vectors axis, float angle, float height, Words seeds,
                                uint32_t salt) {
    Floats chance = randoms_of(seeds, salt), drop = chance * height;
    if (is_2d) return leaning(axis, beside_in_2d(axis), (2 * chance - 1) * angle);
    return vectors_mix(axis, 1 - drop, across(axis, randoms_of(seeds, salt + 1)),
                       floats_sqrt(drop * (2 - drop)));
}

static inline Vectors any_way(const Outlet *shape, Words seeds) {
    return scattered(shape->is_2d, shape->axis, PI, 2, seeds, SALT_PLACE);
}

// A share of the radius, such that a ring or shell of so many dimensions is filled evenly.
static inline Floats depth_in(float thickness, int dimensions, Floats chance) {
    float inner = 1 - thickness;
    float hole = dimensions == 1 ? inner : dimensions == 2 ? inner * inner : inner * inner * inner;
    Floats filled = hole + (1 - hole) * chance;
    return dimensions == 1   ? filled
           : dimensions == 2 ? floats_sqrt(filled)
                             : floats_cube_root(filled);
}

static Launches in_round_shape(const Outlet *shape, Words seeds) {
    const DioEmitterOptions *options = shape->options;
    bool is_cone = options->shape == DIO_EMIT_CONE;
    int dimensions = shape->is_2d ? (is_cone ? 1 : 2) : (options->shape == DIO_EMIT_SPHERE ? 3 : 2);
    Floats depth = depth_in(options->thickness, dimensions, randoms_of(seeds, SALT_PLACE + 2));
    Floats turns = randoms_of(seeds, SALT_PLACE);
    Vectors out;
    if (dimensions == 1) {
        out = vectors_scale(beside_in_2d(shape->axis),
                            floats_choose(turns < 0.5F, floats_of(-1), floats_of(1)));
    } else {
        out = shape->is_2d || dimensions == 3 ? any_way(shape, seeds) : across(shape->axis, turns);
    }
    Launches launches = {vectors_scale(out, depth * options->radius),
                         options->outward ? out : shape->axis};
    if (is_cone && !options->outward)
        launches.direction = leaning(shape->axis, out, depth * options->outer_angle);
    return launches;
}

static Launches in_box(const Outlet *shape, Words seeds) {
    DioVec3 size = flattened(shape->options->box_size, shape->is_2d);
    Vectors point = {size.x * (randoms_of(seeds, SALT_PLACE) - 0.5F),
                     size.y * (randoms_of(seeds, SALT_PLACE + 1) - 0.5F),
                     size.z * (randoms_of(seeds, SALT_PLACE + 2) - 0.5F)};
    return (Launches){point, shape->options->outward ? unit_or(point, shape->axis) : shape->axis};
}

static Launches on_mesh(const Outlet *shape, Vectors point, Vectors normal) {
    if (shape->is_2d) { // upright, as any model is there
        point = (Vectors){point.x, -point.y, floats_of(0)};
        normal = (Vectors){normal.x, -normal.y, floats_of(0)};
    }
    return (Launches){vectors_scale(point, floats_of(shape->options->shape_scale)),
                      shape->options->outward ? unit_or(normal, shape->axis) : shape->axis};
}

static inline Launches shape_pick(const Outlet *shape, const Particles *newborn, size_t at) {
    const DioEmitterOptions *options = shape->options;
    Words seeds = seeds_at(newborn, at);
    Launches launches = {.direction = shape->axis};
    switch (options->shape) {
    case DIO_EMIT_POINT:
        if (options->outward) launches.direction = any_way(shape, seeds);
        break;
    case DIO_EMIT_BOX: launches = in_box(shape, seeds); break;
    case DIO_EMIT_MESH:
        launches = on_mesh(shape, vectors_load(newborn->position, at),
                           vectors_load(newborn->velocity, at));
        break;
    default: launches = in_round_shape(shape, seeds);
    }
    if (options->spread > 0) {
        launches.direction = scattered(shape->is_2d, launches.direction, options->spread,
                                       shape->cap_height, seeds, SALT_STRAY);
    }
    launches.position = plus_times(launches.position, options->position, floats_of(1));
    return launches;
}

#endif
