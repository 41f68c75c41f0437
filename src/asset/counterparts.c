#include "asset/counterparts.h"

#include "asset/node_paths.h"
#include "asset/scale_node.h"
#include "core/hash.h"
#include "core/id.h"

#include <stdlib.h>
#include <string.h>

typedef struct Key {
    uint64_t value; // 0 matches nothing
    uint32_t index;
} Key;

typedef uint64_t (*KeyFunction)(const void *things, uint32_t index);

typedef struct Side {
    const void *things;
    uint32_t count;
} Side;

static int by_value_then_index(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->value != b->value) return a->value < b->value ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

static Key *sorted_keys(Side side, KeyFunction key_of, Arena *arena) {
    Key *keys = ARENA_NEW(arena, Key, side.count);
    if (!keys) return NULL;
    for (uint32_t i = 0; i < side.count; i++) keys[i] = (Key){key_of(side.things, i), i};
    qsort(keys, side.count, sizeof *keys, by_value_then_index);
    return keys;
}

static bool begin(uint32_t before, uint32_t after, Arena *arena, Counterparts *pairs) {
    *pairs = (Counterparts){ARENA_NEW(arena, uint32_t, before), ARENA_NEW(arena, uint32_t, after)};
    if (!pairs->of_old || !pairs->of_new) return false;
    memset(pairs->of_old, 0xFF, before * sizeof(uint32_t));
    memset(pairs->of_new, 0xFF, after * sizeof(uint32_t));
    return true;
}

static void pair_up(Counterparts *pairs, uint32_t before, uint32_t after) {
    pairs->of_old[before] = after;
    pairs->of_new[after] = before;
}

static bool match(Side before, Side after, KeyFunction key_of, Arena *arena, Counterparts *pairs) {
    const Key *a = sorted_keys(before, key_of, arena), *b = sorted_keys(after, key_of, arena);
    if (!a || !b || !begin(before.count, after.count, arena, pairs)) return false;
    for (uint32_t i = 0, k = 0; i < before.count && k < after.count;) {
        if (a[i].value == 0 || a[i].value < b[k].value)
            i++;
        else if (b[k].value < a[i].value)
            k++;
        else
            pair_up(pairs, a[i++].index, b[k++].index);
    }
    return true;
}

static uint64_t key_of_id(const void *things, uint32_t index) {
    const DioId *ids = things;
    return !ids || id_is_null(ids[index]) ? 0 : hash_bytes(0, &ids[index], sizeof *ids) | 1;
}

bool counterparts_of_nodes(const Prefab *before, const Prefab *after, Arena *arena,
                           Counterparts *nodes) {
    NodePaths old_paths, new_paths;
    if (!match((Side){before->node_ids, before->node_count},
               (Side){after->node_ids, after->node_count}, key_of_id, arena, nodes) ||
        !node_paths_make(&old_paths, before, arena) || !node_paths_make(&new_paths, after, arena))
        return false;
    uint32_t top = scale_node_of(before);
    if (top != NO_INDEX && scale_node_of(after) != NO_INDEX) pair_up(nodes, top, top);
    for (uint32_t i = 0; i < before->node_count; i++) {
        uint32_t parent = before->nodes[i].parent;
        if (i == top || nodes->of_old[i] != NO_INDEX) continue;
        uint32_t new_parent = parent == top ? NO_INDEX : nodes->of_old[parent];
        if (parent != top && new_parent == NO_INDEX) continue;
        uint32_t found = node_paths_child(&new_paths, new_parent, old_paths.steps[i]);
        if (found != NO_INDEX && nodes->of_new[found] == NO_INDEX) pair_up(nodes, i, found);
    }
    return true;
}

static uint64_t key_in_map(uint32_t id, const char *name, unsigned kind) {
    uint64_t key =
        id != 0 ? hash_bytes(kind, &id, sizeof id) : hash_bytes(kind, name, strlen(name));
    return key | 1;
}

static uint64_t key_of_layer(const void *things, uint32_t index) {
    const MapLayer *layer = (const MapLayer *)things + index;
    return key_in_map(layer->id, layer->name, layer->kind);
}

static uint64_t key_of_object(const void *things, uint32_t index) {
    const MapObject *object = (const MapObject *)things + index;
    return key_in_map(object->id, object->name, 0);
}

bool counterparts_of_layers(const TileMap *before, const TileMap *after, Arena *arena,
                            Counterparts *layers) {
    return match((Side){before->layers, before->layer_count},
                 (Side){after->layers, after->layer_count}, key_of_layer, arena, layers);
}

bool counterparts_of_objects(const TileMap *before, const TileMap *after, Arena *arena,
                             Counterparts *objects) {
    return match((Side){before->objects, before->object_count},
                 (Side){after->objects, after->object_count}, key_of_object, arena, objects);
}
