// Where cells are, and which of them an area takes in.
#include "maps.h"

#include "game/maps.h"

#define STAGGER(axis, index) "staggeraxis='" #axis "' staggerindex='" #index "' "
#define HEXAGONS(side) "hexsidelength='" #side "' "
#define ENDLESS "infinite='1' "

static const char *const grids[] = {
    GRID(orthogonal, 5, 7, 8, 6) ENDLESS,
    GRID(orthogonal, 5, 7, 8, 6) ENDLESS "renderorder='left-up'",
    GRID(orthogonal, 5, 7, 8, 6) ENDLESS "renderorder='right-up'",
    GRID(orthogonal, 5, 7, 8, 6) ENDLESS "renderorder='left-down'",
    GRID(isometric, 5, 7, 16, 8) ENDLESS "renderorder='left-up'",
    GRID(isometric, 5, 7, 15, 9) ENDLESS,
    GRID(staggered, 5, 7, 16, 8) ENDLESS STAGGER(y, odd),
    GRID(staggered, 5, 7, 16, 8) ENDLESS STAGGER(x, even),
    GRID(hexagonal, 5, 7, 14, 16) ENDLESS STAGGER(y, even) HEXAGONS(8),
    GRID(hexagonal, 5, 7, 17, 15) ENDLESS STAGGER(x, odd) HEXAGONS(7),
};
enum { LEFT_UP = 1, RIGHT_UP, LEFT_DOWN };

static DioRect frame_of(Easel *easel, const char *attributes, const char *inside) {
    DioNode map = spawn_map(easel, attributes, COLORS "%s", inside);
    return dio_asset_map_frame(dio_app_assets(easel->picture->app),
                               dio_map_asset(easel->picture->app, map));
}

MAP_TEST(a_whole_picture_has_the_size_of_the_grid) {
    assert_box(frame_of(easel, GRID(orthogonal, 5, 7, 8, 6), ""), 0, 0, 40, 42);
    assert_box(frame_of(easel, GRID(isometric, 5, 7, 16, 8), ""), 0, 0, 96, 48);
    assert_box(frame_of(easel, GRID(staggered, 5, 7, 17, 9) STAGGER(y, odd), ""), 0, 0, 88, 32);
    assert_box(frame_of(easel, GRID(staggered, 5, 1, 16, 8) STAGGER(y, even), ""), 0, 0, 80, 8);
    assert_box(frame_of(easel, GRID(hexagonal, 5, 7, 14, 16) STAGGER(y, even) HEXAGONS(8), ""), 0,
               0, 5 * 14 + 7, 7 * 12 + 4);
    assert_box(frame_of(easel, GRID(hexagonal, 5, 7, 16, 14) STAGGER(x, odd) HEXAGONS(7), ""), 0, 0,
               5 * 11 + 4, 7 * 14 + 7);
}

MAP_TEST(an_infinite_map_is_framed_by_blocks_of_sixteen) {
    const char *layer = "<layer><data encoding='csv'>"
                        "<chunk x='-1' y='3' width='1' height='1'>1</chunk>"
                        "<chunk x='16' y='47' width='1' height='1'>1</chunk></data></layer>";
    assert_box(frame_of(easel, GRID(orthogonal, 5, 7, 8, 6) ENDLESS, layer), -128, 0, 384, 288);
    assert_box(frame_of(easel, GRID(isometric, 5, 7, 16, 8) ENDLESS, layer), (-16 - 48 + 7) * 8,
               -16 * 4, 96 * 8, 96 * 4);
}

MAP_TEST(offsets_grow_the_frame_and_not_the_bounds) {
    const char *layers = "<group offsetx='10' offsety='-1.5'>"
                         "<objectgroup offsetx='0.25' visible='0'/></group>"
                         "<imagelayer offsetx='-3' offsety='4'/>";
    assert_box(frame_of(easel, SQUARES, layers), -3, -2, 64 + 3 + 11, 64 + 2 + 4);
    DioNode map = spawn_map(easel, SQUARES, "%s", layers);
    dio_node_set_scale_2d(app, map, (DioVec2){2, 3});
    dio_node_set_position_2d(app, map, (DioVec2){5, 6});
    assert_box(dio_map_bounds(app, map), 5, 6, 128, 192);
}

MAP_TEST(cells_are_where_tiled_has_them) {
    static const DioVec2 centers_of_3_2[] = {{28, 15}, {28, 15},       {28, 15}, {28, 15},
                                             {64, 24}, {59.5f, 27.5f}, {56, 12}, {32, 20},
                                             {56, 32}, {41, 42}};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        DioNode map = spawn_map(easel, grids[i], "%s", "");
        assert_point(dio_map_cell_center(app, map, (DioCell){3, 2}), centers_of_3_2[i].x,
                     centers_of_3_2[i].y);
    }
}

// A cell's shape is convex and these points are just inside its corners.
MAP_TEST(a_point_is_in_the_cell_whose_shape_holds_it) {
    static const DioVec2 tips[][2] = {{{4, 3}, {4, -3}}, {{4, 3}, {4, -3}}, {{4, 3}, {4, -3}},
                                      {{4, 3}, {4, -3}}, {{8, 0}, {0, 4}},  {{6, 0}, {0, 3}},
                                      {{8, 0}, {0, 4}},  {{8, 0}, {0, 4}},  {{7, 4}, {0, 8}},
                                      {{7, 0}, {3, 7}}};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        DioNode map = spawn_map(easel, grids[i], "%s", "<layer name='ground' offsetx='100'/>");
        DioNode layer = dio_node_find(app, map, "ground");
        dio_node_set_position_2d(app, map, (DioVec2){-7, 9});
        for (int32_t n = 0; n < 49 * 8; n++) {
            DioCell cell = {n % 7 - 3, n / 7 % 7 - 3};
            DioVec2 tip = vec2_scale(tips[i][n / 49 % 2], 0.98f);
            tip = (DioVec2){n / 98 % 2 ? -tip.x : tip.x, n / 196 ? -tip.y : tip.y};
            DioCell found = dio_map_cell_from_point(
                app, layer, vec2_add(dio_map_cell_center(app, layer, cell), tip));
            assert_memory_equal(&found, &cell, sizeof cell);
        }
    }
}

enum { HALF_FIELD = 40, FIELD_CELLS = 4 * HALF_FIELD * HALF_FIELD };

typedef struct Visits {
    DioCell cells[FIELD_CELLS];
    int count, runs;
} Visits;

static void note_run(const CellRun *run, void *user) {
    Visits *visits = user;
    visits->runs++;
    for (int32_t i = 0; i < run->count; i++) {
        DioCell cell = {run->first.x + i * run->step.x, run->first.y + i * run->step.y};
        if (run->cells[i * run->stride] == 0) continue;
        assert_int_equal(run->cells[i * run->stride], 1 + (cell.x & 1) + 2 * (cell.y & 1));
        assert_true(visits->count < FIELD_CELLS);
        visits->cells[visits->count++] = cell;
    }
}

static DioRect tile_rect(const TileLayer *layer, DioCell cell) {
    DioVec2 corner = grid_cell_corner(&layer->grid, cell);
    return (DioRect){corner.x - 5, corner.y + (float)layer->grid.height - 16 + 3, 16, 16};
}

// From the top down and then from the left, unless an orthogonal map says otherwise.
static void check_order(const TileLayer *layer, size_t grid, DioCell before, DioCell after) {
    DioRect a = tile_rect(layer, before), b = tile_rect(layer, after);
    bool goes_up = grid == LEFT_UP || grid == RIGHT_UP;
    bool goes_left = grid == LEFT_UP || grid == LEFT_DOWN;
    assert_true(a.y != b.y ? (a.y > b.y) == goes_up : a.x != b.x && (a.x > b.x) == goes_left);
}

MAP_TEST(a_walk_takes_in_every_tile_that_meets_the_area_in_order_and_few_others) {
    static Visits visits;
    DioRandom random = dio_random_seed(4, 0);
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        DioNode map =
            spawn_map(easel, grids[i], "%s",
                      TILESET(colors, 16, 16, "", "<tileoffset x='-5' y='3'/>") EMPTY_LAYER);
        for (int32_t n = 0; n < FIELD_CELLS; n++) {
            int32_t scattered = n * 2003 % FIELD_CELLS;
            int32_t x = scattered % (2 * HALF_FIELD) - HALF_FIELD;
            int32_t y = scattered / (2 * HALF_FIELD) - HALF_FIELD;
            put_tile(app, map, x, y, (DioTile){.id = (uint32_t)(1 + (x & 1) + 2 * (y & 1))});
        }
        const TileLayer *layer = app_map_node(app, dio_node_find(app, map, "ground"))->tiles;
        for (int round = 0; round < 30; round++) {
            DioRect area = {dio_random_float(&random, -400, 200),
                            dio_random_float(&random, -300, 200), dio_random_float(&random, 0, 400),
                            dio_random_float(&random, 0, 300)};
            DioRect near = {area.x - 12, area.y - 12, area.width + 24, area.height + 24};
            visits.count = 0;
            tile_layer_walk(layer, area, note_run, &visits);
            int missing = 0;
            for (int32_t n = 0; n < FIELD_CELLS; n++) {
                DioCell cell = {n % (2 * HALF_FIELD) - HALF_FIELD,
                                n / (2 * HALF_FIELD) - HALF_FIELD};
                missing += rects_meet(tile_rect(layer, cell), area);
            }
            for (int n = 0; n < visits.count; n++) {
                missing -= rects_meet(tile_rect(layer, visits.cells[n]), area);
                assert_true(rects_meet(tile_rect(layer, visits.cells[n]), near));
                if (n > 0) check_order(layer, i, visits.cells[n - 1], visits.cells[n]);
            }
            assert_int_equal(missing, 0);
        }
    }
}

MAP_TEST(a_walk_skips_what_is_empty_however_large_the_area) {
    static Visits visits;
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        DioNode map = spawn_map(easel, grids[i], "%s", COLORS EMPTY_LAYER);
        put_tile(app, map, -16000000, 16000000, (DioTile){.id = 1});
        put_tile(app, map, 16000000, 16000000, (DioTile){.id = 1});
        put_tile(app, map, 0, -16000000, (DioTile){.id = 1});
        visits.count = visits.runs = 0;
        tile_layer_walk(app_map_node(app, dio_node_find(app, map, "ground"))->tiles,
                        (DioRect){-1e30f, -1e30f, 2e30f, 2e30f}, note_run, &visits);
        assert_int_equal(visits.count, 3);
        assert_true(visits.runs <= 3 * 2 * CHUNK_SIDE);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        map_test(a_whole_picture_has_the_size_of_the_grid),
        map_test(an_infinite_map_is_framed_by_blocks_of_sixteen),
        map_test(offsets_grow_the_frame_and_not_the_bounds),
        map_test(cells_are_where_tiled_has_them),
        map_test(a_point_is_in_the_cell_whose_shape_holds_it),
        map_test(a_walk_takes_in_every_tile_that_meets_the_area_in_order_and_few_others),
        map_test(a_walk_skips_what_is_empty_however_large_the_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
