// What maps look like. Expected pixels follow Tiled's manual.
#include "maps.h"

#include "asset/map_grid.h"
#include "game/maps.h"
#include "text/font.h"

#define PLACES(width, height, attributes, inside) TILESET(places, width, height, attributes, inside)
#define CSV(width, height, cells)                                                                  \
    "<layer name='ground' width='" #width "' height='" #height "'><data encoding='csv'>" cells     \
    "</data></layer>"

static void redraw(Easel *easel) { picture_draw(easel->picture); }

static void clear(DioApp *app) { dio_node_destroy(app, dio_app_world(app)); }

static const TileLayer *ground_of(DioApp *app, DioNode map) {
    return app_map_node(app, dio_node_find(app, map, "ground"))->tiles;
}

// The diagonal flip swaps the axes first, and the bottom left corner stays in that of the cell.
MAP_TEST(t1_all_eight_flips_of_a_tile_that_is_not_square_and_its_shapes_follow) {
    DioNode map = spawn_map(easel, SQUARES, "%s",
                            PLACES(16, 8, "", "<tileoffset x='3' y='-2'/>") EMPTY_LAYER);
    for (int flips = 0; flips < 8; flips++) {
        DioTile tile = {4, flips & 1, flips & 2, flips & 4, false};
        put_tile(app, map, 2, 3, tile);
        redraw(easel);
        int width = tile.flip_diagonal ? 8 : 16, height = 24 - width;
        int left = 16 + 3, top = 32 - 2 - height;
        assert_drawn(easel, (float)left, (float)top, (float)width, (float)height);
        const TileLayer *layer = ground_of(app, map);
        DioCell cell = {2, 3};
        Affine matrix =
            tile_matrix_in_layer(layer->map, &layer->grid, cell, tile_layer_get(layer, cell));
        for (int i = 0; i < 16 * 8; i++) {
            int u = i % 16, v = i / 16;
            int x = tile.flip_diagonal ? v : u, y = tile.flip_diagonal ? u : v;
            x = left + (tile.flip_x ? width - 1 - x : x);
            y = top + (tile.flip_y ? height - 1 - y : y);
            assert_texel(easel, x, y, 16 + u, 8 + v);
            assert_point(affine_point_2d(&matrix, (DioVec2){(float)u + 0.5f, (float)v + 0.5f}),
                         (float)x + 0.5f, (float)y + 0.5f);
        }
    }
}

MAP_TEST(t1_on_a_hexagonal_map_two_bits_turn_a_flipped_tile_about_its_centre) {
    DioNode map = spawn_map(
        easel,
        GRID(hexagonal, 1, 1, 32, 32) "hexsidelength='16' staggeraxis='x' staggerindex='odd'", "%s",
        TILESET(colors, 32, 32, "", "") EMPTY_LAYER);
    dio_node_set_position_2d(app, map, (DioVec2){16, 16});
    for (int bits = 0; bits < 16; bits++) {
        DioTile tile = {1, bits & 1, bits & 2, bits & 4, bits & 8};
        put_tile(app, map, 0, 0, tile);
        redraw(easel);
        double angle = PI / 3.0 * (tile.flip_diagonal + 2 * tile.turn_120);
        for (int square = 0; square < 16; square++) {
            int column = square % 4, row = square / 4;
            double x = (column * 8 - 12) * (tile.flip_x ? -1 : 1);
            double y = (row * 8 - 12) * (tile.flip_y ? -1 : 1);
            assert_int_equal(tile_at(easel, (int)(32 + x * cos(angle) - y * sin(angle)),
                                     (int)(32 + x * sin(angle) + y * cos(angle))),
                             square + 1);
        }
    }
}

// Tile 6 has other colours on every side. It is half transparent, so an overlap would show too.
MAP_TEST(t2_no_seams_or_foreign_texels_at_any_zoom_or_place) {
    enum { FAR = 3000 };
    DioNode map = spawn_map(easel, SQUARES "infinite='1'", "%s",
                            COLORS "<layer name='ground' opacity='0.5'/>");
    for (int32_t i = 0; i < 2 * 80 * 80; i++) {
        int32_t start = i < 80 * 80 ? -40 : FAR - 40;
        put_tile(app, map, start + i % 80, start + i / 80 % 80,
                 (DioTile){6, i % 3 == 0, i % 5 == 0, i % 7 == 0, false});
    }
    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    DioRandom random = dio_random_seed(2, 0);
    for (int round = 0; round < 96; round++) {
        dio_app_set_filter(app, round & 1 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST);
        float center = round & 2 ? FAR * 8 : 0;
        DioVec2 place = {center + dio_random_float(&random, -9, 9),
                         center + dio_random_float(&random, -9, 9)};
        float zoom = dio_random_float(&random, 0.2f, 4);
        if (round < 16) { // edges through the very centres of pixels
            place = (DioVec2){center + 0.5f, center + 0.5f};
            zoom = 1;
        }
        dio_node_set_position_2d(app, camera, place);
        dio_camera_set_zoom(app, camera, zoom, NULL);
        dio_node_set_angle(app, camera, round & 4 ? dio_random_float(&random, 0, 6) : 0);
        dio_node_set_scale_2d(app, map, round & 8 ? (DioVec2){1.0007f, 0.9993f} : (DioVec2){1, 1});
        redraw(easel);
        assert_area(easel->picture, 0, 0, SIDE, SIDE, 0x202080);
    }
}

// Four tiles of 16 by 16 overlap at (12, 12), each with one quarter of the sheet.
MAP_TEST(the_render_order_decides_which_tile_is_in_front) {
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    static const int last[][2] = {{16 + 4, 16 + 4}, {16 + 4, 12}, {12, 16 + 4}, {12, 12}};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        char attributes[256];
        text_format(attributes, sizeof attributes, GRID(orthogonal, 2, 3, 8, 8) "renderorder='%s'",
                    orders[i]);
        clear(app);
        spawn_map(easel, attributes, "%s", PLACES(16, 16, "", "") CSV(2, 3, "0,0,1,2,3,4"));
        redraw(easel);
        assert_texel(easel, 12, 12, last[i][0], last[i][1]);
    }
}

MAP_TEST(large_and_offset_tiles_reach_in_from_outside_the_view) {
    DioNode map = spawn_map(
        easel, SQUARES "infinite='1'", "%s",
        PLACES(32, 32, "",
               "<tileoffset x='100' y='-200'/>") "<layer "
                                                 "name='ground'><data encoding='csv'><chunk "
                                                 "x='-16' y='36' width='1' "
                                                 "height='1'>1</chunk></data></layer>");
    dio_node_set_position_2d(app, map, (DioVec2){0, -3});
    redraw(easel);
    assert_drawn(easel, 0, 61, 4, 3);
    assert_texel(easel, 0, 61, 28, 0);
}

MAP_TEST(tiles_may_take_the_size_of_the_grid_stretched_or_fitted) {
    spawn_map(easel, GRID(orthogonal, 1, 1, 32, 32), "%s",
              PLACES(16, 8, "tilerendersize='grid'", "") CSV(1, 1, "1"));
    redraw(easel);
    assert_drawn(easel, 0, 0, 32, 32);
    assert_texel(easel, 31, 4, 15, 1);
    clear(app);
    spawn_map(easel, GRID(orthogonal, 1, 1, 32, 32), "%s",
              PLACES(16, 8, "tilerendersize='grid' fillmode='preserve-aspect-fit'",
                     "<tileoffset x='1' y='2'/>") CSV(1, 1, "1"));
    redraw(easel);
    assert_drawn(easel, 2, 8 + 4, 32, 16);
}

MAP_TEST(t6_tile_objects_hang_from_their_alignment) {
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    for (int i = 0; i < 9; i++) {
        clear(app);
        spawn_map(easel, SQUARES,
                  PLACES(8, 4, "objectalignment='%s'",
                         "<tileoffset x='1' y='-1'/>") "<objectgroup><object gid='1' x='32' y='32' "
                                                       "width='16' height='12'/></objectgroup>",
                  names[i]);
        redraw(easel);
        int column = i % 3, row = i / 3;
        assert_drawn(easel, (float)(32 - column * 8 + 2), (float)(32 - row * 6 - 3), 16, 12);
    }
    clear(app);
    spawn_map(easel, GRID(isometric, 4, 4, 16, 8), "%s",
              COLORS "<objectgroup><object gid='1' x='24' y='16'/></objectgroup>");
    redraw(easel);
    assert_drawn(easel, 32 + 8 - 4, 20 - 8, 8, 8);
}

MAP_TEST(t6_tile_objects_flip_in_place_and_turn_about_their_position) {
    for (uint32_t flips = 0; flips < 4; flips++) {
        clear(app);
        DioNode map = spawn_map(
            easel, SQUARES,
            PLACES(8, 4, "", "") "<objectgroup><object id='1' gid='%u' x='20' y='30' width='16' "
                                 "height='12' rotation='90'/><object x='1' y='1' width='9' "
                                 "height='9'/></objectgroup>",
            2 | flips << 30);
        redraw(easel);
        assert_drawn(easel, 20, 30, 12, 16);
        // What was its top left corner is now at the top right.
        int u = flips & 2 ? 7 : 0, v = flips & 1 ? 3 : 0;
        assert_texel(easel, 31, 30, 8 + u, v);
        assert_texel(easel, 20, 45, 15 - u, 3 - v);
        const MapNode *node = app_map_node(app, dio_map_find_object(app, map, 1));
        Affine matrix = tile_matrix_in_object(node->map->data, node->object);
        assert_point(affine_point_2d(&matrix, (DioVec2){u ? 8 : 0, v ? 4 : 0}), 0, -12);
    }
}

#define TWO_OBJECTS(order, first, second)                                                          \
    COLORS "<objectgroup draworder='" order "'><object id='1' gid='1' " first "/>"                 \
           "<object gid='2' " second "/></objectgroup>"

MAP_TEST(top_down_layers_stay_sorted_as_their_objects_move) {
    spawn_map(easel, SQUARES, "%s", TWO_OBJECTS("index", "y='12'", "y='10'"));
    redraw(easel);
    assert_int_equal(tile_at(easel, 4, 6), 2);
    clear(app);
    DioNode map = spawn_map(easel, SQUARES, "%s", TWO_OBJECTS("topdown", "y='12'", "y='10'"));
    redraw(easel);
    assert_int_equal(tile_at(easel, 4, 6), 1);
    dio_node_set_position_2d(app, dio_map_find_object(app, map, 1), (DioVec2){0, 9});
    redraw(easel);
    assert_int_equal(tile_at(easel, 4, 6), 2);
}

MAP_TEST(without_sorting_an_isometric_map_has_the_order_of_an_exported_image) {
    const char *path = write_map(easel, GRID(isometric, 4, 4, 16, 8), "%s",
                                 TWO_OBJECTS("topdown", "x='16' y='17'", "x='19' y='16'"));
    DioMapOptions options = dio_map_options();
    for (int sorts = 0; sorts <= 1; sorts++) {
        clear(app);
        options.sort_by_y = sorts;
        spawn_path(easel, path, &options);
        redraw(easel);
        assert_int_equal(tile_at(easel, 33, 13), sorts ? 2 : 1);
    }
}

MAP_TEST(tints_and_opacities_multiply_down_the_groups) {
    spawn_map(easel, GRID(orthogonal, 1, 1, 8, 8), "%s",
              COLORS "<group opacity='0.5' tintcolor='#80ff80' offsetx='8'>"
                     "<group tintcolor='#ffff80' offsety='16'>" CSV(
                         1, 1, "16") "</group></group>"
                                     "<group visible='0'>" CSV(1, 1, "1") "</group>");
    redraw(easel);
    assert_drawn(easel, 8, 16, 8, 8);
    assert_area(easel->picture, 8, 16, 8, 8, 0x306020);
}

#define ANIMATED                                                                                   \
    TILESET(colors, 8, 8, "",                                                                      \
            "<tile id='0'><animation><frame tileid='4' duration='100'/><frame tileid='5' "         \
            "duration='300'/></animation></tile><tile id='1'><animation><frame tileid='6' "        \
            "duration='100'/><frame tileid='7' duration='0'/></animation></tile>")

static void check_frames(Easel *easel, int looping, int stopping) {
    redraw(easel);
    assert_int_equal(tile_at(easel, 0, 0), looping);
    assert_int_equal(tile_at(easel, 0, 8), looping);
    assert_int_equal(tile_at(easel, 8, 0), stopping);
}

MAP_TEST(animated_tiles_and_objects_follow_game_time) {
    spawn_map(easel, GRID(orthogonal, 2, 1, 8, 8), "%s",
              ANIMATED CSV(2, 1, "1,2") "<objectgroup><object gid='1' y='16'/></objectgroup>");
    check_frames(easel, 5, 7);
    for (int step = 0; step < 5; step++) dio_app_step(app, 1.0f / 60);
    check_frames(easel, 5, 7);
    dio_app_step(app, 1.0f / 60);
    check_frames(easel, 6, 8);
    dio_app_pause(app);
    dio_app_step(app, 0.35f);
    check_frames(easel, 6, 8);
    dio_app_resume(app);
    dio_app_step(app, 0.35f);
    check_frames(easel, 5, 8);
}

#define PICTURE_LAYER(attributes)                                                                  \
    "<imagelayer " attributes "><image source='places.png'/></imagelayer>"

MAP_TEST(image_layers_repeat_along_the_axes_that_they_say) {
    spawn_map(easel, SQUARES, "%s", PICTURE_LAYER("offsetx='5' offsety='7'"));
    redraw(easel);
    assert_drawn(easel, 5, 7, 32, 32);
    clear(app);
    spawn_map(easel, SQUARES, "%s", PICTURE_LAYER("offsetx='3205' offsety='7' repeatx='1'"));
    redraw(easel);
    assert_drawn(easel, 0, 7, 64, 32);
    assert_texel(easel, 4, 8, 31, 1);
    assert_texel(easel, 37, 8, 0, 1);
    clear(app);
    spawn_map(easel, SQUARES, "%s", PICTURE_LAYER("offsety='-3201' repeatx='1' repeaty='1'"));
    redraw(easel);
    assert_texel(easel, 63, 63, 31, 0);
}

MAP_TEST(a_repeating_image_from_afar_takes_no_more_quads_than_the_pixels_can_show) {
    DioNode map = spawn_map(easel, SQUARES, "%s", PICTURE_LAYER("repeatx='1' repeaty='1'"));
    dio_node_set_scale(app, map, (DioVec3){0.002f, 0.002f, 1}); // 1,000 copies each way
    redraw(easel);
    assert_drawn(easel, 0, 0, 64, 64);
    assert_in_range(dio_app_stats(app)->quads, 1, 3 * 64 * 64);
}

// A layer moves by (1 - factor) times the way from the origin to the centre of the view.
MAP_TEST(parallax_counts_from_the_maps_origin_and_multiplies_down_groups) {
    const char *path = write_map(
        easel, GRID(orthogonal, 1, 1, 8, 8) "parallaxoriginx='-8' parallaxoriginy='4'", "%s",
        COLORS "<group parallaxx='0.5' parallaxy='0'><group parallaxx='0.5'>" CSV(
            1, 1, "1") "</group></group>");
    spawn_path(easel, path, NULL);
    redraw(easel);
    assert_drawn(easel, 0.75f * (32 + 8), 32 - 4, 8, 8);
    clear(app);
    DioMapOptions options = dio_map_options();
    options.parallax = false;
    spawn_path(easel, path, &options);
    redraw(easel);
    assert_drawn(easel, 0, 0, 8, 8);
}

MAP_TEST(the_background_fills_the_bounds_or_all_of_an_infinite_map) {
    spawn_map(easel, GRID(orthogonal, 2, 3, 8, 8) "backgroundcolor='#80ff0000'", "%s", "");
    redraw(easel);
    assert_drawn(easel, 0, 0, 16, 24);
    assert_pixel(easel->picture, 0, 0, 0x800000);
    spawn_map(easel, SQUARES "infinite='1' backgroundcolor='#0000ff'", "%s", "");
    redraw(easel);
    assert_area(easel->picture, 0, 0, SIDE, SIDE, 0x0000FF);
}

MAP_TEST(text_objects_are_text_nodes_unless_they_are_left_out) {
    const char *path = write_map(
        easel, SQUARES, "%s",
        "<objectgroup><object id='1' x='8' y='4' width='40' height='20'><text pixelsize='200' "
        "fontfamily='Papyrus' color='#00ff00' halign='center' valign='center'>&#x2588;</text>"
        "</object></objectgroup>");
    DioMapOptions options = dio_map_options();
    options.text = false;
    spawn_path(easel, path, &options);
    redraw(easel);
    assert_drawn(easel, 0);
    assert_string_equal(easel->picture->log, "");
    DioNode text = dio_map_find_object(app, spawn_path(easel, path, NULL), 1);
    redraw(easel);
    assert_drawn(easel, 8, 4, 40, 20);
    assert_area(easel->picture, 8, 4, 40, 20, 0x00FF00);
    assert_string_equal(dio_text_string(app, text), "\xE2\x96\x88");
    assert_contains(easel->picture->log, "text in \"Papyrus\" is drawn in the built-in font");

    DioAsset font = registry_add(&app->assets->registry, font_built_in(), NULL);
    assert_true(dio_asset_add_name(app->assets, font, "Papyrus", NULL));
    text = dio_map_find_object(app, spawn_path(easel, path, NULL), 1);
    DioTextOptions style = dio_text_options();
    assert_true(dio_text_get_options(app, text, &style, NULL));
    assert_int_equal(style.font.id, font.id);
}

MAP_TEST(a_frame_takes_only_the_tiles_in_view_in_one_call) {
    DioNode map = spawn_map(easel, GRID(orthogonal, 200, 200, 8, 8), "%s", COLORS EMPTY_LAYER);
    for (int32_t i = 0; i < 200 * 200; i++)
        put_tile(app, map, i % 200, i / 200, (DioTile){.id = 1 + (uint32_t)i % 16});
    dio_node_set_position_2d(app, map, (DioVec2){-740, -740});
    const DioStats *stats = picture_draw(easel->picture);
    assert_int_equal(stats->quads, 9 * 9);
    assert_int_equal(stats->draw_calls, 1);
}

MAP_TEST(a_layer_from_several_images_takes_one_call) {
    spawn_map(easel, GRID(orthogonal, 4, 1, 16, 32), "%s",
              "<tileset firstgid='1' name='all' tilewidth='32' tileheight='32'>"
              "<tile id='0' x='8' y='16' width='16' height='8'><image source='places.png'/></tile>"
              "<tile id='1' x='16' width='8' height='8'><image source='colors.png'/></tile>"
              "</tileset>" CSV(4, 1, "1,2,1,2"));
    assert_int_equal(picture_draw(easel->picture)->draw_calls, 1);
    assert_texel(easel, 33, 26, 9, 18);
    assert_area(easel->picture, 48, 24, 8, 8, 0x8000FF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        map_test(t1_all_eight_flips_of_a_tile_that_is_not_square_and_its_shapes_follow),
        map_test(t1_on_a_hexagonal_map_two_bits_turn_a_flipped_tile_about_its_centre),
        map_test(t2_no_seams_or_foreign_texels_at_any_zoom_or_place),
        map_test(the_render_order_decides_which_tile_is_in_front),
        map_test(large_and_offset_tiles_reach_in_from_outside_the_view),
        map_test(tiles_may_take_the_size_of_the_grid_stretched_or_fitted),
        map_test(t6_tile_objects_hang_from_their_alignment),
        map_test(t6_tile_objects_flip_in_place_and_turn_about_their_position),
        map_test(top_down_layers_stay_sorted_as_their_objects_move),
        map_test(without_sorting_an_isometric_map_has_the_order_of_an_exported_image),
        map_test(tints_and_opacities_multiply_down_the_groups),
        map_test(animated_tiles_and_objects_follow_game_time),
        map_test(image_layers_repeat_along_the_axes_that_they_say),
        map_test(a_repeating_image_from_afar_takes_no_more_quads_than_the_pixels_can_show),
        map_test(parallax_counts_from_the_maps_origin_and_multiplies_down_groups),
        map_test(the_background_fills_the_bounds_or_all_of_an_infinite_map),
        map_test(text_objects_are_text_nodes_unless_they_are_left_out),
        map_test(a_frame_takes_only_the_tiles_in_view_in_one_call),
        map_test(a_layer_from_several_images_takes_one_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
