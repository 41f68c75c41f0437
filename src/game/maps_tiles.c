// The public functions on a map's cells and tiles.
#include "game/maps.h"

#include <string.h>

enum { NAMES_SIZE = 240 };

// That of the root if the node is an object. False if there is no grid.
static bool grid_to_world(const DioApp *app, const MapNode *node, Affine *world) {
    uint32_t slot =
        node ? app_slot(app, node->object ? node->map->root.node : node->node) : NO_INDEX;
    if (slot != NO_INDEX) *world = tree_world_now(&app->scene.tree, slot);
    return slot != NO_INDEX;
}

DioCell dio_map_cell_from_point(const DioApp *app, DioNode layer, DioVec2 point) {
    const MapNode *node = app_map_node(app, layer);
    Affine world, from_world;
    if (!grid_to_world(app, node, &world)) return (DioCell){0};
    if (!vec2_is_finite(point)) { // and the cell is then far outside any map
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: the point is NaN or infinite", __func__);
    }
    affine_invert_2d(&world, &from_world);
    return grid_cell_at(&node->map->grid, affine_point_2d(&from_world, point));
}

DioVec2 dio_map_cell_center(const DioApp *app, DioNode layer, DioCell cell) {
    const MapNode *node = app_map_node(app, layer);
    Affine world;
    if (!grid_to_world(app, node, &world)) return (DioVec2){0};
    return affine_point_2d(&world, grid_cell_center(&node->map->grid, cell));
}

// NULL, with an error that lists its map's tile layers, if it is not one.
static const MapNode *require_tiles(const DioApp *app, DioNode layer, const char *function,
                                    DioError *error) {
    uint32_t slot = app_require_slot(app, layer, function, error);
    if (slot == NO_INDEX) return NULL;
    const MapNode *node = map_node_at(&app->scene, slot);
    if (node && node->tiles) return node;
    if (maps_refuse_waiting(app, layer, function, error)) return NULL;
    char names[NAMES_SIZE] = "", kind[NAMES_SIZE + 100];
    for (uint32_t i = 0; node && i < node->map->data->layer_count; i++) {
        const MapNode *other = &node->map->layers[i];
        if (other->tiles) text_list_append(names, sizeof names, other->layer->name);
    }
    text_format(kind, sizeof kind, "a tile layer; find one by its name with dio_node_find%s%s",
                names[0] ? ". Its map has: " : "", names);
    app_wrong_kind(app, slot, kind, function, error);
    return NULL;
}

DioTile dio_map_tile(const DioApp *app, DioNode layer, DioCell cell) {
    DioError failure;
    const MapNode *node = require_tiles(app, layer, __func__, &failure);
    if (!node) app_report(app, &failure, NULL);
    return tile_of_cell(node ? tile_layer_get(node->tiles, cell) : 0);
}

static const MapTile *find_tile(const MapNode *node, DioTile tile) {
    return node && tile.id <= CELL_GID ? map_tile(node->map->data, tile.id) : NULL;
}

static Cell cell_of_tile(DioTile tile) {
    if (tile.id == 0) return 0;
    return tile.id | (tile.flip_x ? CELL_FLIP_X : 0) | (tile.flip_y ? CELL_FLIP_Y : 0) |
           (tile.flip_diagonal ? CELL_FLIP_DIAGONAL : 0) | (tile.turn_120 ? CELL_TURN_120 : 0);
}

static bool check_cell(const MapNode *node, DioCell cell, DioError *error) {
    const TileMap *map = node->map->data;
    CellBox box = {0, 0, map->width, map->height};
    if (map->infinite)
        box = (CellBox){-CELL_FARTHEST, -CELL_FARTHEST, CELL_FARTHEST, CELL_FARTHEST};
    if (cell.x >= box.left && cell.x < box.right && cell.y >= box.top && cell.y < box.bottom)
        return true;
    return error_set(
        error, DIO_ERROR_ARGUMENT,
        "dio_map_set_tile: %s has no cell (%d, %d); they go from (%d, %d) to (%d, %d)%s",
        node->map->revision->content.path, cell.x, cell.y, box.left, box.top, box.right - 1,
        box.bottom - 1, map->infinite ? "" : ", unless it is made infinite in Tiled");
}

static bool set_tile(DioApp *app, DioNode layer, DioCell cell, DioTile tile, DioError *error) {
    static const char function[] = "dio_map_set_tile";
    const MapNode *node = require_tiles(app, layer, function, error);
    if (!node || !check_cell(node, cell, error)) return false;
    if (tile.id == DIO_TILE_NOT_FOUND) {
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: the tile is from a dio_map_find_tile that failed", function);
    }
    if (tile.id != 0 && !find_tile(node, tile)) {
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: %s has no tile %u; dio_map_find_tile gives a tile's global id",
                         function, node->map->revision->content.path, tile.id);
    }
    if (!tile_layer_set(node->tiles, cell, cell_of_tile(tile))) return error_no_memory(error);
    flat_at(&app->scene, app_slot(app, layer), NULL)->rect = tile_layer_rect(node->tiles);
    return true;
}

bool dio_map_set_tile(DioApp *app, DioNode layer, DioCell cell, DioTile tile, DioError *error) {
    DioError failure;
    return set_tile(app, layer, cell, tile, &failure) || app_report(app, &failure, error);
}

static bool find_in_tileset(const DioApp *app, DioNode map, const char *name, uint32_t id,
                            DioTile *tile, DioError *error) {
    static const char function[] = "dio_map_find_tile";
    uint32_t slot = app_require_slot(app, map, function, error);
    const MapNode *node = app_map_node(app, map);
    if (slot == NO_INDEX || maps_refuse_waiting(app, map, function, error)) return false;
    if (!node) {
        app_wrong_kind(app, slot, "a part of a map", function, error);
        return false;
    }
    const TileMap *data = node->map->data;
    const MapTileset *named = NULL;
    for (uint32_t i = 0; name && i < data->tileset_count; i++) {
        if (strcmp(data->tilesets[i].name, name) != 0) continue;
        named = &data->tilesets[i];
        tile->id = named->first_gid + id;
        const MapTile *found = id <= CELL_GID ? find_tile(node, *tile) : NULL;
        if (found && found->tileset == i) return true;
    }
    const char *path = node->map->revision->content.path;
    if (named) {
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: %s: the tileset \"%s\" has %u tiles, and none with the id %u",
                         function, path, name, named->tile_count, id);
    }
    char names[NAMES_SIZE] = "";
    for (uint32_t i = 0; i < data->tileset_count; i++)
        text_list_append(names, sizeof names, data->tilesets[i].name);
    return error_set(error, DIO_ERROR_NOT_FOUND, "%s: %s has no tileset \"%s\"; it has: %s",
                     function, path, name ? name : "(NULL)", data->tileset_count ? names : "none");
}

DioTile dio_map_find_tile(const DioApp *app, DioNode map, const char *tileset, uint32_t id) {
    DioError failure;
    DioTile tile = {0};
    if (find_in_tileset(app, map, tileset, id, &tile, &failure)) return tile;
    app_report(app, &failure, NULL);
    return (DioTile){.id = DIO_TILE_NOT_FOUND};
}

const char *dio_map_tile_class(const DioApp *app, DioNode map, DioTile tile) {
    const MapTile *found = find_tile(app_map_node(app, map), tile);
    return found ? found->class_name : "";
}

const DioProperties *dio_map_tile_properties(const DioApp *app, DioNode map, DioTile tile) {
    const MapTile *found = find_tile(app_map_node(app, map), tile);
    return found ? found->properties : NULL;
}
