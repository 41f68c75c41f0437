// The tiles case: scrolling a large map, against the same views of a small one.
#include "bench.h"

#include "asset/tile_map.h"
#include "game/app.h"

#include <diorama/diorama.h>

enum {
    LARGE_SIDE = 4096, // cells
    SMALL_SIDE = 128,
    VIEW_SIDE = 60, // as many cells as there are in 1280x720 pixels
    LAYERS = 3,
    TILE_SIDE = 16,
    SHEET_COLUMNS = 8,
    SHEET_SIDE = SHEET_COLUMNS * TILE_SIDE,
    TILES = SHEET_COLUMNS * SHEET_COLUMNS,
    TARGET_SIDE = 64,
};

typedef struct Scroll {
    DioNode map;
    uint32_t copies; // of the small map, along each side
    uint32_t frame;
} Scroll;

typedef struct Land {
    DioApp *app;
    DioNode camera;
    Scroll large, small;
} Land;

// It repeats every SMALL_SIDE cells. The ground is full, the layers over it have a half and a
// quarter of their cells, and one tile in eight is flipped.
static Cell cell_at(uint32_t layer, uint32_t x, uint32_t y) {
    uint32_t hash =
        ((layer * SMALL_SIDE + y % SMALL_SIDE) * SMALL_SIDE + x % SMALL_SIDE) * 0x9E3779B1U;
    hash = (hash ^ hash >> 15) * 0x85EBCA6BU >> 8;
    if (hash % (1U << layer) != 0) return 0;
    return (1 + (hash >> 4) % TILES) | ((hash >> 12) % 8 == 0 ? CELL_FLIP_X : 0);
}

static bool fill_layer(MapLayer *layer, Arena *arena, uint32_t index, int32_t side) {
    *layer = (MapLayer){.name = "",
                        .class_name = "",
                        .properties = &no_properties,
                        .kind = DIO_MAP_LAYER_TILES,
                        .parent = NO_INDEX,
                        .parallax = {1, 1},
                        .opacity = 1,
                        .tint = {1, 1, 1, 1},
                        .visible = true,
                        .used = {0, 0, side, side},
                        .image = NO_INDEX};
    for (int32_t y = 0; y < side; y += CHUNK_SIDE) {
        for (int32_t x = 0; x < side; x += CHUNK_SIDE) {
            Cell *cells =
                cells_edit_chunk(&layer->cells, NULL, arena, chunk_of_cell(x), chunk_of_cell(y));
            if (!cells) return false;
            for (uint32_t i = 0; i < CHUNK_CELLS; i++)
                cells[i] =
                    cell_at(index, (uint32_t)x + i % CHUNK_SIDE, (uint32_t)y + i / CHUNK_SIDE);
        }
    }
    return true;
}

static bool fill_tileset(AssetContent *content) {
    static const MapTileset tileset = {.name = "",
                                       .class_name = "",
                                       .path = "",
                                       .properties = &no_properties,
                                       .first_gid = 1,
                                       .tile_count = TILES,
                                       .tile_width = TILE_SIDE,
                                       .tile_height = TILE_SIDE,
                                       .grid_width = 1,
                                       .grid_height = 1};
    Image *image = ARENA_NEW(content->arena, Image, 1);
    uint32_t *pixels = ARENA_NEW(content->arena, uint32_t, SHEET_SIDE * SHEET_SIDE);
    MapTile *tiles = ARENA_NEW(content->arena, MapTile, TILES);
    uint32_t *tile_of_gid = ARENA_NEW(content->arena, uint32_t, TILES + 1);
    if (!image || !pixels || !tiles || !tile_of_gid) return false;
    for (uint32_t i = 0; i < SHEET_SIDE * SHEET_SIDE; i++) pixels[i] = i * 0x010305U | 0xFF000000U;
    *image = (Image){"", SHEET_SIDE, SHEET_SIDE, (const uint8_t *)pixels};
    content->images = image;
    content->image_count = 1;
    tile_of_gid[0] = NO_INDEX;
    for (uint32_t i = 0; i < TILES; i++) {
        uint32_t left = i % SHEET_COLUMNS * TILE_SIDE, top = i / SHEET_COLUMNS * TILE_SIDE;
        tiles[i] = (MapTile){.gid = i + 1,
                             .source = {(float)left, (float)top, TILE_SIDE, TILE_SIDE},
                             .size = {TILE_SIDE, TILE_SIDE},
                             .class_name = "",
                             .properties = &no_properties,
                             .normal_map = NO_INDEX};
        tile_of_gid[i + 1] = i;
    }
    TileMap *map = content->data;
    map->tilesets = &tileset;
    map->tileset_count = 1;
    map->tiles = tiles;
    map->tile_count = TILES;
    map->tile_of_gid = tile_of_gid;
    map->listed_gids = TILES + 1;
    return true;
}

static bool fill_map(AssetContent *content, int32_t side) {
    MapLayer *layers = ARENA_NEW(content->arena, MapLayer, LAYERS);
    *(TileMap *)content->data = (TileMap){.class_name = "",
                                          .properties = &no_properties,
                                          .width = side,
                                          .height = side,
                                          .tile_width = TILE_SIDE,
                                          .tile_height = TILE_SIDE,
                                          .used = {0, 0, side, side},
                                          .layers = layers,
                                          .layer_count = LAYERS};
    bool filled = layers && fill_tileset(content);
    for (uint32_t i = 0; filled && i < LAYERS; i++)
        filled = fill_layer(&layers[i], content->arena, i, side);
    return filled;
}

static bool add_map(DioApp *app, Scroll *scroll, int32_t side, DioError *error) {
    AssetContent content = content_create(DIO_ASSET_MAP, "land.tmx", sizeof(TileMap));
    if (!content.data || !fill_map(&content, side)) {
        content_destroy(content);
        return error_no_memory(error);
    }
    DioAsset asset = registry_add(&app->assets->registry, content, NULL);
    if (asset.id == 0) return error_no_memory(error);
    *scroll = (Scroll){dio_map_spawn(app, asset, NULL, error), (uint32_t)side / SMALL_SIDE, 0};
    return scroll->map.id != 0;
}

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Land *land = run->state;
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = TARGET_SIDE;
    options.samples = 1;
    options.threads = settings->threads;
    land->app = dio_app_create("diorama-bench", &options, error);
    if (!land->app) return false;
    run->items = 1;
    DioCameraOptions lens = dio_camera_options();
    lens.zoom = (float)TARGET_SIDE / (VIEW_SIDE * TILE_SIDE);
    land->camera = dio_camera_create_2d(land->app, &lens, error);
    // The size is that of the map's area.
    int32_t side = SMALL_SIDE * (int32_t)round(sqrt(settings->size) * LARGE_SIDE / SMALL_SIDE);
    return land->camera.id != 0 && add_map(land->app, &land->large, side, error) &&
           add_map(land->app, &land->small, SMALL_SIDE, error);
}

// The view circles within a copy of the small map, and every eighth frame goes to another copy.
static bool draw_frame(Run *run, Scroll *scroll, DioError *error) {
    Land *land = run->state;
    dio_node_set_visible(land->app, land->large.map, scroll == &land->large);
    dio_node_set_visible(land->app, land->small.map, scroll == &land->small);
    uint32_t visit = scroll->frame / 8;
    uint32_t column = visit * 7 % scroll->copies, row = visit * 11 % scroll->copies;
    float angle = 0.05f * (float)scroll->frame++, radius = (SMALL_SIDE - VIEW_SIDE) / 2.0f - 4;
    DioVec2 cell = {((float)column + 0.5f) * SMALL_SIDE + radius * cosf(angle),
                    ((float)row + 0.5f) * SMALL_SIDE + radius * sinf(angle)};
    dio_node_set_position_2d(land->app, land->camera, vec2_scale(cell, TILE_SIDE));
    dio_app_step(land->app, 1.0f / 60);
    if (!dio_app_draw(land->app, error)) return false;
    run->draw_calls = run->all_draw_calls = dio_app_stats(land->app)->draw_calls;
    return true;
}

static bool scroll_large(Run *run, DioError *error) {
    return draw_frame(run, &((Land *)run->state)->large, error);
}

static bool scroll_small(Run *run, DioError *error) {
    return draw_frame(run, &((Land *)run->state)->small, error);
}

static void tear_down(Run *run) { dio_app_destroy(((Land *)run->state)->app); }

const Case tiles_case = {.name = "tiles",
                         .item = "frames",
                         .iterations = 300,
                         .state_size = sizeof(Land),
                         .set_up = set_up,
                         .iterate = scroll_large,
                         .baseline = scroll_small,
                         .tear_down = tear_down};
