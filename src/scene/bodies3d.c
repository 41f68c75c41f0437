#include "scene/bodies3d.h"

#include "scene/solid_meshes.h"

#include <stdlib.h>

static void mark_changed(Bodies3d *bodies, Body3d *body) {
    if (!body->changed)
        bodies->changed.items[bodies->changed.count++] = body3d_ref(bodies, body).index;
    body->changed = true;
}

void body3d_place(Scene *scene, Body3d *body) {
    Bodies3d *bodies = scene->bodies_3d;
    Affine world = tree_world_now(&scene->tree, body->slot);
    Matrix3d matrix = matrix3d_of(&world);
    space3d_place(&bodies->space, body3d_ref(bodies, body).index, &matrix);
    mark_changed(bodies, body);
}

void bodies3d_follow_moves(Scene *scene) {
    const NodeTree *tree = &scene->tree;
    for (uint32_t i = 0; i < tree->watched_move_count; i++) {
        uint32_t root = tree->watched_moves[i];
        if (!handle_slot_is_live(&tree->handles, root)) continue;
        for (uint32_t slot = root; slot != NO_INDEX;) {
            Body3d *body = body3d_at(scene, slot);
            if (body) body3d_place(scene, body);
            slot = tree->flags[slot] & NODE_WATCHED ? tree_next(tree, slot, root)
                                                    : tree_after_subtree(tree, slot, root);
        }
    }
}

bool bodies3d_refresh(Scene *scene) {
    if (!scene->bodies_3d) scene->bodies_3d = calloc(1, sizeof *scene->bodies_3d);
    if (!scene->bodies_3d) return false;
    // The list of moves is shared with the 2D bodies, which pass it on.
    if (!scene->bodies) {
        bodies3d_follow_moves(scene);
        tree_clear_watched_moves(&scene->tree);
    }
    return (!scene->bodies || bodies_refresh(scene)) && solid_meshes_follow_sets(scene);
}

static Body3d *add_body(Scene *scene, uint32_t slot) {
    Bodies3d *bodies = scene->bodies_3d;
    if (bodies->unused.count == 0) {
        size_t total = (size_t)bodies->all.count + 1;
        if (!ARRAY_RESERVE(bodies->unused, total) ||
            !ARRAY_RESERVE(bodies->changed, total - bodies->changed.count) ||
            !ARRAY_RESERVE(bodies->all, 1) || !space3d_add(&bodies->space)) {
            return NULL;
        }
        bodies->unused.items[bodies->unused.count++] = bodies->all.count;
        bodies->all.items[bodies->all.count++] = (Body3d){0};
    }
    uint32_t index = bodies->unused.items[--bodies->unused.count];
    Body3d *body = &bodies->all.items[index];
    if (++bodies->last_serial == 0) bodies->last_serial = 1;
    *body = (Body3d){.slot = slot, .serial = bodies->last_serial, .changed = body->changed};
    scene->details.items[slot].body_3d = index;
    tree_watch(&scene->tree, slot);
    return body;
}

static void drop_form(Bodies3d *bodies, Body3d *body) {
    mesh_group_release(&body3d_collider(bodies, body)->form.meshes);
    if (!body->is_set) return;
    uint32_t place = bodies->sets.count - 1;
    while (bodies->sets.items[place] != body3d_ref(bodies, body).index) place--;
    bodies->sets.items[place] = bodies->sets.items[--bodies->sets.count];
    body->is_set = false;
}

bool bodies3d_attach(Scene *scene, uint32_t slot, Form3d form, BodyRules rules) {
    Bodies3d *bodies = scene->bodies_3d;
    bool is_new = scene->details.items[slot].body_3d == NO_INDEX;
    Body3d *body = is_new ? add_body(scene, slot) : body3d_at(scene, slot);
    if (!body) {
        mesh_group_release(&form.meshes);
        return false;
    }
    drop_form(bodies, body);
    body3d_collider(bodies, body)->form = form;
    body3d_set_rules(bodies, body, rules);
    body3d_place(scene, body);
    return true;
}

void body3d_set_rules(Bodies3d *bodies, Body3d *body, BodyRules rules) {
    Collider3d *collider = body3d_collider(bodies, body);
    if (collider->form.kind == FORM_MESHES) { // two meshes are never tested against each other
        if (rules.type == DIO_BODY_MOVING) rules.type = DIO_BODY_STATIC;
        if (rules.type == DIO_BODY_MOVING_SENSOR) rules.type = DIO_BODY_SENSOR;
    }
    collider->layers = rules.layers;
    collider->is_sensor = rules.type == DIO_BODY_SENSOR || rules.type == DIO_BODY_MOVING_SENSOR;
    collider->one_way = rules.one_way;
    body->rules = rules;
    mark_changed(bodies, body);
}

void body3d_set_callback(Bodies3d *bodies, Body3d *body, DioContactCallback3d callback,
                         void *user) {
    if (body->callback) bodies->listener_count--;
    if (callback) bodies->listener_count++;
    body->callback = callback;
    body->user = user;
    mark_changed(bodies, body);
}

DioHit3d bodies3d_hit(const Scene *scene, const Hit3d *hit) {
    const Body3d *body = &scene->bodies_3d->all.items[hit->collider];
    return (DioHit3d){.node = tree_node(&scene->tree, body->slot),
                      .layers = body->rules.layers,
                      .instance = hit->instance,
                      .point = vec3d_rounded(hit->point),
                      .normal = vec3d_rounded(hit->normal)};
}

void bodies3d_lose_node(Scene *scene, uint32_t slot) {
    Bodies3d *bodies = scene->bodies_3d;
    Body3d *body = body3d_at(scene, slot);
    uint32_t index = body3d_ref(bodies, body).index;
    space3d_take_out(&bodies->space, index);
    drop_form(bodies, body);
    body3d_set_callback(bodies, body, NULL, NULL);
    *body = (Body3d){.changed = true};
    bodies->unused.items[bodies->unused.count++] = index;
    scene->details.items[slot].body_3d = NO_INDEX;
}

void bodies3d_release(Scene *scene) {
    Bodies3d *bodies = scene->bodies_3d;
    if (!bodies) return;
    if (body3d_at(scene, WORLD_SLOT)) bodies3d_lose_node(scene, WORLD_SLOT);
    space3d_release(&bodies->space);
    void *arrays[] = {bodies->all.items, bodies->unused.items, bodies->changed.items,
                      bodies->sets.items};
    contact_book_release(&bodies->contacts);
    for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
    free(bodies);
    scene->bodies_3d = NULL;
}
