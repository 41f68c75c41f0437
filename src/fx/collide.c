// Particles against a plane or the ground: bouncing, sliding to rest, running along, and dying.
#include "fx/step.h"

enum { MOST_TOUCHES = 4 }; // of one particle in one step

#define STEEPEST_RUN 1.2F // rise over run: 50 degrees
#define LEAST_UP 0.64F    // the cosine of that

// In the emitter's space.
typedef struct Surfaces {
    const Step *step;
    bool is_plane;
    DioVec3 normal; // the plane is where the dot product with this is `height`
    float height;
    DioVec3 up;
    float radius, skin;
    float resting_speed; // what a step's forces can give, so a slower touch is no impact
} Surfaces;

typedef struct Touch {
    DioVec3 place, normal; // the first is of the particle's centre
    float fraction;
} Touch;

// One particle's move.
typedef struct Move {
    DioVec3 from, to, velocity; // the last is that at the end
    float seconds, pace;
    uint32_t seed;
    bool dies;
} Move;

static DioVec3 along(DioVec3 from, DioVec3 way, float times) {
    return vec3_add(from, vec3_scale(way, times));
}

static DioVec3 without(DioVec3 v, DioVec3 unit) { return along(v, unit, -vec3_dot(v, unit)); }

// By the transpose of the way back.
static DioVec3 carry_normal(const Affine *back, DioVec3 normal, bool is_2d) {
    DioVec3 carried = {vec3_dot(affine_column(back, 0), normal),
                       vec3_dot(affine_column(back, 1), normal),
                       vec3_dot(affine_column(back, 2), normal)};
    return vec3_normalize(flattened(carried, is_2d), up_of(is_2d));
}

static void place_plane(Surfaces *surfaces) {
    const DioEmitterOptions *options = surfaces->step->options;
    const EmitterSpace *space = &surfaces->step->space;
    const Affine *placing = options->plane_is_local ? &space->from_node : &space->from_world;
    Affine back;
    affine_invert(placing, &back);
    DioVec3 given = vec3_normalize(options->plane_normal, up_of(space->is_2d));
    surfaces->normal = carry_normal(&back, given, space->is_2d);
    surfaces->height =
        vec3_dot(affine_point(placing, options->plane_point), surfaces->normal) + surfaces->radius;
    if (vec3_dot(surfaces->normal, surfaces->up) < LEAST_UP) surfaces->up = surfaces->normal;
}

static Surfaces surfaces_of(const Step *step) {
    const EmitterSpace *space = &step->space;
    DioVec3 up = carry_normal(&space->to_world, up_of(space->is_2d), space->is_2d);
    Surfaces surfaces = {.step = step,
                         .is_plane = step->options->collision == DIO_COLLIDE_PLANE,
                         .up = vec3_normalize(vec3_scale(step->motion.gravity, -1), up),
                         .radius = step->options->collision_radius * space->scale,
                         .skin = space->is_2d ? 0.02F : 0.001F,
                         .resting_speed =
                             1.5F * step->motion.seconds * step->motion.strongest_push};
    if (surfaces.is_plane) place_plane(&surfaces);
    return surfaces;
}

// The gap that is kept from the ground, which is more than a float's rounding there.
static float skin_at(const Surfaces *surfaces, DioVec3 place) {
    return float_max(surfaces->skin, 0x1p-20F * vec3_length(place));
}

// What is behind the plane is put on it.
static bool touch_plane(const Surfaces *surfaces, DioVec3 from, DioVec3 to, Touch *touch) {
    float start = vec3_dot(from, surfaces->normal) - surfaces->height;
    float end = vec3_dot(to, surfaces->normal) - surfaces->height;
    if (!(end < 0)) return false;
    float fraction = start > 0 ? start / (start - end) : 0;
    *touch = (Touch){along(vec3_lerp(from, to, fraction), surfaces->normal, -float_min(start, 0)),
                     surfaces->normal, fraction};
    return true;
}

static bool cast_ray(const Surfaces *surfaces, DioVec3 from, DioVec3 to, Touch *touch) {
    const Step *step = surfaces->step;
    const Ground *ground = &step->surroundings->ground;
    const EmitterSpace *space = &step->space;
    float length = vec3_length(vec3_sub(to, from));
    GroundHit hit;
    if (!(length > 0 && length < INFINITY) ||
        !ground->cast(ground->context, affine_point(&space->to_world, from),
                      affine_point(&space->to_world, to), step->options->collision_mask, &hit))
        return false;
    DioVec3 point = flattened(affine_point(&space->from_world, hit.point), space->is_2d);
    DioVec3 normal = carry_normal(&space->to_world, hit.normal, space->is_2d);
    *touch = (Touch){along(point, normal, skin_at(surfaces, point)), normal,
                     float_min(vec3_length(vec3_sub(point, from)) / length, 1)};
    return true;
}

// A particle with a radius feels its way with its foot, and then with its nose.
static bool touch_ground(const Surfaces *surfaces, DioVec3 from, DioVec3 to, Touch *touch) {
    float radius = surfaces->radius;
    if (cast_ray(surfaces, along(from, surfaces->up, -radius), along(to, surfaces->up, -radius),
                 touch)) {
        touch->place = along(touch->place, surfaces->up, radius);
        return true;
    }
    DioVec3 way = vec3_sub(to, from);
    float length = vec3_length(way);
    if (radius == 0 || !(length > 0) ||
        !cast_ray(surfaces, from, along(to, way, radius / length), touch))
        return false;
    touch->fraction = float_max(touch->fraction * (length + radius) - radius, 0) / length;
    touch->place = vec3_lerp(from, to, touch->fraction);
    return true;
}

static bool find_touch(const Surfaces *surfaces, DioVec3 from, DioVec3 to, Touch *touch) {
    return (surfaces->is_plane ? touch_plane : touch_ground)(surfaces, from, to, touch);
}

static void tell_impact(const Surfaces *surfaces, const Move *move, DioVec3 place, DioVec3 velocity,
                        float ago) {
    const Step *step = surfaces->step;
    if (!(step->events & 1U << DIO_PARTICLE_COLLISION)) return;
    uint32_t seed = seed_branch(move->seed, step->motion.now); // no two impacts are alike
    step_set_off(step, DIO_PARTICLE_COLLISION, seed, place, vec3_scale(velocity, move->pace), ago);
}

// What friction takes from the velocity along a surface that has pushed back by `impulse`.
static DioVec3 rubbed_off(const Surfaces *surfaces, DioVec3 velocity, DioVec3 normal,
                          float impulse) {
    DioVec3 sliding = without(velocity, normal);
    float speed = vec3_length(sliding), loss = surfaces->step->options->friction * impulse;
    return vec3_scale(sliding, loss < speed ? loss / speed : 1);
}

static void rebound(const Surfaces *surfaces, Move *move, DioVec3 normal, DioVec3 arriving) {
    DioVec3 gravity = surfaces->step->motion.gravity;
    float impulse = -vec3_dot(arriving, normal) * (1 + surfaces->step->options->bounce);
    DioVec3 leaving =
        vec3_sub(along(arriving, normal, impulse), rubbed_off(surfaces, arriving, normal, impulse));
    tell_impact(surfaces, move, move->from, leaving, move->seconds);
    move->velocity = along(leaving, gravity, move->seconds);
    move->to =
        along(move->from, vec3_lerp(leaving, move->velocity, 0.5F), move->seconds * move->pace);
}

// What is left of the move goes along the surface; `skid` is how long friction has to shorten it.
static void slide(const Surfaces *surfaces, Move *move, DioVec3 normal, float skid) {
    float impulse = float_max(-vec3_dot(move->velocity, normal), 0);
    DioVec3 lost = rubbed_off(surfaces, move->velocity, normal, impulse);
    DioVec3 way = without(vec3_sub(move->to, move->from), normal);
    move->velocity = vec3_sub(along(move->velocity, normal, impulse), lost);
    move->to = along(vec3_add(move->from, way), lost, -skid * move->pace / 2);
}

static void bounce(const Surfaces *surfaces, Move *move) {
    Touch touch;
    for (int touches = 1; find_touch(surfaces, move->from, move->to, &touch); touches++) {
        float whole = move->seconds;
        move->seconds *= 1 - touch.fraction;
        move->from = touch.place;
        DioVec3 arriving = along(move->velocity, surfaces->step->motion.gravity, -move->seconds);
        if (-vec3_dot(arriving, touch.normal) > surfaces->resting_speed) {
            rebound(surfaces, move, touch.normal, arriving);
        } else {
            slide(surfaces, move, touch.normal, whole);
            if (surfaces->is_plane) return;
        }
        if (touches < MOST_TOUCHES) continue;
        move->to = move->from;
        return;
    }
}

static void die_at_touch(const Surfaces *surfaces, Move *move) {
    Touch touch;
    if (!find_touch(surfaces, move->from, move->to, &touch)) return;
    tell_impact(surfaces, move, touch.place, move->velocity, move->seconds * (1 - touch.fraction));
    move->to = touch.place;
    move->dies = true;
}

static bool is_standing(const Surfaces *surfaces, const Move *move) {
    Touch touch;
    float feel = 4 * skin_at(surfaces, move->from);
    return find_touch(surfaces, move->from, along(move->from, surfaces->up, -feel), &touch) &&
           vec3_dot(move->velocity, touch.normal) <= surfaces->resting_speed + feel;
}

static void turn_back(const Surfaces *surfaces, Move *move, const Touch *wall) {
    DioVec3 normal = wall->normal;
    if (vec3_dot(normal, surfaces->up) > 0)
        normal = vec3_normalize(without(normal, surfaces->up), normal);
    float into = float_max(-vec3_dot(move->velocity, normal), 0);
    move->velocity = along(move->velocity, normal, 2 * into);
    move->velocity =
        along(move->velocity, wall->normal, float_max(-vec3_dot(move->velocity, wall->normal), 0));
    move->to = wall->place;
    if (into > surfaces->resting_speed)
        tell_impact(surfaces, move, wall->place, move->velocity,
                    move->seconds * (1 - wall->fraction));
}

// It keeps its speed over the level, so gravity neither hurries it downhill nor holds it back.
static void run_along(const Surfaces *surfaces, Move *move) {
    DioVec3 up = surfaces->up;
    Touch touch = {.place = move->from};
    bool touches = find_touch(surfaces, move->from, move->to, &touch);
    if (touches && vec3_dot(touch.normal, up) < LEAST_UP) {
        turn_back(surfaces, move, &touch);
        return;
    }
    bool was_standing = is_standing(surfaces, move);
    if (!touches && !was_standing) return;
    if (!was_standing)
        tell_impact(surfaces, move, touch.place, move->velocity,
                    move->seconds * (1 - touch.fraction));
    DioVec3 way = without(vec3_sub(move->to, touch.place), up), level = vec3_add(touch.place, way);
    float reach = STEEPEST_RUN * vec3_length(way) + 4 * skin_at(surfaces, level);
    Touch floor;
    if (!find_touch(surfaces, along(level, up, reach), along(level, up, -reach), &floor) ||
        vec3_dot(floor.normal, up) < LEAST_UP) {
        if (touches) move->to = touch.place;
        if (touches) move->velocity = without(move->velocity, up);
        return;
    }
    // The skin is put straight above, or it would carry the particle downhill.
    float slope = vec3_dot(floor.normal, up);
    move->to = along(level, up, vec3_dot(vec3_sub(floor.place, level), floor.normal) / slope);
    move->velocity = along(move->velocity, up, -vec3_dot(move->velocity, floor.normal) / slope);
}

static float pace_of(const Step *step, const Particles *particles, uint32_t index) {
    if (!step->motion.pace) return 1;
    uint32_t born_at = particles->origins[index].born_at;
    return dio_curve_sample(&step->options->speed_over_life,
                            ticks_between(born_at, step->motion.now) /
                                ticks_between(born_at, particles->dies_at[index]));
}

void step_collide(const Step *step, const Particles *particles, uint32_t begin, uint32_t end,
                  const Spans *spans) {
    const DioEmitterOptions *options = step->options;
    if (options->collision == DIO_COLLIDE_NONE ||
        (options->collision == DIO_COLLIDE_GROUND && !step->surroundings->ground.cast))
        return;
    Surfaces surfaces = surfaces_of(step);
    void (*meet)(const Surfaces *, Move *) = options->contact == DIO_CONTACT_RUN   ? run_along
                                             : options->contact == DIO_CONTACT_DIE ? die_at_touch
                                                                                   : bounce;
    bool skips_clear_ones = surfaces.is_plane && meet != run_along;
    for (uint32_t i = begin; i < end; i++) {
        DioVec3 to = stream_get(particles->position, i);
        if (skips_clear_ones && vec3_dot(to, surfaces.normal) >= surfaces.height) continue;
        if ((int32_t)(particles->dies_at[i] - step->motion.now) <= 0) continue;
        Move move = {.from = stream_get(particles->previous, i),
                     .to = to,
                     .velocity = stream_get(particles->velocity, i),
                     .seconds = spans ? spans->seconds[i] : step->motion.seconds,
                     .pace = pace_of(step, particles, i),
                     .seed = particles->origins[i].seed};
        meet(&surfaces, &move);
        stream_set(particles->position, i, move.to);
        stream_set(particles->velocity, i, move.velocity);
        if (move.dies) particles->dies_at[i] = step->motion.now;
    }
}
