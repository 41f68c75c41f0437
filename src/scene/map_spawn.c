// Makes the nodes of a map.
#include "scene/map.h"

#include "core/options.h"
#include "core/path.h"
#include "core/sort.h"
#include "scene/appearance.h"

#include <stdlib.h>
#include <string.h>

static const DioField map_fields[] = {
    FIELD(DioMapOptions, scale, FLOAT, "1", .min = 1e-9, .max = 1e9,
          .help = "Multiplies the size of the whole map."),
    FIELD(DioMapOptions, filter, ENUM, "auto", .choices = filter_names,
          .help = "The filter of the map's images."),
    FIELD(DioMapOptions, background_color, BOOL, "on",
          .help = "Draws the map's own background colour behind it."),
    FIELD(DioMapOptions, parallax, BOOL, "on", .help = "Scrolls layers by their parallax factors."),
    FIELD(DioMapOptions, text, BOOL, "on", .help = "Draws text objects."),
    FIELD(DioMapOptions, sort_by_y, BOOL, "on",
          .help = "Keeps top-down object layers sorted as their objects move."),
    FIELD(DioMapOptions, lights, BOOL, "on",
          .help = "Brings in the map's lights, darkness and base light."),
};
static const DioFieldTable map_table = FIELD_TABLE(DioMapOptions, dio_map_options, map_fields);

void dio_map_options_init(DioMapOptions *options, size_t size) {
    options_init(&map_table, options, size);
}

bool map_options_read(const DioMapOptions *given, DioMapOptions *checked, DioError *error) {
    return options_read(&map_table, given, checked, error);
}

// Its data is the MapNode, which map_lose_node sees to.
static void release_flat(Scene *scene, Flat *flat) {
    (void)scene;
    (void)flat;
}

static const FlatKind map_flat = {.release = release_flat};

typedef struct Spawn {
    Scene *scene;
    PlacedMap *map;
    const DioMapOptions *options;
    uint32_t root;
} Spawn;

static NodeDetails *adopt(const Spawn *spawn, uint32_t slot, MapNode *node) {
    node->map = spawn->map;
    node->node = tree_node(&spawn->scene->tree, slot);
    spawn->map->holders++;
    NodeDetails *details = spawn->scene->details.items;
    details[slot].owner = details[spawn->root].owner;
    details[slot].map_node = node;
    details[slot].extras = &map_node_properties(node)->extras;
    return &details[slot];
}

static uint32_t add_node(const Spawn *spawn, uint32_t parent, DioVec2 position, float angle) {
    Transform local = {
        {position.x, position.y, 0}, {0, 0, sinf(angle / 2), cosf(angle / 2)}, {1, 1, 1}};
    return scene_add_node(spawn->scene, parent, &local);
}

static Flat *add_flat(const Spawn *spawn, uint32_t slot, MapNode *node, FlatForm form) {
    Flat *flat = flat_add(spawn->scene, slot, &map_flat, node);
    Paint paint = {.filter = (uint8_t)spawn->options->filter};
    return flat && flat_set_form(spawn->scene, flat, form, paint) ? flat : NULL;
}

static bool project_shape(PlacedMap *map, const MapObject *object, DioMapObject *view) {
    DioVec2 size = object->size, box[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    bool is_box =
        object->kind == DIO_MAP_OBJECT_RECTANGLE || object->kind == DIO_MAP_OBJECT_ELLIPSE;
    uint32_t count = is_box ? COUNT_OF(box) : object->point_count;
    if (object->kind == DIO_MAP_OBJECT_TEXT) view->rect = (DioRect){0, 0, size.x, size.y};
    if (count == 0) return true;
    DioVec2 *points = ARENA_NEW(&map->arena, DioVec2, count);
    if (!points) return false;
    for (uint32_t i = 0; i < count; i++)
        points[i] = grid_object_vector(&map->grid, is_box ? box[i] : object->points[i]);
    view->points = points;
    view->point_count = (int32_t)count;
    view->rect = rect_around_points(points, count);
    return true;
}

static bool add_object(const Spawn *spawn, uint32_t layer, uint32_t index) {
    Scene *scene = spawn->scene;
    PlacedMap *map = spawn->map;
    const MapObject *object = &map->data->objects[index];
    uint32_t slot =
        add_node(spawn, layer, grid_object_point(&map->grid, object->position), object->rotation);
    if (slot == NO_INDEX) return false;
    MapNode *node = &map->objects[index];
    node->object = object;
    adopt(spawn, slot, node)->name = object->name;
    if (!object->visible) tree_set_hidden(&scene->tree, slot, true);
    if (object->opacity < 1) appearance_set_opacity(scene, slot, object->opacity);
    DioMapObject *view = &map->object_views[index];
    *view = (DioMapObject){.node = node->node,
                           .layer = tree_node(&scene->tree, layer),
                           .map = map->root.node,
                           .id = object->id,
                           .name = object->name,
                           .class_name = object->class_name,
                           .properties = object->properties,
                           .kind = object->kind,
                           .tile = tile_of_cell(object->cell)};
    if (object->kind != DIO_MAP_OBJECT_TILE) return project_shape(map, object, view);
    Flat *flat = add_flat(spawn, slot, node, FORM_QUAD);
    if (!flat) return false;
    map_show_object(scene, node);
    view->rect = flat->rect;
    return map_tile(map->data, object->cell)->frame_count == 0 ||
           ARRAY_PUSH(map->animated_objects, node);
}

// Tiled's editor sorts by the height in the picture, and its exports by the Y in the file, which on
// an isometric map is another thing.
static bool add_objects_as_exported(const Spawn *spawn, uint32_t slot, const MapLayer *layer) {
    uint32_t count = layer->object_count;
    SortItem *items = malloc(((size_t)count * 2 + 1) * sizeof *items);
    if (!items) return false;
    for (uint32_t i = 0, index = layer->first_object; i < count; i++, index++) {
        float y = spawn->map->data->objects[index].position.y + 0.0f; // makes the two zeros one
        items[i] = (SortItem){sort_key_of_float(y), index};
    }
    sort_items(items, items + count, count);
    bool added = true;
    for (uint32_t i = 0; added && i < count; i++) added = add_object(spawn, slot, items[i].value);
    free(items);
    return added;
}

static bool add_objects(const Spawn *spawn, uint32_t slot, const MapLayer *layer) {
    if (layer->sorts_by_y && !spawn->options->sort_by_y)
        return add_objects_as_exported(spawn, slot, layer);
    spawn->scene->details.items[slot].stacking.sorts_by_y = layer->sorts_by_y;
    for (uint32_t i = 0; i < layer->object_count; i++) {
        if (!add_object(spawn, slot, layer->first_object + i)) return false;
    }
    return true;
}

static bool add_tiles(const Spawn *spawn, uint32_t slot, MapNode *node) {
    PlacedMap *map = spawn->map;
    node->tiles = ARENA_NEW(&map->arena, TileLayer, 1);
    if (!node->tiles || !tile_layer_init(node->tiles, map->data, node->layer, map->looks))
        return false;
    Flat *flat = add_flat(spawn, slot, node, FORM_MAP_LAYER);
    if (flat) flat->rect = tile_layer_rect(node->tiles);
    return flat != NULL;
}

static bool add_image(const Spawn *spawn, uint32_t slot, MapNode *node) {
    if (node->layer->image == NO_INDEX) return true;
    Flat *flat = add_flat(spawn, slot, node, FORM_MAP_LAYER);
    if (flat) flat->rect = (DioRect){0, 0, node->layer->image_size.x, node->layer->image_size.y};
    return flat != NULL;
}

static bool add_layer(const Spawn *spawn, uint32_t index) {
    Scene *scene = spawn->scene;
    const MapLayer *layer = &spawn->map->data->layers[index];
    uint32_t parent = layer->parent == NO_INDEX
                          ? spawn->root
                          : tree_slot(&scene->tree, spawn->map->layers[layer->parent].node);
    uint32_t slot = add_node(spawn, parent, layer->offset, 0);
    if (slot == NO_INDEX) return false;
    MapNode *node = &spawn->map->layers[index];
    node->layer = layer;
    NodeDetails *details = adopt(spawn, slot, node);
    details->name = layer->name;
    if (spawn->options->parallax) details->stacking.parallax = layer->parallax;
    tree_set_hidden(&scene->tree, slot, !layer->visible);
    appearance_set_tint(scene, slot, layer->tint);
    appearance_set_opacity(scene, slot, layer->opacity);
    switch (layer->kind) {
    case DIO_MAP_LAYER_TILES: return add_tiles(spawn, slot, node);
    case DIO_MAP_LAYER_OBJECTS: return add_objects(spawn, slot, layer);
    case DIO_MAP_LAYER_IMAGE: return add_image(spawn, slot, node);
    default: return true;
    }
}

static bool add_background(const Spawn *spawn) {
    const TileMap *data = spawn->map->data;
    if (!spawn->options->background_color || data->background.a == 0) return true;
    Flat *flat = add_flat(spawn, spawn->root, &spawn->map->root, FORM_MAP_LAYER);
    if (flat) flat->rect = map_bounds(data, data->used);
    return flat != NULL;
}

void map_note_as_authored(const Scene *scene, PlacedMap *map) {
    uint32_t layer_count = map->data->layer_count;
    for (uint32_t i = 0; i < layer_count + map->data->object_count; i++) {
        MapNode *node = i < layer_count ? &map->layers[i] : &map->objects[i - layer_count];
        node->authored = graft_describe(scene, tree_slot(&scene->tree, node->node));
    }
}

static bool add_nodes(const Spawn *spawn) {
    Scene *scene = spawn->scene;
    PlacedMap *map = spawn->map;
    NodeDetails *root = adopt(spawn, spawn->root, &map->root);
    root->stacking.has_parallax_origin = true;
    root->stacking.parallax_origin = map->data->parallax_origin;
    scene->order.is_stale = true;
    tree_set_scale(&scene->tree, spawn->root,
                   vec3_scale(scene->tree.locals[spawn->root].scale, spawn->options->scale));
    const char *file = path_file_name(map->revision->content.path), *dot = strrchr(file, '.');
    const char *name =
        arena_copy_text(&map->arena, file, dot ? (size_t)(dot - file) : strlen(file));
    if (!name) return false;
    if (!root->own_name) root->name = name;
    if (!add_background(spawn)) return false;
    for (uint32_t i = 0; i < map->data->layer_count; i++) {
        if (!add_layer(spawn, i)) return false;
    }
    map_note_as_authored(scene, map);
    return true;
}

static PlacedMap *allocate(AssetRevision *revision) {
    const TileMap *data = revision->content.data;
    Arena arena = {0};
    PlacedMap *map = ARENA_NEW(&arena, PlacedMap, 1);
    if (!map) return NULL;
    *map = (PlacedMap){.data = data, .grid = grid_of_map(data), .revision = revision};
    map->looks = map_looks_of(revision);
    map->layers = ARENA_NEW(&arena, MapNode, data->layer_count);
    map->objects = ARENA_NEW(&arena, MapNode, data->object_count);
    map->object_views = ARENA_NEW(&arena, DioMapObject, data->object_count);
    map->shown = ARENA_NEW(&arena, const TileLook *, data->tile_count);
    if (!map->looks || !map->layers || !map->objects || !map->object_views || !map->shown) {
        arena_release(&arena);
        return NULL;
    }
    map->arena = arena;
    for (uint32_t i = 0; i < data->tile_count; i++) map->shown[i] = &map->looks->items[i];
    map_show_frames(map);
    return map;
}

PlacedMap *map_spawn_into(Scene *scene, uint32_t root, DioAsset asset,
                          const DioMapOptions *options) {
    if (!scene->maps) scene->maps = calloc(1, sizeof *scene->maps);
    Maps *maps = scene->maps;
    PlacedMap *map = maps && ARRAY_RESERVE(maps->placed, 1)
                         ? allocate(registry_get(scene->registry, asset))
                         : NULL;
    if (map) {
        maps->placed.items[maps->placed.count++] = map;
        maps->change_count++;
        map->serial = ++maps->last_serial;
        map->asset = asset;
        map->options = *options;
        revision_hold(map->revision);
        registry_add_use(scene->registry, asset);
        if (add_nodes(&(Spawn){scene, map, options, root})) return map;
    }
    scene_destroy_node(scene, root);
    return NULL;
}
