// What a map says of lighting: its own properties, and its objects of the class Light2d.
#include "game/maps.h"

#include "core/field.h"
#include "core/options.h"
#include "scene/light2d.h"

#include <string.h>

// Properties are read as options are, so that they are spelled and checked alike.
typedef struct MapLighting {
    DioOptionsHeader header;
    DioColor ambient_light, ambient_lighting_color;
    bool self_lit, cast_shadows;
} MapLighting;

static const DioField lighting_fields[] = {
    FIELD(MapLighting, ambient_light, COLOR, "transparent", .help = "The map's darkness."),
    FIELD(MapLighting, ambient_lighting_color, COLOR, "black", .help = "The map's base light."),
    FIELD(MapLighting, self_lit, BOOL, "off", .help = "Of a layer or an object."),
    FIELD(MapLighting, cast_shadows, BOOL, "on", .help = "Of a layer or an object."),
};
static const DioFieldTable lighting_table = FIELD_TABLE(MapLighting, map_lighting, lighting_fields);

// The ellipse within an object's box, which an isometric grid has sheared. Gives its angle.
static float fit_ellipse(const DioMapObject *object, DioLightOptions2d *options) {
    DioVec2 across = {object->rect.width, 0}, down = {0, object->rect.height};
    if (object->kind == DIO_MAP_OBJECT_RECTANGLE || object->kind == DIO_MAP_OBJECT_ELLIPSE) {
        across = vec2_sub(object->points[1], object->points[0]);
        down = vec2_sub(object->points[3], object->points[0]);
    }
    if (vec2_cross(across, down) == 0) return 0;
    float xx = across.x * across.x + down.x * down.x, yy = across.y * across.y + down.y * down.y;
    float xy = across.x * across.y + down.x * down.y;
    float angle = xy == 0 ? 0 : atan2f(2 * xy, xx - yy) / 2, shift = xy * tanf(angle);
    options->radius_x = sqrtf(xx + shift) / 2;
    options->radius_y = xx == yy && xy == 0 ? NAN : sqrtf(float_max(yy - shift, 0)) / 2;
    return angle;
}

static void find_odd_property(PlacedMap *map, const MapObject *object,
                              const DioLightOptions2d *options) {
    for (uint32_t i = 0; i < object->properties->count && !map->odd_light; i++) {
        const char *name = object->properties->items[i].name;
        if (object->kind == DIO_MAP_OBJECT_TILE || dio_options_find(options, name)) continue;
        map->odd_light = object;
        map->odd_property = name;
    }
}

// A child of the object's node, whose own origin is a corner.
static bool add_light(Scene *scene, PlacedMap *map, uint32_t index, DioError *error) {
    const DioMapObject *object = &map->object_views[index];
    DioLightOptions2d options = dio_light_options_2d();
    float angle = fit_ellipse(object, &options);
    if (!maps_apply(&map->objects[index], NULL, &options, error)) return false;
    find_odd_property(map, map->objects[index].object, &options);
    DioRect box = object->rect;
    Transform local = {{box.x + box.width / 2, box.y + box.height / 2, 0},
                       {0, 0, sinf(angle / 2), cosf(angle / 2)},
                       {1, 1, 1}};
    uint32_t parent = tree_slot(&scene->tree, object->node);
    uint32_t slot = scene_add_node(scene, parent, &local);
    if (slot == NO_INDEX || !light2d_add(scene, slot, &options))
        return error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", map->revision->content.path);
    map->objects[index].light = tree_node(&scene->tree, slot);
    scene->details.items[slot].name = "Light";
    scene->details.items[slot].owner = scene->details.items[parent].owner;
    return true;
}

// `above` is what the groups and the layer around it came to.
static bool read_node(Scene *scene, MapNode *node, const MapNode *above, MapLighting lighting,
                      DioError *error) {
    lighting.self_lit = above->is_self_lit;
    lighting.cast_shadows = !above->lets_light_through;
    if (!maps_apply(node, NULL, &lighting, error)) return false;
    node->is_self_lit = lighting.self_lit;
    node->lets_light_through = !lighting.cast_shadows;
    Flat *flat = flat_at(scene, tree_slot(&scene->tree, node->node), NULL);
    if (flat && node->is_self_lit) flat_set_self_lit(scene, flat, true);
    return true;
}

static AmbientLevel level_of(const PlacedMap *map, const char *name, DioColor color) {
    const DioProperty *property = properties_find_option(map->data->properties, name);
    return (AmbientLevel){color, .is_set = property && property->text[0]};
}

bool maps_add_lighting(DioApp *app, PlacedMap *map, bool with_lights, DioError *error) {
    Scene *scene = &app->scene;
    const TileMap *data = map->data;
    MapLighting lighting;
    options_init(&lighting_table, &lighting, sizeof lighting);
    if (!maps_apply(&map->root, NULL, &lighting, error)) return false;
    map->root.is_self_lit = lighting.self_lit;
    map->root.lets_light_through = !lighting.cast_shadows;
    for (uint32_t i = 0; i < data->layer_count; i++) {
        uint32_t parent = data->layers[i].parent;
        const MapNode *above = parent == NO_INDEX ? &map->root : &map->layers[parent];
        if (!read_node(scene, &map->layers[i], above, lighting, error)) return false;
    }
    for (uint32_t i = 0; i < data->object_count; i++) {
        const MapObject *object = &data->objects[i];
        if (!read_node(scene, &map->objects[i], &map->layers[object->layer], lighting, error) ||
            (with_lights && field_names_match(object->class_name, "Light2d") &&
             !add_light(scene, map, i, error))) {
            return false;
        }
    }
    if (!with_lights) return true;
    map->ambience =
        (Ambience){{[AMBIENT_DARKNESS] = level_of(map, "ambient_light", lighting.ambient_light),
                    [AMBIENT_BASE] =
                        level_of(map, "ambient_lighting_color", lighting.ambient_lighting_color)}};
    return true;
}

static bool is_light_or_self_lit(const MapTile *tile) {
    const DioProperty *self_lit = properties_find_option(tile->properties, "self_lit");
    return (self_lit && (self_lit->number != 0 || strcmp(self_lit->text, "true") == 0)) ||
           field_names_match(tile->class_name, "Light2d");
}

// One that asks for what only an object can have, or NULL.
static const MapTile *find_odd_tile(const TileMap *map, const CellStore *store) {
    Cell last = 0;
    for (uint32_t i = 0; i < store->count; i++) {
        for (uint32_t at = 0; at < CHUNK_CELLS; at++) {
            Cell cell = store->chunks[i].cells[at];
            if (cell == 0 || cell == last) continue;
            if (is_light_or_self_lit(map_tile(map, cell))) return map_tile(map, cell);
            last = cell;
        }
    }
    return NULL;
}

static void note_odd_tile(const Log *log, const char *path, const TileMap *map) {
    bool may_have_one = false;
    for (uint32_t i = 0; i < map->tile_count; i++)
        may_have_one |= is_light_or_self_lit(&map->tiles[i]);
    for (uint32_t i = 0; i < map->layer_count && may_have_one; i++) {
        const MapTile *tile = find_odd_tile(map, &map->layers[i].cells);
        if (!tile) continue;
        const MapTileset *tileset = &map->tilesets[tile->tileset];
        log_write(log, DIO_LOG_NOTE,
                  "%s: tile %u of \"%s\" is selfLit or a Light2d, which does nothing in the tile "
                  "layer \"%s\"; place it as an object, or make a whole layer selfLit "
                  "[light-property]",
                  path, tile->gid - tileset->first_gid, tileset->name, map->layers[i].name);
        return;
    }
}

static void note_odd_layer(const Log *log, const char *path, const TileMap *map) {
    static const char *const homes[][2] = {{"ambient_light", "the map"},
                                           {"ambient_lighting_color", "the map"},
                                           {"normal_map", "a tileset or a tile"},
                                           {"shininess", "a tileset or a tile"}};
    for (uint32_t index = 0; index < map->layer_count; index++) {
        const MapLayer *layer = &map->layers[index];
        for (size_t i = 0; i < COUNT_OF(homes); i++) {
            const DioProperty *property = properties_find_option(layer->properties, homes[i][0]);
            if (!property) continue;
            log_write(log, DIO_LOG_NOTE,
                      "%s: the property \"%s\" does nothing on the layer \"%s\"; it belongs on %s "
                      "[light-property]",
                      path, property->name, layer->name, homes[i][1]);
            return;
        }
    }
}

void maps_note_lighting(DioApp *app, const PlacedMap *map) {
    const Log *log = &app->assets->log;
    const char *path = map->revision->content.path;
    if (map->odd_light) {
        log_write(log, DIO_LOG_NOTE,
                  "%s: object %u is a Light2d, and its property \"%s\" is not an option of one; "
                  "check the spelling, unless the game reads it [light-property]",
                  path, map->odd_light->id, map->odd_property);
    }
    note_odd_tile(log, path, map->data);
    note_odd_layer(log, path, map->data);
}
