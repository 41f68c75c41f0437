#include "scene/bodies_query.h"

#include "scene/lifetime.h"
#include "scene/map_solids.h"

// Pixels. A ray is searched in spans that double from this, so a near hit spares it the rest.
#define FIRST_SPAN 128.0

bool body_visit(const Bodies *bodies, const Body *body, Box2d box, Vec2d motion, ShapeVisitor visit,
                void *user) {
    Source2d source = {body_ref(bodies, body).index, body->rules.layers, 0, 0};
    if (body->tiles) return solid_layer_visit(body, source, box, motion, visit, user);
    return visit(body, source, (Placed2d){body->shape, &body->matrix}, user);
}

uint32_t bodies_rank_near(Bodies *bodies, Box2d box, Vec2d motion, GridKind kind) {
    uint32_t count = grid2d_find(&bodies->grid, box, motion, kind, bodies->near.items);
    if (count == 0) return 0;
    SortItem *ranked = bodies->ranked.items;
    for (uint32_t i = 0; i < count; i++) {
        ranked[i] =
            (SortItem){bodies->all.items[bodies->near.items[i]].serial, bodies->near.items[i]};
    }
    sort_items(ranked, ranked + count, count);
    return count;
}

void bodies_visit(const Scene *scene, Box2d box, Vec2d motion, GridKind kind, ShapeVisitor visit,
                  void *user) {
    Bodies *bodies = scene->bodies;
    uint32_t count = bodies_rank_near(bodies, box, motion, kind);
    for (uint32_t i = 0; i < count; i++) {
        const Body *body = &bodies->all.items[bodies->ranked.items[i].value];
        if (!lifetime_is_alive(scene, body->slot)) continue;
        if (!body_visit(bodies, body, box, motion, visit, user)) return;
    }
}

DioHit2d bodies_hit(const Scene *scene, Source2d source, Vec2d point, Vec2d normal) {
    const Body *body = &scene->bodies->all.items[source.body];
    return (DioHit2d){.node = tree_node(&scene->tree, body->slot),
                      .layers = source.layers,
                      .is_tile = body->tiles != NULL,
                      .cell = {source.column, source.row},
                      .point = vec2d_narrow(point),
                      .normal = vec2d_narrow(normal)};
}

static bool is_wanted(const DioQueryOptions *options, const Body *body, Source2d source) {
    return (source.layers & options->mask) &&
           (body_is_sensor(body) ? options->sensors : options->solids);
}

typedef struct RaySearch {
    const Bodies *bodies;
    const DioQueryOptions *options;
    Vec2d from, motion;
    Entry2d nearest;
    Source2d source;
} RaySearch;

typedef struct Spot {
    const DioQueryOptions *options;
    Vec2d point;
} Spot;

static bool misses_spot(const Body *body, Source2d source, Placed2d placed, void *user) {
    const Spot *spot = user;
    Box2d box = box2d_at(spot->point);
    if (!is_wanted(spot->options, body, source)) return true;
    for (uint32_t i = 0; placed2d_find_piece(placed, box, VEC2D_ZERO, &i); i++) {
        Convex2d piece;
        shape2d_place(placed.shape, i, placed.matrix, &piece);
        if (convex2d_gap_to_point(&piece, spot->point).distance <= 0 &&
            !placed.shape->pieces[i].one_way) {
            return false;
        }
    }
    return true;
}

static bool holds(const RaySearch *search, const Body *body, Vec2d point) {
    Spot spot = {search->options, point};
    return !body_visit(search->bodies, body, box2d_at(point), VEC2D_ZERO, misses_spot, &spot);
}

// Whether the ray comes to a tile out of another, through a face that is in the open on neither
// side of it. A ray that runs along a floor has a wall's face on one side.
static bool is_at_a_join(const RaySearch *search, const Body *body, Entry2d entry) {
    Vec2d point = vec2d_along(search->from, search->motion, entry.fraction);
    double gap = 3 * plane_slop(vec2d_largest(point));
    if (!holds(search, body, vec2d_along(point, vec2d_unit(search->motion, VEC2D_ZERO), -gap)))
        return false;
    for (int side = -1; side <= 1; side += 2) {
        Vec2d beside = vec2d_along(point, vec2d_turn(entry.normal), side * gap);
        if (holds(search, body, vec2d_along(beside, entry.normal, -gap / 64)) &&
            !holds(search, body, vec2d_along(beside, entry.normal, gap / 64))) {
            return false;
        }
    }
    return true;
}

static bool try_ray(const Body *body, Source2d source, Placed2d placed, void *user) {
    RaySearch *search = user;
    Entry2d entry = search->nearest;
    if (is_wanted(search->options, body, source) &&
        placed2d_cast_ray(placed, body->rules.one_way, search->from, search->motion, &entry) &&
        !(body->tiles && is_at_a_join(search, body, entry))) {
        search->nearest = entry;
        search->source = source;
    }
    return true;
}

bool bodies_cast_ray(const Scene *scene, Vec2d from, Vec2d to, const DioQueryOptions *options,
                     DioHit2d *hit) {
    RaySearch search = {scene->bodies, options, from, vec2d_sub(to, from),
                        .nearest.fraction = INFINITY};
    double length = vec2d_length(search.motion), slop = plane_slop(vec2d_largest(from));
    for (double done = 0; length > 0 && done < double_min(search.nearest.fraction, 1);) {
        double span = double_min(done + FIRST_SPAN / length, 1 - done);
        Box2d start = box2d_grow(box2d_at(vec2d_along(from, search.motion, done)), slop);
        bodies_visit(scene, start, vec2d_scale(search.motion, span),
                     (GridKind){.seeks = options->mask}, try_ray, &search);
        done += span;
    }
    if (search.nearest.fraction > 1) return false;
    *hit =
        bodies_hit(scene, search.source, vec2d_along(from, search.motion, search.nearest.fraction),
                   search.nearest.normal);
    return true;
}

typedef struct BoxSearch {
    const Scene *scene;
    const DioQueryOptions *options;
    Convex2d box;

    DioHit2d *hits;
    uint32_t count, capacity;
} BoxSearch;

static bool try_box(const Body *body, Source2d source, Placed2d placed, void *user) {
    BoxSearch *search = user;
    if (!is_wanted(search->options, body, source)) return true;
    Gap2d gap = placed2d_gap_to_convex(&search->box, placed, 0);
    Box2d own = matrix2d_box(placed.matrix, placed.shape->box);
    double least_depth = search->box.count > 1 ? plane_slop_between(own, search->box.box) : 0;
    if (-gap.distance >= least_depth) {
        search->hits[search->count++] = bodies_hit(search->scene, source, gap.point, gap.normal);
    }
    return search->count < search->capacity;
}

uint32_t bodies_find_in_box(const Scene *scene, Box2d box, const DioQueryOptions *options,
                            DioHit2d *hits, uint32_t capacity) {
    BoxSearch search = {.scene = scene, .options = options, .hits = hits, .capacity = capacity};
    box = box2d_within_plane(box);
    convex2d_from_box(box, &search.box);

    if (capacity > 0)
        bodies_visit(scene, box, VEC2D_ZERO, (GridKind){.seeks = options->mask}, try_box, &search);
    return search.count;
}
