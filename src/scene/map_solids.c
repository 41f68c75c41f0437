#include "scene/map_solids.h"

#include "scene/map_shapes.h"

#include <stdlib.h>

// A long motion is looked up in parts of a few cells each, and no more of them than this.
enum { PART_CELLS = 3, MOST_PARTS = 4096 };

struct SolidLayer {
    const TileLayer *layer;
    TileShapes *shapes;
    uint64_t change_count;
};

static bool attach_layer(Scene *scene, uint32_t slot, TileShapes *shapes, BodyRules rules) {
    SolidLayer *solid = shapes ? malloc(sizeof *solid) : NULL;
    if (!solid) return false;
    const TileLayer *layer = map_node_at(scene, slot)->tiles;
    *solid = (SolidLayer){layer, shapes, layer->change_count};
    shapes->holders++;
    return bodies_attach(scene, slot, NULL, solid, rules);
}

void solid_layer_destroy(SolidLayer *layer) {
    if (layer) tile_shapes_let_go(layer->shapes);
    free(layer);
}

bool map_solids_has_form(const MapNode *node) {
    return node && (node->tiles || (node->object && map_object_has_shape(node->object)));
}

bool map_solids_attach(Scene *scene, uint32_t slot, BodyRules rules, bool *hollow) {
    const MapNode *node = map_node_at(scene, slot);
    if (!node->tiles) {
        if (!bodies_attach(scene, slot, map_object_shape(node, hollow), NULL, rules)) return false;
        body_at(scene, slot)->has_form_of_map = true;
        return true;
    }
    TileShapes *shapes = tile_shapes_create(node->map);
    bool attached = attach_layer(scene, slot, shapes, rules);
    tile_shapes_let_go(shapes);
    return attached;
}

// From the outermost group inwards, so that the nearest property wins.
static BodyRules rules_of_layer(const PlacedMap *map, uint32_t layer) {
    const MapLayer *layers = map->data->layers;
    uint32_t line[MAP_DEEPEST_GROUP + 1], count = 0;
    for (; layer != NO_INDEX && count < COUNT_OF(line); layer = layers[layer].parent) {
        line[count++] = layer;
    }
    BodyRules rules = {DIO_BODY_STATIC, 1, UINT32_MAX, false};
    while (count > 0) map_read_rules(layers[line[--count]].properties, &rules);
    return rules;
}

// NO_INDEX if it has gone, or has a body from a try that ran out of memory.
static uint32_t bare_slot(const Scene *scene, const MapNode *node) {
    uint32_t slot = tree_slot(&scene->tree, node->node);
    return slot == NO_INDEX || body_at(scene, slot) ? NO_INDEX : slot;
}

bool map_solids_rules(const MapNode *node, BodyRules *rules) {
    const PlacedMap *map = node->map;
    const MapObject *object = node->object;
    if (!object && (!node->layer || node->layer->kind != DIO_MAP_LAYER_TILES)) return false;
    uint32_t layer = object ? object->layer : (uint32_t)(node - map->layers);
    Solidity solidity = map_layer_solidity(map->data, layer, map->options.parallax);
    if (solidity == SOLIDITY_OFF || solidity == SOLIDITY_SCROLLING ||
        (object &&
         (!map_object_is_solid(map->data, object, solidity) || !map_object_has_shape(object))))
        return false;
    *rules = rules_of_layer(map, layer);
    if (object) map_read_rules(object->properties, rules);
    return true;
}

static bool adopt_node(Scene *scene, const MapNode *node, TileShapes *shapes) {
    uint32_t slot = bare_slot(scene, node);
    BodyRules rules;
    if (slot == NO_INDEX || !map_solids_rules(node, &rules)) return true;
    return node->object ? map_solids_attach(scene, slot, rules, &(bool){false})
                        : attach_layer(scene, slot, shapes, rules);
}

static bool adopt(Scene *scene, const PlacedMap *map) {
    TileShapes *shapes = tile_shapes_create(map);
    bool sound = shapes != NULL;
    for (uint32_t i = 0; sound && i < map->data->layer_count; i++) {
        const MapLayer *layer = &map->data->layers[i];
        sound = adopt_node(scene, &map->layers[i], shapes);
        for (uint32_t k = 0; sound && k < layer->object_count; k++)
            sound = adopt_node(scene, &map->objects[layer->first_object + k], shapes);
    }
    tile_shapes_let_go(shapes);
    return sound;
}

bool map_solids_adopt(Scene *scene) {
    const Maps *maps = scene->maps;
    Bodies *bodies = scene->bodies;
    if (!maps || maps->last_serial == bodies->last_map_serial) return true;
    for (uint32_t i = 0; i < maps->placed.count; i++) {
        const PlacedMap *map = maps->placed.items[i];
        if (map->serial <= bodies->last_map_serial) continue;
        if (!adopt(scene, map)) return false;
        bodies->last_map_serial = map->serial;
    }
    bodies->last_map_serial = maps->last_serial;
    return true;
}

Box2d solid_layer_box(const SolidLayer *layer) {
    if (!layer->shapes->any || cell_box_is_empty(layer->layer->used)) return BOX2D_EMPTY;
    const TileLayer *tiles = layer->layer;
    Box2d corners = box2d_of(grid_bounds(&tiles->grid, tiles->used));
    return box2d_grow(box2d_add(corners, box2d_of(tiles->reach)), layer->shapes->overhang + 1);
}

bool solid_layer_take_change(SolidLayer *layer) {
    bool changed = layer->change_count != layer->layer->change_count;
    layer->change_count = layer->layer->change_count;
    return changed;
}

typedef struct TileSearch {
    const Body *body;
    Source2d source;
    Box2d box;    // at the start of this part of the motion, in the layer's space
    Vec2d stride; // of a part
    bool is_first, goes_on;
    ShapeVisitor visit;
    void *user;
} TileSearch;

static void visit_cell(TileSearch *search, DioCell place, Cell cell) {
    const SolidLayer *solid = search->body->tiles;
    const TileLayer *layer = solid->layer;
    const TileShape *tile = &solid->shapes->tiles[map_tile_index(layer->map, cell)];
    if (!tile->shape) return;
    Affine to_layer = tile_matrix_in_layer(layer->map, &layer->grid, place, cell);
    Matrix2d matrix = matrix2d_of(&to_layer);
    Box2d box = matrix2d_box(&matrix, tile->shape->box);
    if (!box2d_sweep_meets(search->box, search->stride, box) ||
        (!search->is_first && box2d_meets(box2d_grow(search->box, -1e-6), box))) {
        return; // the second: it was met in the part before
    }
    matrix = matrix2d_multiply(&search->body->matrix, &matrix);
    if (matrix2d_flattens(&matrix)) return;
    Source2d source = {search->source.body, tile->has_layers ? tile->layers : search->source.layers,
                       place.x, place.y};
    search->goes_on =
        search->visit(search->body, source, (Placed2d){tile->shape, &matrix}, search->user);
}

static void visit_run(const CellRun *run, void *user) {
    TileSearch *search = user;
    for (int32_t i = 0; i < run->count && search->goes_on; i++) {
        Cell cell = run->cells[i * run->stride];
        if (!cell) continue;
        visit_cell(search,
                   (DioCell){run->first.x + i * run->step.x, run->first.y + i * run->step.y}, cell);
    }
}

// Narrows two fractions of a motion along one axis to where it is between two values.
static void clip(double motion, double low, double high, double *first, double *last) {
    if (motion == 0) return;
    *first = double_max(*first, double_min(low / motion, high / motion));
    *last = double_min(*last, double_max(low / motion, high / motion));
}

bool solid_layer_visit(const Body *body, Source2d source, Box2d box, Vec2d motion,
                       ShapeVisitor visit, void *user) {
    const SolidLayer *solid = body->tiles;
    Matrix2d to_layer = matrix2d_inverse(&body->matrix);
    box = box2d_grow(matrix2d_box(&to_layer, box), 1e-6);
    motion = matrix2d_vector(&to_layer, motion);
    double first = 0, last = 1;
    int parts = 1;
    if (!vec2d_is_zero(motion)) {
        Box2d offsets = box2d_sub(solid_layer_box(solid), box);
        clip(motion.x, offsets.min.x, offsets.max.x, &first, &last);
        clip(motion.y, offsets.min.y, offsets.max.y, &first, &last);
        if (first > last) return true;
        // Only a slanting motion has a box that is much larger than itself.
        double cells = double_min(fabs(motion.x) / solid->layer->grid.width,
                                  fabs(motion.y) / solid->layer->grid.height);
        parts = (int)double_clamp(cells * (last - first) / PART_CELLS, 1, MOST_PARTS);
    }
    TileSearch search = {body,
                         source,
                         .stride = vec2d_scale(motion, (last - first) / parts),
                         .goes_on = true,
                         .visit = visit,
                         .user = user};
    for (int part = 0; part < parts && search.goes_on; part++) {
        search.box =
            box2d_add(box, box2d_at(vec2d_along(vec2d_scale(motion, first), search.stride, part)));
        search.is_first = part == 0;
        Box2d area = box2d_sweep(search.box, search.stride);
        area = box2d_grow(area, solid->shapes->overhang + plane_slop(box2d_reach(area)));
        DioVec2 corner = vec2d_narrow(area.min), size = vec2d_narrow(box2d_size(area));
        tile_layer_walk(solid->layer, (DioRect){corner.x, corner.y, size.x, size.y}, visit_run,
                        &search);
    }
    return search.goes_on;
}
