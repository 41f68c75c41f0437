#include "scene/map_swap.h"

#include "asset/counterparts.h"
#include "scene/label.h"
#include "scene/map_solids.h"

#include <string.h>

typedef struct Swap {
    Scene *scene;
    PlacedMap *old, *fresh;
    Counterparts layers, objects;
} Swap;

// Layers and objects are numbered together here, the layers first, so parents precede children.
static uint32_t count_of(const PlacedMap *map) {
    return map->data->layer_count + map->data->object_count;
}

static MapNode *node_at(const PlacedMap *map, uint32_t index) {
    uint32_t layer_count = map->data->layer_count;
    return index < layer_count ? &map->layers[index] : &map->objects[index - layer_count];
}

// NULL for one that is new.
static MapNode *old_node_for(const Swap *swap, uint32_t index) {
    uint32_t layer_count = swap->fresh->data->layer_count;
    bool is_layer = index < layer_count;
    uint32_t old =
        is_layer ? swap->layers.of_new[index] : swap->objects.of_new[index - layer_count];
    if (old == NO_INDEX) return NULL;
    return is_layer ? &swap->old->layers[old] : &swap->old->objects[old];
}

static uint32_t slot_of(const Swap *swap, DioNode node) {
    return tree_slot(&swap->scene->tree, node);
}

// The same tile of the tileset that has the same name. False if there is none.
static bool translate(const TileMap *before, const TileMap *after, Cell *cell) {
    if (*cell == 0) return true;
    const MapTileset *from = &before->tilesets[map_tile(before, *cell)->tileset];
    for (uint32_t i = 0; i < after->tileset_count; i++) {
        if (strcmp(after->tilesets[i].name, from->name) != 0) continue;
        Cell gid = (*cell & CELL_GID) - from->first_gid + after->tilesets[i].first_gid;
        const MapTile *tile = gid <= CELL_GID ? map_tile(after, gid) : NULL;
        if (!tile || tile->tileset != i) continue;
        *cell = (*cell & ~CELL_GID) | gid;
        return true;
    }
    return false;
}

static bool carry_tiles_over(const TileLayer *from, TileLayer *to) {
    for (uint32_t i = 0; i < from->changes.count; i++) {
        const CellChunk *chunk = &from->changes.chunks[i];
        const Cell *authored = cells_of_chunk(&from->source->cells, NULL, chunk->x, chunk->y);
        for (int32_t at = 0; at < CHUNK_CELLS; at++) {
            Cell cell = chunk->cells[at];
            DioCell place = {chunk->x * CHUNK_SIDE + at % CHUNK_SIDE,
                             chunk->y * CHUNK_SIDE + at / CHUNK_SIDE};
            bool is_on_map = to->map->infinite || (place.x >= 0 && place.x < to->map->width &&
                                                   place.y >= 0 && place.y < to->map->height);
            if (cell != (authored ? authored[at] : 0) && is_on_map &&
                translate(from->map, to->map, &cell) && !tile_layer_set(to, place, cell))
                return false;
        }
    }
    return true;
}

// What the game has changed of what a node draws.
static bool carry_edits_over(const Swap *swap, const MapNode *old, const MapNode *fresh) {
    Flat *from = flat_at(swap->scene, slot_of(swap, old->node), NULL);
    Flat *to = flat_at(swap->scene, slot_of(swap, fresh->node), NULL);
    if (!from || !to || from->kind != to->kind) return true;
    to->paint.blend = from->paint.blend;
    to->paint.filter = from->paint.filter;
    if (old->tiles) {
        if (!carry_tiles_over(old->tiles, fresh->tiles)) return false;
        to->rect = tile_layer_rect(fresh->tiles);
    }
    if (from->kind != &label_kind) return true;
    const char *string = ((const Label *)from->data)->string.items;
    return strcmp(string, old->object->text->text) == 0 ||
           label_set_string(swap->scene, to, string);
}

static bool prepare(Swap *swap, Arena *arena) {
    const TileMap *before = swap->old->data, *after = swap->fresh->data;
    if (!counterparts_of_layers(before, after, arena, &swap->layers) ||
        !counterparts_of_objects(before, after, arena, &swap->objects))
        return false;
    for (uint32_t i = 0; i < count_of(swap->fresh); i++) {
        const MapNode *old = old_node_for(swap, i);
        if (old && !carry_edits_over(swap, old, node_at(swap->fresh, i))) return false;
    }
    return true;
}

static void graft_light(const Swap *swap, const MapNode *old, MapNode *fresh) {
    uint32_t kept = slot_of(swap, old->light), gone = slot_of(swap, fresh->light);
    if (kept != NO_INDEX && gone != NO_INDEX) {
        tree_set_position(&swap->scene->tree, kept, swap->scene->tree.locals[gone].position);
        tree_set_rotation(&swap->scene->tree, kept, swap->scene->tree.locals[gone].rotation);
        GRAFT_EXCHANGE(swap->scene, lights_2d, light2d, kept, gone);
        graft_node(swap->scene, kept, gone, NULL);
        fresh->light = old->light;
    } else if (old->light.id != 0) { // either the game or the file has done away with it
        graft_prune(swap->scene, kept == NO_INDEX ? fresh->light : old->light, false);
    }
}

static void take_stacking(Stacking *kept, const Stacking *given, const MapNode *old) {
    const MapLayer *layer = old->layer;
    const DioMapOptions *options = &old->map->options;
    if (old == &old->map->root) kept->parallax_origin = given->parallax_origin;
    if (!layer) return;
    if (kept->sorts_by_y == (layer->sorts_by_y && options->sort_by_y))
        kept->sorts_by_y = given->sorts_by_y;
    if (options->parallax && kept->parallax.x == layer->parallax.x &&
        kept->parallax.y == layer->parallax.y)
        kept->parallax = given->parallax;
}

// Each map keeps its count of holders, since the fresh node goes as one of the old map's.
static void graft(const Swap *swap, MapNode *old, MapNode *fresh) {
    Scene *scene = swap->scene;
    uint32_t kept = slot_of(swap, old->node), gone = slot_of(swap, fresh->node);
    if (kept == NO_INDEX) return;
    NodeDetails *details = scene->details.items;
    details[kept].map_node = fresh;
    details[gone].map_node = old;
    details[kept].extras = details[gone].extras;
    take_stacking(&details[kept].stacking, &details[gone].stacking, old);
    GRAFT_EXCHANGE(scene, flats, flat, kept, gone);
    fresh->node = old->node;
    graft_node(scene, kept, gone, old == &swap->old->root ? NULL : &old->authored);
    graft_light(swap, old, fresh);
}

static void graft_all(const Swap *swap) {
    PlacedMap *fresh = swap->fresh;
    graft(swap, &swap->old->root, &fresh->root);
    for (uint32_t i = 0; i < count_of(fresh); i++) {
        MapNode *node = node_at(fresh, i), *old = old_node_for(swap, i);
        node->authored.parent = graft_describe(swap->scene, slot_of(swap, node->node)).parent;
        if (old) graft(swap, old, node);
    }
    for (uint32_t i = 0; i < fresh->data->object_count; i++) {
        DioMapObject *view = &fresh->object_views[i];
        view->node = fresh->objects[i].node;
        view->layer = fresh->layers[fresh->data->objects[i].layer].node;
        view->map = fresh->root.node;
    }
}

static void prune(const Swap *swap) {
    const PlacedMap *old = swap->old;
    for (uint32_t i = 0; i < old->data->object_count; i++) {
        if (swap->objects.of_old[i] == NO_INDEX)
            graft_prune(swap->scene, old->objects[i].node, true);
    }
    for (uint32_t i = old->data->layer_count; i-- > 0;) {
        if (swap->layers.of_old[i] == NO_INDEX)
            graft_prune(swap->scene, old->layers[i].node, false);
    }
    for (uint32_t i = 0; i < count_of(swap->fresh); i++) { // what the game destroyed stays so
        const MapNode *before = old_node_for(swap, i);
        if (before && slot_of(swap, before->node) == NO_INDEX)
            graft_prune(swap->scene, node_at(swap->fresh, i)->node, true);
    }
}

// The file decides, unless the game has removed the body, or given it a form or rules of its own.
static bool follow_body(const Swap *swap, const MapNode *old, const MapNode *fresh) {
    uint32_t slot = slot_of(swap, fresh->node);
    if (slot == NO_INDEX) return true;
    const Body *body = body_at(swap->scene, slot);
    BodyRules before, rules;
    bool was_solid = old && map_solids_rules(old, &before);
    bool is_solid = map_solids_rules(fresh, &rules);
    if (body ? !body->has_form_of_map : was_solid) return true;
    if (body && !(was_solid && body_rules_are_equal(body->rules, before))) {
        rules = body->rules;
        is_solid = map_solids_has_form(fresh);
    }
    if (is_solid && map_solids_attach(swap->scene, slot, rules, &(bool){false})) return true;
    if (body_at(swap->scene, slot)) bodies_lose_node(swap->scene, slot);
    return !is_solid;
}

static bool follow_bodies(const Swap *swap) {
    if (!swap->scene->bodies) return true;
    bool sound = true;
    for (uint32_t i = 0; i < count_of(swap->fresh); i++)
        sound &= follow_body(swap, old_node_for(swap, i), node_at(swap->fresh, i));
    swap->scene->bodies->last_map_serial = swap->fresh->serial;
    return sound;
}

static void keep_time(Scene *scene, PlacedMap *map, double time) {
    map->time = time;
    map_show_frames(map);
    for (uint32_t i = 0; i < map->animated_objects.count; i++)
        map_show_object(scene, map->animated_objects.items[i]);
}

bool map_swap(Scene *scene, PlacedMap *old, PlacedMap *fresh, Arena *arena, const bool **is_new) {
    Swap swap = {scene, .old = old, .fresh = fresh};
    bool *unmatched = ARENA_NEW(arena, bool, fresh->data->object_count);
    if (!unmatched || !prepare(&swap, arena)) {
        scene_destroy_node(scene, slot_of(&swap, fresh->root.node));
        return false;
    }
    for (uint32_t i = 0; i < fresh->data->object_count; i++)
        unmatched[i] = swap.objects.of_new[i] == NO_INDEX;
    *is_new = unmatched;
    old->holders++;
    keep_time(scene, fresh, old->time);
    graft_all(&swap);
    prune(&swap);
    bool sound = follow_bodies(&swap);
    scene->order.is_stale = true;
    map_let_go(scene, old);
    return sound;
}
