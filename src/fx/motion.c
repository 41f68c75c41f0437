#include "fx/motion.h"

#include "fx/chance.h"

float mean_scale(const Affine *a, bool is_2d) {
    return is_2d ? sqrtf(fabsf(a->m[0][0] * a->m[1][1] - a->m[0][1] * a->m[1][0]))
                 : cbrtf(fabsf(affine_determinant(a)));
}

EmitterSpace emitter_space(const DioEmitterOptions *options, bool is_2d, const Affine *node) {
    EmitterSpace space = {AFFINE_IDENTITY, AFFINE_IDENTITY, AFFINE_IDENTITY, 1, is_2d, NULL};
    if (options->space == DIO_EMITTER_WORLD) {
        space.from_node = *node;
        space.scale = mean_scale(node, is_2d);
    } else {
        space.to_world = *node;
        affine_invert(node, &space.from_world);
    }
    return space;
}

static Whirl whirl_at(const EmitterSpace *space, DioVec3 position, float inward, float range) {
    return (Whirl){.center = flattened(affine_point(&space->from_node, position), space->is_2d),
                   .inward = inward * space->scale,
                   .fading = range > 0 ? 1 / float_max(range * space->scale, 1e-20F) : 0};
}

static void add_whirls(Motion *motion, const DioEmitterOptions *options,
                       const EmitterSpace *space) {
    for (int32_t i = 0; i < options->attractors.count; i++) {
        const DioAttractor *given = &options->attractors.items[i];
        if (given->at_target && !space->target) continue;
        Whirl whirl = whirl_at(space, given->position, given->strength, given->range);
        if (given->at_target) {
            DioVec3 place = vec3_add(*space->target, given->position);
            whirl.center = flattened(affine_point(&space->from_world, place), space->is_2d);
        }
        whirl.kill_radius = given->kill_radius * space->scale;
        motion->whirls[motion->whirl_count++] = whirl;
    }
    for (int32_t i = 0; i < options->vortices.count; i++) {
        const DioVortex *given = &options->vortices.items[i];
        Whirl whirl = whirl_at(space, given->position, given->pull, given->range);
        DioVec3 axis = vec3_normalize(given->axis, up_of(false));
        whirl.axis = space->is_2d ? (DioVec3){0, 0, 1}
                                  : vec3_normalize(affine_vector(&space->from_node, axis), axis);
        whirl.around = given->strength * space->scale;
        motion->whirls[motion->whirl_count++] = whirl;
    }
    for (uint32_t i = 0; i < motion->whirl_count; i++)
        motion->strongest_push += fabsf(motion->whirls[i].inward) + fabsf(motion->whirls[i].around);
}

// The waves run along an icosahedron's axes, or in 2D fan out evenly, so no way is favoured.
static DioVec3 wave_heading(uint32_t index, bool is_2d) {
    const float a = 0.52573111F, b = 0.85065081F, angle = PI * ((float)index + 0.3F) / NOISE_WAVES;
    const DioVec3 axes[NOISE_WAVES] = {{0, a, b},  {a, b, 0},  {b, 0, a},
                                       {0, -a, b}, {-a, b, 0}, {b, 0, -a}};
    return is_2d ? (DioVec3){cosf(angle), sinf(angle), 0} : axes[index];
}

static DioVec3 any_way_across(DioVec3 heading, float turns) {
    DioVec3 side = vec3_normalize(vec3_cross(heading, (DioVec3){1, 1, 1}), heading);
    return vec3_add(vec3_scale(side, cosf(2 * PI * turns)),
                    vec3_scale(vec3_cross(heading, side), sinf(2 * PI * turns)));
}

static void add_waves(Motion *motion, const DioEmitterOptions *options, const EmitterSpace *space,
                      uint32_t seed, double clock) {
    float height = options->noise * space->scale * sqrtf(2.0F / NOISE_WAVES);
    float length = float_max(2 * options->noise_size * space->scale, 1e-20F);
    for (uint32_t i = 0; i < NOISE_WAVES; i++) {
        uint32_t own = seed_branch(seed, i);
        DioVec3 heading = wave_heading(i, space->is_2d);
        DioVec3 across = space->is_2d ? (DioVec3){-heading.y, heading.x, 0}
                                      : any_way_across(heading, particle_random(own, 0));
        double rate = options->noise_speed * (0.5F + particle_random(own, 1)) * (i % 2 ? 1.0 : -1);
        motion->waves[i] = (Wave){
            vec3_scale(heading, (0.6F + 0.8F * particle_random(own, 2)) / length),
            vec3_scale(across, height), (float)fmod(clock * rate, 1) + particle_random(own, 3)};
    }
    motion->wave_count = NOISE_WAVES;
    motion->strongest_push += height * NOISE_WAVES;
}

void motion_make(Motion *motion, const DioEmitterOptions *options, const EmitterSpace *space,
                 uint32_t seed, double clock, float seconds) {
    DioVec3 gravity = flattened(options->gravity, space->is_2d);
    float pull = vec3_length(gravity) * space->scale;
    DioVec3 down = flattened(affine_vector(&space->from_world, gravity), space->is_2d);
    motion->gravity = vec3_scale(vec3_normalize(down, (DioVec3){0, 0, 0}), pull);
    motion->drag = options->drag;
    motion->seconds = seconds;
    motion->glide = glide_of(options->drag, seconds);
    motion->axes = space->is_2d ? 2 : 3;
    motion->whirl_count = motion->wave_count = 0;
    motion->strongest_push = pull;
    add_whirls(motion, options, space);
    if (options->noise > 0) add_waves(motion, options, space, seed, clock - seconds / 2);
}
