#include "scene/bodies3d_move.h"

#include "collision/slide3d.h"
#include "scene/bodies3d_contacts.h"

typedef struct Mover {
    Scene *scene;
    Body3d *body;
    uint32_t carrier; // the floor, while it carries the body
    bool drop_through;
} Mover;

// What hangs from a character, as a shield may, goes with it and never blocks it.
static bool leaves_out(uint32_t index, const void *user) {
    const Mover *mover = user;
    const Body3d *other = &mover->scene->bodies_3d->all.items[index];
    return index == mover->carrier || (mover->drop_through && other->rules.one_way) ||
           tree_is_within(&mover->scene->tree, other->slot, mover->body->slot);
}

typedef struct Leg {
    const Mover *mover;
    Capsule3d capsule;
    Vec3d way;
} Leg;

static void pass_collider(uint32_t index, void *user) {
    const Leg *leg = user;
    const Bodies3d *bodies = leg->mover->scene->bodies_3d;
    const Body3d *body = leg->mover->body;
    Hit3d hit;
    if ((bodies->space.colliders.items[index].is_sensor ||
         body3d_collider(bodies, body)->is_sensor) &&
        bodies3d_would_meet(body, &bodies->all.items[index]) &&
        query3d_sweep_one(&bodies->space, index, &leg->capsule, leg->way, &hit)) {
        bodies3d_note_passing(leg->mover->scene, body, &hit);
    }
}

static void note_contacts(const Mover *mover, const Slide3d *slide) {
    const Bodies3d *bodies = mover->scene->bodies_3d;
    if (bodies->listener_count == 0) return;
    Vec3d from = VEC3D_ZERO;
    for (uint32_t i = 0; i < slide->leg_count; from = slide->path[i++]) {
        Leg leg = {mover, capsule3d_moved(&slide->capsule, from), vec3d_sub(slide->path[i], from)};
        if (vec3d_is_zero(leg.way)) continue;
        leg.capsule.radius = greater(leg.capsule.radius - slide->skin, 0);
        double limit = 1;
        Probe3d probe = probe3d_of_capsule(&leg.capsule, leg.way, &limit);
        broad3d_search(&bodies->space.broad, &probe, pass_collider, &leg);
    }
    if (slide->on_floor) bodies3d_note_passing(mover->scene, mover->body, &slide->floor);
    if (slide->on_wall) bodies3d_note_passing(mover->scene, mover->body, &slide->wall);
    if (slide->on_ceiling) bodies3d_note_passing(mover->scene, mover->body, &slide->ceiling);
}

// Takes it along with the floor that it stood on, unless it has been put elsewhere since.
static bool ride(Mover *mover, Slide3d *slide, Hit3d *floor, Vec3d *carried) {
    const Bodies3d *bodies = mover->scene->bodies_3d;
    const Footing3d *footing = &mover->body->footing;
    const Body3d *found = body3d_find(bodies, footing->floor);
    if (!found || !body3d_collider(bodies, found)->leaf ||
        !filter3d_takes(&slide->filter, &bodies->space, footing->floor.index) ||
        !vec3_equal(footing->position, mover->scene->tree.locals[mover->body->slot].position)) {
        return false;
    }
    const Matrix3d *matrix = &body3d_collider(bodies, found)->matrix;
    *floor = (Hit3d){footing->floor.index, -1, 0, matrix3d_point(matrix, footing->contact),
                     slide->filter.up};
    Vec3d foot = vec3d_add(body3d_collider(bodies, mover->body)->matrix.origin, footing->to_foot);
    Vec3d way = vec3d_sub(matrix3d_point(matrix, footing->foot), foot);
    if (vec3d_largest(way) < slide->skin * 1e-4) return true;
    mover->carrier = footing->floor.index;
    slide3d_carry(slide, way);
    mover->carrier = NO_INDEX;
    *carried = way;
    return true;
}

static void shift_node(Scene *scene, Body3d *body, Vec3d shift) {
    Affine parent = bodies_parent_space(scene, body->slot);
    Matrix3d matrix = matrix3d_of(&parent), inverse;
    if (!matrix3d_invert(&matrix, &inverse)) return;
    DioVec3 old = scene->tree.locals[body->slot].position;
    DioVec3 position = vec3d_rounded(vec3d_add(vec3d_of(old), matrix3d_vector(&inverse, shift)));
    if (vec3_equal(position, old) || !vec3_is_finite(position)) return;
    tree_set_position(&scene->tree, body->slot, position);
    body3d_place(scene, body);
}

static void keep_footing(const Scene *scene, Body3d *body, Slide3d *slide) {
    const Bodies3d *bodies = scene->bodies_3d;
    body->footing = (Footing3d){0};
    if (!slide->on_floor) return;
    // From where rounding has left it, or that would seem to be the floor's doing.
    slide->capsule = body3d_collider(bodies, body)->capsule;
    slide->shift = VEC3D_ZERO;
    const Matrix3d *inverse = &bodies->space.colliders.items[slide->floor.collider].inverse;
    Vec3d foot = slide3d_foot(slide);
    body->footing =
        (Footing3d){body3d_ref(bodies, &bodies->all.items[slide->floor.collider]),
                    matrix3d_point(inverse, foot), matrix3d_point(inverse, slide->floor.point),
                    vec3d_sub(foot, body3d_collider(bodies, body)->matrix.origin),
                    scene->tree.locals[body->slot].position};
}

// A box is swept as the largest sphere inside it.
static Capsule3d swept_shape(const Collider3d *collider) {
    if (collider->form.kind == FORM_ROUND) return collider->capsule;
    const Matrix3d *m = &collider->matrix;
    DioVec3 half = bounds_half_size(collider->form.box);
    Vec3d center = matrix3d_point(m, vec3d_of(bounds_center(collider->form.box)));
    return (Capsule3d){center, center,
                       lesser(half.x * vec3d_length(m->x),
                              lesser(half.y * vec3d_length(m->y), half.z * vec3d_length(m->z)))};
}

DioMove3d bodies3d_move(Scene *scene, Body3d *body, DioVec3 velocity, float seconds,
                        const DioMoveOptions3d *options) {
    const Bodies3d *bodies = scene->bodies_3d;
    const Collider3d *collider = body3d_collider(bodies, body);
    if (!collider->leaf) {
        shift_node(scene, body, vec3d_scale(vec3d_of(velocity), seconds));
        return (DioMove3d){.velocity = velocity};
    }
    Mover mover = {scene, body, NO_INDEX, options->drop_through};
    Vec3d up = vec3d_unit((Vec3d){options->up.x, options->up.y, options->up.z}, VEC3D_ZERO);
    Slide3d slide = {.space = &bodies->space,
                     .filter = {body->rules.mask, !collider->is_sensor, false, leaves_out, &mover,
                                up, cos(options->max_slope + 1e-4)},
                     .capsule = swept_shape(collider),
                     .skin = space3d_skin(collider),
                     .step_height = options->step_height,
                     .top_down = options->top_down,
                     .velocity = vec3d_of(velocity)};
    Hit3d floor;
    Vec3d carried = VEC3D_ZERO;
    bool stood = ride(&mover, &slide, &floor, &carried);
    slide3d_move(&slide, seconds, stood ? &floor : NULL);
    if (collider->form.kind != FORM_MESHES) note_contacts(&mover, &slide);
    shift_node(scene, body, slide.shift);
    keep_footing(scene, body, &slide);

    DioMove3d move = {.velocity = vec3d_rounded(slide.velocity),
                      .on_floor = slide.on_floor,
                      .on_wall = slide.on_wall,
                      .on_ceiling = slide.on_ceiling,
                      .stuck = slide.stuck};
    if (slide.on_floor) move.floor = bodies3d_hit(scene, &slide.floor);
    if (slide.on_wall) move.wall = bodies3d_hit(scene, &slide.wall);
    if (slide.on_ceiling) move.ceiling = bodies3d_hit(scene, &slide.ceiling);
    if (seconds > 0) move.floor_velocity = vec3d_rounded(vec3d_scale(carried, 1.0 / seconds));
    return move;
}
