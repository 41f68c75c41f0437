#include "scene/bodies.h"

#include "scene/bodies3d.h"
#include "scene/map_solids.h"

#include <stdlib.h>

static void mark_changed(Bodies *bodies, Body *body) {
    if (!body->changed)
        bodies->changed.items[bodies->changed.count++] = body_ref(bodies, body).index;
    body->changed = true;
}

// One that has been scaled to nothing, or sent beyond the plane, is nowhere.
static void file_body(Bodies *bodies, Body *body) {
    uint32_t index = body_ref(bodies, body).index;
    Box2d own = body->shape ? body->shape_box : solid_layer_box(body->tiles);
    Box2d box = matrix2d_box(&body->matrix, own);
    if (own.min.x <= own.max.x && !matrix2d_flattens(&body->matrix) &&
        box2d_contains(box2d_grow(box2d_at(VEC2D_ZERO), PLANE_EXTENT), box)) {
        grid2d_put(&bodies->grid, index, box, body_kind(body));
    } else {
        grid2d_remove(&bodies->grid, index);
    }
    mark_changed(bodies, body);
}

static void change_kind(Bodies *bodies, Body *body) {
    uint32_t index = body_ref(bodies, body).index;
    if (grid2d_has(&bodies->grid, index))
        grid2d_put(&bodies->grid, index, bodies->grid.items[index].box, body_kind(body));
    mark_changed(bodies, body);
}

static uint32_t parent_that_counts(const NodeTree *tree, uint32_t slot) {
    return tree->flags[slot] & NODE_FLOATING ? NO_INDEX : tree->links[slot].parent;
}

Affine bodies_parent_space(const Scene *scene, uint32_t slot) {
    return tree_world_now(&scene->tree, parent_that_counts(&scene->tree, slot));
}

// Bodies that move together mostly have one parent.
typedef struct ParentSpace {
    uint32_t slot;
    Affine world;
} ParentSpace;

static Matrix2d matrix_of(const NodeTree *tree, uint32_t slot, ParentSpace *parent) {
    uint32_t above = parent_that_counts(tree, slot);
    if (above != parent->slot) *parent = (ParentSpace){above, tree_world_now(tree, above)};
    Affine local = affine_from_transform(&tree->locals[slot]);
    Affine world = affine_multiply(&parent->world, &local);
    return matrix2d_of(&world);
}

static bool same(Vec2d a, Vec2d b) { return a.x == b.x && a.y == b.y; }

static void place(Bodies *bodies, Body *body, const Matrix2d *matrix) {
    const Matrix2d *old = &body->matrix;
    if (same(matrix->origin, old->origin) && same(matrix->x, old->x) && same(matrix->y, old->y))
        return;
    bool goes_on = body->placed_in_step == bodies->step && body->placed_after == bodies->moves;
    body->shift =
        vec2d_add(goes_on ? body->shift : VEC2D_ZERO, vec2d_sub(matrix->origin, old->origin));
    double length = vec2d_largest(body->shift);
    if (length > bodies->longest_push[0] && length <= LONGEST_PUSH && !body_is_sensor(body))
        bodies->longest_push[0] = length;
    body->placed_after = bodies->moves;
    body->matrix = *matrix;
    body->placings++;
    body->placed_in_step = bodies->step;
    file_body(bodies, body);
}

static void place_moved(Scene *scene) {
    NodeTree *tree = &scene->tree;
    ParentSpace parent = {NO_INDEX, AFFINE_IDENTITY};
    for (uint32_t i = 0; i < tree->watched_move_count; i++) {
        uint32_t root = tree->watched_moves[i];
        if (!handle_slot_is_live(&tree->handles, root)) continue;
        for (uint32_t slot = root; slot != NO_INDEX;) {
            Body *body = body_at(scene, slot);
            if (body) {
                Matrix2d matrix = matrix_of(tree, slot, &parent);
                place(scene->bodies, body, &matrix);
            }
            slot = tree->flags[slot] & NODE_WATCHED ? tree_next(tree, slot, root)
                                                    : tree_after_subtree(tree, slot, root);
        }
    }
    if (scene->bodies_3d) bodies3d_follow_moves(scene);
    tree_clear_watched_moves(tree);
}

bool bodies_refresh(Scene *scene) {
    if (!scene->bodies) scene->bodies = calloc(1, sizeof *scene->bodies);
    Bodies *bodies = scene->bodies;
    if (!bodies) return false;
    if (scene->tree.watched_move_count > 0) place_moved(scene);
    for (uint32_t i = 0; i < bodies->tile_layers.count; i++) {
        Body *body = &bodies->all.items[bodies->tile_layers.items[i]];
        if (solid_layer_take_change(body->tiles)) file_body(bodies, body);
    }
    return map_solids_adopt(scene);
}

#define MAKE_ROOM(array, total)                                                                    \
    ((total) <= (array).capacity ||                                                                \
     array_grow(&(array).items, &(array).capacity, total, sizeof *(array).items))

static Body *add_body(Scene *scene, uint32_t slot) {
    Bodies *bodies = scene->bodies;
    if (bodies->unused.count == 0) {
        size_t total = (size_t)bodies->all.count + 1;
        if (!MAKE_ROOM(bodies->unused, total) || !MAKE_ROOM(bodies->changed, total) ||
            !MAKE_ROOM(bodies->listeners, total) || !MAKE_ROOM(bodies->near, total + 1) ||
            !MAKE_ROOM(bodies->ranked, 2 * total) ||
            !grid2d_reserve(&bodies->grid, (uint32_t)total) ||
            !ARRAY_PUSH(bodies->all, (Body){0})) {
            return NULL;
        }
        bodies->unused.items[bodies->unused.count++] = bodies->all.count - 1;
    }
    uint32_t index = bodies->unused.items[--bodies->unused.count];
    Body *body = &bodies->all.items[index];
    if (++bodies->last_serial == 0) bodies->last_serial = 1;
    ParentSpace parent = {NO_INDEX, AFFINE_IDENTITY};
    *body = (Body){.slot = slot,
                   .serial = bodies->last_serial,
                   .changed = body->changed,
                   .listener_place = NO_INDEX,
                   .made_after = bodies->moves,
                   .matrix = matrix_of(&scene->tree, slot, &parent)};
    scene->details.items[slot].body = index;
    tree_watch(&scene->tree, slot);
    return body;
}

static void drop_form(Bodies *bodies, Body *body) {
    if (body->tiles) {
        uint32_t place = bodies->tile_layers.count - 1;
        while (bodies->tile_layers.items[place] != body_ref(bodies, body).index) place--;
        bodies->tile_layers.items[place] = bodies->tile_layers.items[--bodies->tile_layers.count];
    }
    solid_layer_destroy(body->tiles);
    free(body->shape);
}

bool bodies_attach(Scene *scene, uint32_t slot, Shape2d *shape, SolidLayer *tiles,
                   BodyRules rules) {
    Bodies *bodies = scene->bodies;
    bool ready = shape || (tiles && ARRAY_RESERVE(bodies->tile_layers, 1));
    bool is_new = scene->details.items[slot].body == NO_INDEX;
    Body *body = !ready ? NULL : is_new ? add_body(scene, slot) : body_at(scene, slot);
    if (!body) {
        solid_layer_destroy(tiles);
        free(shape);
        return false;
    }
    drop_form(bodies, body);
    if (tiles)
        bodies->tile_layers.items[bodies->tile_layers.count++] = body_ref(bodies, body).index;
    body->shape = shape;
    if (shape) body->shape_box = shape->box;
    body->tiles = tiles;
    body->has_form_of_map = tiles != NULL;
    body->rules = rules;
    file_body(bodies, body);
    return true;
}

void body_set_rules(Bodies *bodies, Body *body, BodyRules rules) {
    body->rules = rules;
    change_kind(bodies, body);
}

void body_set_callback(Bodies *bodies, Body *body, DioContactCallback2d callback, void *user) {
    if (callback && !body->callback) {
        body->listener_place = bodies->listeners.count++;
        bodies->listeners.items[body->listener_place] = body_ref(bodies, body).index;
    } else if (!callback && body->callback) {
        uint32_t last = bodies->listeners.items[--bodies->listeners.count];
        bodies->listeners.items[body->listener_place] = last;
        bodies->all.items[last].listener_place = body->listener_place;
        body->listener_place = NO_INDEX;
    }
    body->callback = callback;
    body->user = user;
    change_kind(bodies, body);
}

void bodies_lose_node(Scene *scene, uint32_t slot) {
    Bodies *bodies = scene->bodies;
    Body *body = body_at(scene, slot);
    uint32_t index = body_ref(bodies, body).index;
    grid2d_remove(&bodies->grid, index);
    body_set_callback(bodies, body, NULL, NULL);
    drop_form(bodies, body);
    *body = (Body){.changed = true};
    bodies->unused.items[bodies->unused.count++] = index;
    scene->details.items[slot].body = NO_INDEX;
}

void bodies_release(Scene *scene) {
    Bodies *bodies = scene->bodies;
    if (!bodies) return;
    if (body_at(scene, WORLD_SLOT)) bodies_lose_node(scene, WORLD_SLOT);
    grid2d_release(&bodies->grid);
    course2d_release(&bodies->course);
    void *arrays[] = {bodies->all.items,        bodies->unused.items, bodies->changed.items,
                      bodies->listeners.items,  bodies->near.items,   bodies->ranked.items,
                      bodies->tile_layers.items};
    contact_book_release(&bodies->contacts);
    for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
    free(bodies);
    scene->bodies = NULL;
}
