#include "fx/shapes.h"

#include "fx/chance.h"
#include "fx/motion.h"

// Duff and others, "Building an Orthonormal Basis, Revisited".
Frame frame_about(DioVec3 axis) {
    float sign = copysignf(1, axis.z), a = -1 / (sign + axis.z), b = axis.x * axis.y * a;
    return (Frame){axis,
                   {1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x},
                   {b, sign + axis.y * axis.y * a, -axis.y}};
}

static DioVec3 mix(DioVec3 a, float of_a, DioVec3 b, float of_b) {
    return vec3_add(vec3_scale(a, of_a), vec3_scale(b, of_b));
}

// The series of half the angle, doubled: as exact as sincosf, which branches on a random angle.
static inline DioVec2 point_on_circle(float turns) {
    float x = PI * (turns - 0.5F), q = x * x;
    float sine =
        x * (1 + q * (-0.16666657F + q * (0.00833302F + q * (-0.00019807F + q * 2.6e-6F))));
    float cosine = 1 + q * (-0.49999932F + q * (0.04166399F + q * (-0.00138559F + q * 2.319e-5F)));
    return (DioVec2){2 * sine * sine - 1, -2 * sine * cosine};
}

static inline DioVec3 across(const Frame *frame, float turns) {
    DioVec2 point = point_on_circle(turns);
    return mix(frame->side, point.x, frame->front, point.y);
}

DioVec3 frame_across(Frame frame, float turns) { return across(&frame, turns); }

static DioVec3 beside_in_2d(DioVec3 axis) { return (DioVec3){-axis.y, axis.x, 0}; }

// Evenly over the cap of a unit sphere that is `height` high; 2 is the whole of it.
static inline DioVec3 in_cap(const Frame *frame, float height, float a, float b) {
    float drop = height * a;
    return mix(frame->axis, 1 - drop, across(frame, b), sqrtf(drop * (2 - drop)));
}

EmissionShape emission_shape(const DioEmitterOptions *options, const MeshShape *mesh, bool is_2d) {
    DioVec3 axis = vec3_normalize(flattened(options->direction, is_2d), up_of(is_2d));
    float half_chord = sinf(options->spread / 2);
    return (EmissionShape){options, mesh, frame_about(axis), 2 * half_chord * half_chord, is_2d};
}

// A share of the radius, such that a ring or shell of so many dimensions is filled evenly.
static float depth_in(float thickness, int dimensions, float chance) {
    float inner = 1 - thickness;
    float hole = dimensions == 1 ? inner : dimensions == 2 ? inner * inner : inner * inner * inner;
    float filled = hole + (1 - hole) * chance;
    return dimensions == 1 ? filled : dimensions == 2 ? sqrtf(filled) : cbrtf(filled);
}

// The way out from the centre of a round shape.
static DioVec3 radial(const EmissionShape *shape, DioEmitterShape kind, uint32_t seed) {
    float a = particle_random(seed, SALT_PLACE);
    if (shape->is_2d && kind == DIO_EMIT_CONE)
        return vec3_scale(beside_in_2d(shape->frame.axis), a < 0.5F ? -1.0F : 1.0F);
    if (shape->is_2d) {
        DioVec2 point = point_on_circle(a);
        return (DioVec3){point.x, point.y, 0};
    }
    if (kind != DIO_EMIT_SPHERE) return across(&shape->frame, a);
    return in_cap(&shape->frame, 2, a, particle_random(seed, SALT_PLACE + 1));
}

static Launch in_round_shape(const EmissionShape *shape, uint32_t seed) {
    const DioEmitterOptions *options = shape->options;
    int dimensions = shape->is_2d ? (options->shape == DIO_EMIT_CONE ? 1 : 2)
                                  : (options->shape == DIO_EMIT_SPHERE ? 3 : 2);
    float depth = depth_in(options->thickness, dimensions, particle_random(seed, SALT_PLACE + 2));
    DioVec3 out = radial(shape, options->shape, seed);
    Launch launch = {vec3_scale(out, depth * options->radius), out};
    if (options->outward) return launch;
    launch.direction = shape->frame.axis;
    if (options->shape == DIO_EMIT_CONE) {
        float angle = options->cone_angle * depth;
        launch.direction = mix(launch.direction, cosf(angle), out, sinf(angle));
    }
    return launch;
}

static Launch in_box(const EmissionShape *shape, uint32_t seed) {
    DioVec3 size = flattened(shape->options->box_size, shape->is_2d);
    DioVec3 point = {size.x * (particle_random(seed, SALT_PLACE) - 0.5F),
                     size.y * (particle_random(seed, SALT_PLACE + 1) - 0.5F),
                     size.z * (particle_random(seed, SALT_PLACE + 2) - 0.5F)};
    DioVec3 axis = shape->frame.axis;
    return (Launch){point, shape->options->outward ? vec3_normalize(point, axis) : axis};
}

static Launch on_mesh(const EmissionShape *shape, uint32_t seed) {
    DioVec3 normal, point = mesh_shape_pick(shape->mesh, seed, &normal), axis = shape->frame.axis;
    if (shape->is_2d) { // upright, as any model is there
        point = (DioVec3){point.x, -point.y, 0};
        normal = (DioVec3){normal.x, -normal.y, 0};
    }
    return (Launch){vec3_scale(point, shape->options->shape_scale),
                    shape->options->outward ? vec3_normalize(normal, axis) : axis};
}

static DioVec3 strayed(const EmissionShape *shape, DioVec3 direction, uint32_t seed) {
    float a = particle_random(seed, SALT_STRAY);
    if (shape->is_2d) {
        float angle = shape->options->spread * (2 * a - 1);
        return mix(direction, cosf(angle), beside_in_2d(direction), sinf(angle));
    }
    Frame frame = vec3_equal(direction, shape->frame.axis) ? shape->frame : frame_about(direction);
    return in_cap(&frame, shape->cap_height, a, particle_random(seed, SALT_STRAY + 1));
}

Launch emission_shape_pick(const EmissionShape *shape, uint32_t seed) {
    const DioEmitterOptions *options = shape->options;
    Launch launch = {.direction = shape->frame.axis};
    switch (options->shape) {
    case DIO_EMIT_POINT:
        if (options->outward) launch.direction = radial(shape, DIO_EMIT_SPHERE, seed);
        break;
    case DIO_EMIT_BOX: launch = in_box(shape, seed); break;
    case DIO_EMIT_MESH: launch = on_mesh(shape, seed); break;
    default: launch = in_round_shape(shape, seed);
    }
    if (options->spread > 0) launch.direction = strayed(shape, launch.direction, seed);
    launch.position = vec3_add(launch.position, options->position);
    return launch;
}
