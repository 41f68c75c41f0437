#include "scene/bodies_contacts.h"

#include "scene/bodies_query.h"

static void note(Scene *scene, const Body *listener, Source2d other, Vec2d point, Vec2d normal,
                 bool lasting) {
    Bodies *bodies = scene->bodies;
    if (!listener->callback || !(listener->rules.mask & other.layers)) return;
    Contact contact = {.listener = body_ref(bodies, listener),
                       .other = body_ref(bodies, &bodies->all.items[other.body]),
                       .hit.in_2d = bodies_hit(scene, other, point, normal),
                       .touching = true,
                       .lasting = lasting};
    contact.cell = contact.hit.in_2d.cell;
    contact_book_note(&bodies->contacts, &contact);
}

static void note_both(Scene *scene, const Body *body, const Hit2d *hit, bool lasting) {
    Source2d own = hit->source;
    own.body = body_ref(scene->bodies, body).index;
    own.layers = body->rules.layers;
    note(scene, body, hit->source, hit->point, hit->normal, lasting);
    note(scene, &scene->bodies->all.items[hit->source.body], own, hit->point,
         vec2d_scale(hit->normal, -1), lasting);
}

void bodies_note_passing(Scene *scene, const Body *body, const Hit2d *hit) {
    const Body *other = &scene->bodies->all.items[hit->source.body];
    if (bodies_would_meet(body, other, hit->source.layers)) note_both(scene, body, hit, false);
}

typedef struct Pairing {
    Scene *scene;
    const Body *body; // which has a shape
    double slop;
} Pairing;

static bool test_pair(const Body *other, Source2d source, Placed2d placed, void *user) {
    const Pairing *pairing = user;
    const Body *body = pairing->body;
    if (!bodies_would_meet(body, other, source.layers)) return true;
    Gap2d gap = placed2d_gap((Placed2d){body->shape, &body->matrix}, placed, pairing->slop);
    bool senses = body_is_sensor(body) || body_is_sensor(other);
    if (gap.distance <= (senses ? -pairing->slop : pairing->slop)) {
        note_both(pairing->scene, body, &(Hit2d){source, 0, gap.normal, gap.point}, true);
    }
    return true;
}

static void test_bodies(Scene *scene, uint32_t a, uint32_t b) {
    const Bodies *bodies = scene->bodies;
    const Body *all = bodies->all.items;
    if (!all[a].changed && !all[b].changed) return;
    // The same way round whichever found the other, and tiles second.
    bool swaps = all[a].tiles || (!all[b].tiles && all[b].serial < all[a].serial);
    uint32_t first = swaps ? b : a, second = swaps ? a : b;
    uint32_t layers = all[second].tiles ? UINT32_MAX : all[second].rules.layers;
    if (all[first].tiles || !bodies_would_meet(&all[first], &all[second], layers)) return;
    Box2d box = bodies->grid.items[first].box;
    Pairing pairing = {scene, &all[first], plane_slop_between(box, bodies->grid.items[second].box)};
    body_visit(bodies, &all[second], box2d_grow(box, pairing.slop), VEC2D_ZERO, test_pair,
               &pairing);
}

enum {
    CACHE_LINE = 64,
    BOX_SHAPE_BYTES = sizeof(Shape2d) + sizeof(Piece2d) + sizeof(Box2d) + 4 * sizeof(Vec2d),
};

__attribute__((always_inline)) static inline void prefetch(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
}

// Bodies that are near each other in the world are far apart in memory.
static void test_batch(const GridPair *pairs, uint32_t count, void *user) {
    Scene *scene = user;
    const Bodies *bodies = scene->bodies;
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t index = i % 2 ? pairs[i / 2].other : pairs[i / 2].lead;
        prefetch(&bodies->all.items[index], offsetof(Body, footing));
        __builtin_prefetch(&bodies->grid.items[index]);
    }
    for (uint32_t i = 0; i < 2 * count; i++) {
        const Body *body = &bodies->all.items[i % 2 ? pairs[i / 2].other : pairs[i / 2].lead];
        if (body->shape) prefetch(body->shape, BOX_SHAPE_BYTES);
        __builtin_prefetch(&scene->tree.handles.stamps.items[body->slot]);
    }
    for (uint32_t i = 0; i < count; i++) test_bodies(scene, pairs[i].lead, pairs[i].other);
}

// Each pair that matters has a listener and a body that changed, so either list leads to them all.
static void find_pairs(Scene *scene) {
    Bodies *bodies = scene->bodies;
    bool by_listener = bodies->listeners.count < bodies->changed.count;
    grid2d_pair(&bodies->grid, by_listener ? bodies->listeners.items : bodies->changed.items,
                by_listener ? bodies->listeners.count : bodies->changed.count, bodies->near.items,
                test_batch, scene);
}

Standing bodies_standing(const void *bodies, BodyRef ref) {
    const Body *body = body_find(bodies, ref);
    return body ? (Standing){body->slot, body->listener_place != NO_INDEX, body->changed}
                : BODY_GONE;
}

void bodies_update_contacts(Scene *scene) {
    Bodies *bodies = scene->bodies;
    bodies->step++;
    bodies->longest_push[1] = bodies->longest_push[0];
    bodies->longest_push[0] = 0;
    if (bodies->changed.count == 0 && bodies->contacts.found.count == 0 &&
        !bodies->contacts.unsettled)
        return;
    find_pairs(scene);
    if (!contact_book_update(&bodies->contacts, bodies_standing, bodies)) return;
    while (bodies->changed.count > 0)
        bodies->all.items[bodies->changed.items[--bodies->changed.count]].changed = false;
}
