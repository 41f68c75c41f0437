#include "scene/bodies_move.h"

#include "collision/slide2d.h"
#include "scene/bodies_contacts.h"
#include "scene/bodies_query.h"
#include "scene/lifetime.h"

typedef struct Walker {
    Scene *scene;
    const Body *body;
    Box2d box; // that is being gathered for
    Vec2d motion;
} Walker;

// What hangs under a node moves with it, and so is never in its way.
static bool take_shape(const Body *other, Source2d source, Placed2d placed, void *user) {
    const Walker *walker = user;
    const Body *body = walker->body;
    Bodies *bodies = walker->scene->bodies;
    bool blocks =
        !body_is_sensor(body) && !body_is_sensor(other) && (body->rules.mask & source.layers);
    if (!(blocks || bodies_would_meet(body, other, source.layers)) ||
        tree_is_within(&walker->scene->tree, other->slot, body->slot)) {
        return true;
    }
    Vec2d shift = bodies->step - other->placed_in_step <= 1 ? other->shift : VEC2D_ZERO;
    for (uint32_t i = 0; placed2d_find_piece(placed, walker->box, walker->motion, &i); i++) {
        Convex2d piece;
        shape2d_place(placed.shape, i, placed.matrix, &piece);
        bool one_way = other->rules.one_way || placed.shape->pieces[i].one_way;
        course2d_add(&bodies->course, &piece, source,
                     !blocks   ? PASSAGE_OPEN
                     : one_way ? PASSAGE_ONE_WAY
                               : PASSAGE_SOLID,
                     shift);
    }
    return !bodies->course.out_of_memory;
}

static void gather(void *context, Box2d box, Vec2d motion) {
    Walker *walker = context;
    walker->box = box;
    walker->motion = motion;
    GridKind kind = body_kind(walker->body);
    if (!body_is_sensor(walker->body)) kind.seeks |= walker->body->rules.mask;
    bodies_visit(walker->scene, box, motion, kind, take_shape, walker);
}

static void touch(void *context, const Hit2d *hit) {
    const Walker *walker = context;
    bodies_note_passing(walker->scene, walker->body, hit);
}

static Vec2d position_of(const Scene *scene, const Body *body) {
    DioVec3 position = scene->tree.locals[body->slot].position;
    return (Vec2d){position.x, position.y};
}

// Returns how far the floor has moved.
static Vec2d recall_floor(const Bodies *bodies, const Footing *footing, Vec2d by_parent,
                          Stride2d *stride) {
    const Body *floor = body_find(bodies, footing->floor);
    if (!floor || stride->top_down || !grid2d_has(&bodies->grid, footing->floor.index))
        return VEC2D_ZERO;
    stride->floor_body = footing->floor.index;
    stride->floor_moved = floor->placings != footing->floor_placings;
    if (!stride->floor_moved) return VEC2D_ZERO;
    Vec2d moved = vec2d_sub(matrix2d_point(&floor->matrix, footing->on_floor), footing->in_world);
    stride->carry = vec2d_sub(moved, by_parent);
    return moved;
}

// Not a character that this one blocks: that went round it, and not in a straight line.
static bool may_have_pushed(const Scene *scene, const Body *other, const Body *body) {
    uint64_t since = body->footing.move;
    return other->made_after < since && other->placed_after >= since &&
           scene->bodies->step - other->placed_in_step <= 1 && !body_is_sensor(other) &&
           vec2d_largest(other->shift) <= LONGEST_PUSH &&
           !(other->footing.move && (other->rules.mask & body->rules.layers)) &&
           (body->rules.mask & body_kind(other).is) && lifetime_is_alive(scene, other->slot) &&
           !tree_is_within(&scene->tree, other->slot, body->slot);
}

// The solids that have crossed the body's box since its last move.
static uint32_t find_pushers(const Scene *scene, const Body *body, Vec2d by_parent,
                             uint32_t floor_body, Pusher2d pushers[MOST_PUSHERS]) {
    Bodies *bodies = scene->bodies;
    double longest = double_max(bodies->longest_push[0], bodies->longest_push[1]);
    if (longest == 0 || body_is_sensor(body) || vec2d_largest(by_parent) > LONGEST_PUSH) return 0;
    Box2d box = bodies->course.box;
    uint32_t near = bodies_rank_near(bodies, box2d_grow(box, longest + vec2d_largest(by_parent)),
                                     VEC2D_ZERO, (GridKind){.seeks = body->rules.mask});
    uint32_t count = 0;
    for (uint32_t i = 0; i < near && count < MOST_PUSHERS; i++) {
        uint32_t index = bodies->ranked.items[i].value;
        const Body *other = &bodies->all.items[index];
        Vec2d shift = vec2d_sub(other->shift, by_parent);
        if (index != floor_body && may_have_pushed(scene, other, body) &&
            box2d_sweep_meets(box, shift, bodies->grid.items[index].box)) {
            pushers[count++] = (Pusher2d){index, shift};
        }
    }
    return count;
}

// Returns how far the floor has moved. A body that the game has put somewhere else starts afresh.
static Vec2d recall_footing(const Scene *scene, const Body *body, const Matrix2d *parent,
                            Stride2d *stride, Pusher2d pushers[MOST_PUSHERS]) {
    const Footing *footing = &body->footing;
    Vec2d put = matrix2d_vector(parent, vec2d_sub(position_of(scene, body), footing->position));
    if (vec2d_largest(put) > vec2d_largest(box2d_size(scene->bodies->course.box)))
        return VEC2D_ZERO;
    Vec2d by_parent = vec2d_sub(vec2d_sub(body->matrix.origin, footing->origin), put);
    Vec2d floor_move = recall_floor(scene->bodies, footing, by_parent, stride);
    stride->was_stuck = footing->stuck;
    stride->pushers = pushers;
    stride->pusher_count = find_pushers(scene, body, by_parent, stride->floor_body, pushers);
    return floor_move;
}

static void remember_footing(const Scene *scene, Body *body, const Slide2d *slide, Vec2d origin) {
    Footing *footing = &body->footing;
    *footing = (Footing){.move = ++scene->bodies->moves,
                         .stuck = slide->stuck,
                         .position = position_of(scene, body),
                         .origin = origin};
    if (!slide->on_floor) return;
    const Body *floor = &scene->bodies->all.items[slide->floor.source.body];
    Matrix2d to_floor = matrix2d_inverse(&floor->matrix);
    footing->floor = body_ref(scene->bodies, floor);
    footing->floor_placings = floor->placings;
    footing->on_floor = matrix2d_point(&to_floor, slide->floor.point);
    footing->in_world = slide->floor.point;
}

// Returns the offset that it comes to in floats.
static Vec2d shift_node(Scene *scene, const Body *body, const Matrix2d *parent, Vec2d offset) {
    Matrix2d to_parent = matrix2d_inverse(parent);
    Vec2d from = position_of(scene, body);
    DioVec2 to = vec2d_narrow(vec2d_add(from, matrix2d_vector(&to_parent, offset)));
    Vec2d step = vec2d_sub(vec2d_of(to), from);
    if (!vec2d_is_zero(step)) {
        float z = scene->tree.locals[body->slot].position.z;
        tree_set_position(&scene->tree, body->slot, (DioVec3){to.x, to.y, z});
    }
    return matrix2d_vector(parent, step);
}

static DioHit2d hit_if(const Scene *scene, bool met, const Hit2d *hit) {
    return met ? bodies_hit(scene, hit->source, hit->point, hit->normal) : (DioHit2d){0};
}

bool bodies_move(Scene *scene, Body *body, DioVec2 velocity, float seconds,
                 const DioMoveOptions2d *options, DioMove2d *result) {
    Bodies *bodies = scene->bodies;
    Affine parent_space = bodies_parent_space(scene, body->slot);
    Matrix2d parent = matrix2d_of(&parent_space);
    uint32_t index = body_ref(bodies, body).index;
    if (!grid2d_has(&bodies->grid, index) || matrix2d_flattens(&parent)) {
        *result = (DioMove2d){.velocity = velocity};
        return true;
    }
    // The position is rounded both in its parent's space and in the world.
    double reach = double_max(box2d_reach(bodies->grid.items[index].box),
                              vec2d_largest(matrix2d_vector(&parent, position_of(scene, body))));
    Walker walker = {.scene = scene, .body = body};
    course2d_begin(&bodies->course, body->shape, &body->matrix, plane_slop(reach),
                   (Surroundings2d){gather, touch, &walker});
    Stride2d stride = {.velocity = vec2d_of(velocity),
                       .seconds = seconds,
                       .top_down = options->top_down || body_is_sensor(body),
                       .up = vec2d_unit((Vec2d){options->up_x, options->up_y}, (Vec2d){0, -1}),
                       .max_slope = options->max_slope,
                       .step_height = options->step_height,
                       .drop_through = options->drop_through,
                       .floor_body = NO_INDEX};
    Pusher2d pushers[MOST_PUSHERS];
    Vec2d floor_move = recall_footing(scene, body, &parent, &stride, pushers);
    Slide2d slide = slide2d(&bodies->course, &stride);
    if (bodies->course.out_of_memory) return false;

    Vec2d offset = shift_node(scene, body, &parent, slide.offset);
    remember_footing(scene, body, &slide, vec2d_add(body->matrix.origin, offset));
    *result = (DioMove2d){
        .velocity = vec2d_narrow(slide.velocity),
        .on_floor = slide.on_floor,
        .on_wall = slide.on_wall,
        .on_ceiling = slide.on_ceiling,
        .stuck = slide.stuck,
        .floor = hit_if(scene, slide.on_floor, &slide.floor),
        .wall = hit_if(scene, slide.on_wall, &slide.wall),
        .ceiling = hit_if(scene, slide.on_ceiling, &slide.ceiling),
        .floor_velocity = vec2d_narrow(vec2d_scale(floor_move, seconds > 0 ? 1.0 / seconds : 0))};
    return true;
}
