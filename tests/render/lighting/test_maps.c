// Lighting that is set up in Tiled.
#include "dome.h"

#include <math.h>

#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define TILESET(first, inside)                                                                     \
    "<tileset firstgid='" #first                                                                   \
    "' name='stone' tilewidth='16' tileheight='16'><image source='white.png'/>" inside             \
    "</tileset>"
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is text, joined to the rest
#define DOMES(more) TILESET(1, PROPERTIES(PROPERTY("normalMap", "file", "dome.png") more))
#define ONE_TILE                                                                                   \
    "<layer name='ground' width='1' height='1' offsetx='24' offsety='24'><data "                   \
    "encoding='csv'>1</data></layer>"
#define DARK PROPERTIES(PROPERTY("ambientLight", "color", "#ff000000"))

static DioNode try_grid(DioApp *app, Scratch *scratch, const char *orientation, const char *inside,
                        DioError *error) {
    dome_write(scratch, "white.png", DOME_WHITE);
    dome_write(scratch, "dome.png", DOME_GREEN_UP);
    const char *text = arena_format(
        &scratch->arena, "<map version='1.10' %s width='4' height='4' tileheight='16'>\n%s</map>",
        orientation, inside);
    static int count; // a path that is loaded already is not read again
    const char *name = arena_format(&scratch->arena, "%d-cave.tmx", ++count);
    return dio_level_load(app, scratch_write_text(scratch, name, text), NULL, error);
}

#define SQUARES "orientation='orthogonal' tilewidth='16'"

static DioNode load(DioApp *app, Scratch *scratch, const char *inside) {
    DioError error;
    DioNode map = try_grid(app, scratch, SQUARES, inside, &error);
    if (!map.id) fail_msg("%s", error.message);
    return map;
}

static void remove_lamp(DioApp *app) {
    dio_node_destroy(app, dio_node_find(app, dio_app_world(app), "Light"));
}

static void check_all_flips(Picture *picture, DioNode map, uint32_t id, double shininess) {
    DioNode ground = dio_node_find(picture->app, map, "ground");
    for (int flips = 0; flips < 8; flips++) {
        DioTile tile = {id, flips & 1, flips & 2, flips & 4, false};
        assert_true(dio_map_set_tile(picture->app, ground, (DioCell){0, 0}, tile, NULL));
        picture_draw(picture);
        assert_dome(picture, shininess);
    }
}

DOME_TEST(l1_tiles_are_lit_from_the_lights_side_in_all_eight_flips) {
    check_all_flips(picture,
                    load(app, scratch, DOMES(PROPERTY("shininess", "float", "6")) ONE_TILE), 1, 6);
    assert_string_equal(picture->log, "");
}

DOME_TEST(l1_and_so_are_tile_objects) {
    for (unsigned flips = 0; flips < 4; flips++) {
        load(
            app, scratch,
            arena_format(
                &scratch->arena,
                DOMES(
                    "") "<objectgroup><object gid='%u' x='24' y='24' rotation='90'/></objectgroup>",
                flips << 30 | 1));
        picture_draw(picture);
        assert_dome(picture, 0);
    }
}

DOME_TEST(l2_tiles_of_a_collection_have_their_own_and_share_a_draw_call) {
    dome_write(scratch, "art/down.png", DOME_GREEN_DOWN);
    dome_write(scratch, "art/second.png", DOME_WHITE);
    dome_write(scratch, "art/third.png", DOME_WHITE);
    scratch_write_text(
        scratch, "art/set.tsx",
        "<tileset name='set' tilewidth='16' tileheight='16'>" PROPERTIES(PROPERTY("shininess", "int", "3")) "<tile id='0'><image source='../white.png'/>" PROPERTIES(
            PROPERTY("normalMap", "file",
                     "../dome.png")) "</tile>"
                                     "<tile id='1'><image source='second.png'/>" PROPERTIES(
                                         PROPERTY("normal_map", "string", "down.png")
                                             PROPERTY("greenDown", "bool", "true") PROPERTY(
                                                 "shininess", "int",
                                                 "40")) "</tile>"
                                                        "<tile id='2'><image "
                                                        "source='third.png'/></tile></tileset>");
    DioNode map = load(app, scratch,
                       "<tileset firstgid='1' source='art/set.tsx'/><layer name='ground' width='3' "
                       "height='1' offsetx='24' offsety='24'>"
                       "<data encoding='csv'>1,3,2</data></layer>");
    assert_int_equal(picture_draw(picture)->draw_calls, 1);
    assert_area(picture, 40, 24, 16, 16, WHITE);
    for (int x = 1; x <= 2; x++)
        dio_map_set_tile(app, dio_node_find(app, map, "ground"), (DioCell){x, 0}, (DioTile){0},
                         NULL);
    check_all_flips(picture, map, 1, 3);
    check_all_flips(picture, map, 2, 40);
}

DOME_TEST(a_bad_normal_map_or_shininess_is_an_error_with_its_place) {
    DioError error;
    DioAppOptions options = picture_options();
    options.width = 8;
    app = picture_reopen(picture, &options);
    dio_app_screenshot(app, scratch_path(scratch, "narrow.png"), NULL);
    assert_int_equal(try_grid(app, scratch, SQUARES,
                              TILESET(1, PROPERTIES(PROPERTY("normalMap", "file", "narrow.png"))),
                              &error)
                         .id,
                     0);
    assert_contains(error.message, "cave.tmx: line 2");
    assert_contains(error.message,
                    "\"narrow.png\" is 8x64, and the image of the tileset \"stone\" is 16x16");
    assert_int_equal(
        try_grid(app, scratch, SQUARES, DOMES(PROPERTY("shininess", "string", "very")), &error).id,
        0);
    assert_contains(error.message, "shininess of the tileset \"stone\" must be a number");
    load(app, scratch, TILESET(1, PROPERTIES(PROPERTY("normalMap", "file", "gone.png"))));
    assert_contains(picture->log, "gone.png");
}

static Ground black_at(int x, int y) {
    (void)x;
    (void)y;
    return (Ground){0};
}

#define LEVELS                                                                                     \
    PROPERTY("ambientLight", "color", "#c0102030")                                                 \
    PROPERTY("ambientLightingColor", "string", "#ff8000")
#define ORANGE PROPERTY("color", "color", "#ffff8000")
#define SOFT PROPERTY("intensity", "float", "0.5") PROPERTY("softness", "float", "0.4")

DOME_TEST(objects_of_the_class_light2d_are_lights) {
    remove_lamp(app);
    const char *text = arena_format(
        &scratch->arena,
        "%s<objectgroup offsetx='2'>"
        "<object name='lamp' class='Light2d' x='4' y='6' width='40' height='20'>"
        "<ellipse/>%s</object>"
        "<object type='Light2d' x='50' y='30' width='30' height='16' rotation='90'>%s</object>"
        "<object type='Light2d' x='8' y='50'><point/>%s</object>"
        "<object type='Light2d' visible='0' width='99' height='99'/></objectgroup>",
        PROPERTIES(LEVELS), PROPERTIES(ORANGE SOFT),
        PROPERTIES(PROPERTY("illuminationOnly", "bool", "true")),
        PROPERTIES(PROPERTY("radiusX", "int", "9")));
    DioNode map = load(app, scratch, text);
    Lamp lamps[] = {{26, 16, 0, dio_light_options_2d()},
                    plain_lamp(44, 45, 8),
                    {10, 50, 0, dio_light_options_2d()}};
    lamps[0].options.radius_x = 20;
    lamps[0].options.radius_y = 10;
    lamps[0].options.color = (DioColor){1, 128 / 255.0f, 0, 1};
    lamps[0].options.intensity = 0.5f;
    lamps[0].options.softness = 0.4f;
    lamps[1].options.radius_y = 15;
    lamps[2].options.radius_x = 9;
    picture_draw(picture);
    DioColor darkness = {0x10 / 255.0f, 0x20 / 255.0f, 0x30 / 255.0f, 0xC0 / 255.0f};
    assert_lit_as(picture, (&(Lighting){lamps, 3, darkness, CLEAR}), black_at);
    assert_near(dio_stage_base_light(app).g, 128 / 255.0, 1e-6);
    assert_string_equal(picture->log, "");
    DioLightOptions2d options = dio_light_options_2d();
    assert_true(dio_light_get_options_2d(app, dio_node_find(app, map, "lamp"), &options, NULL));
    assert_near(options.radius_y, 10, 0);
}

DOME_TEST(on_an_isometric_map_a_light_fills_the_ellipse_that_tiled_shows) {
    remove_lamp(app);
    slab(app, WHITE, 0, 0, 64, 64);
    try_grid(app, scratch, "orientation='isometric' tilewidth='32'",
             DARK "<objectgroup offsetx='-32'><object type='Light2d' x='8' y='16' width='40' "
                  "height='20'><ellipse/>" PROPERTIES(
                      PROPERTY("illuminationOnly", "bool", "true")) "</object></objectgroup>",
             NULL);
    picture_draw(picture);
    for (int at = 0; at < 64 * 64; at++) {
        int x = at % 64, y = at / 64;
        double across = (x + 0.5 - 32) / 2,
               d = hypot((y + 0.5 + across - 28) / 20, (y + 0.5 - across - 26) / 10);
        if (fabs(d - 1) > 0.01) assert_pixel(picture, x, y, d < 1 ? WHITE : BLACK);
    }
}

DOME_TEST(a_maps_darkness_lasts_as_long_as_the_map) {
    dio_stage_set_darkness(app, (DioColor){0, 0, 0, 0.25f}, NULL);
    load(app, scratch, DARK);
    assert_near(dio_stage_darkness(app).a, 1, 0);
    DioNode twin = dio_map_spawn(app, dio_map_asset(app, dio_level_current(app)), NULL, NULL);
    dio_node_destroy(app, twin);
    assert_near(dio_stage_darkness(app).a, 1, 0);
    dio_node_set_visible(app, dio_level_current(app), false);
    assert_near(dio_stage_darkness(app).a, 0.25, 0);
    load(app, scratch, "");
    assert_near(dio_stage_darkness(app).a, 0.25, 0);
    load(app, scratch, DARK);
    dio_stage_set_darkness(app, (DioColor){0, 0, 0, 0.5f}, NULL);
    assert_near(dio_stage_darkness(app).a, 0.5, 0);
    DioMapOptions options = dio_map_options();
    options.lights = false;
    assert_int_not_equal(
        dio_map_spawn(app, dio_map_asset(app, dio_level_current(app)), &options, NULL).id, 0);
    assert_near(dio_stage_darkness(app).a, 0.5, 0);
}

DOME_TEST(a_bad_property_of_a_light_is_an_error_and_an_unknown_one_a_note) {
    DioError error;
    DioNode before = load(app, scratch, "");
    assert_int_equal(try_grid(app, scratch, SQUARES,
                              DARK
                              "<objectgroup name='lamps'><object id='7' type='Light2d'>" PROPERTIES(
                                  PROPERTY("softness", "float", "3")) "</object></objectgroup>",
                              &error)
                         .id,
                     0);
    assert_contains(error.message,
                    "cave.tmx: object 7 (\"\") in layer \"lamps\": property \"softness\"");
    assert_true(dio_node_is_valid(app, before));
    assert_near(dio_stage_darkness(app).a, 0, 0);
    load(app, scratch,
         "<objectgroup><object id='7' type='Light2d'>" PROPERTIES(
             PROPERTY("intensty", "float", "3")) "</object></objectgroup>");
    assert_contains(picture->log, "object 7 is a Light2d, and its property \"intensty\"");
}

DOME_TEST(self_lit_is_a_property_of_groups_layers_and_objects) {
    remove_lamp(app);
    load(app, scratch,
         DARK TILESET(1, "") "<group>" PROPERTIES(PROPERTY("selfLit", "bool", "true")) ONE_TILE
         "<objectgroup><object gid='1' y='16'/><object gid='1' y='64'>" PROPERTIES(
             PROPERTY("selfLit", "bool", "false")) "</object></objectgroup></group>");
    picture_draw(picture);
    assert_area(picture, 24, 24, 16, 16, WHITE);
    assert_area(picture, 0, 0, 16, 16, WHITE);
    assert_int_equal(picture_count(picture, WHITE), 2 * 16 * 16);
}

#define SOLID(more)                                                                                \
    "<tile id='0'>" more "<objectgroup><object width='16' height='16'/></objectgroup></tile>"
#define NO_SHADOW PROPERTIES(PROPERTY("castShadows", "bool", "false"))
#define TORCH                                                                                      \
    "<objectgroup><object type='Light2d' x='-92' y='-76' width='200' height='200'>" PROPERTIES(    \
        PROPERTY("castShadows", "bool", "true")                                                    \
            PROPERTY("illuminationOnly", "bool", "true")) "</object></objectgroup>"
#define WALLS(more)                                                                                \
    "<layer name='ground' width='4' height='4'>" more                                              \
    "<data encoding='csv'>0,0,1,0,0,0,1,0,0,0,1,0,0,0,1,0</data></layer>"

DOME_TEST(the_collision_shapes_of_tiles_cast_shadows_as_they_are_now) {
    remove_lamp(app);
    slab(app, WHITE, 0, 0, 64, 64);
    DioNode map = load(app, scratch, DARK TILESET(1, SOLID("")) WALLS("") TORCH);
    picture_draw(picture);
    assert_area(picture, 0, 0, 47, 64, WHITE);
    assert_area(picture, 49, 0, 15, 64, BLACK);
    dio_map_set_tile(app, dio_node_find(app, map, "ground"), (DioCell){2, 1}, (DioTile){0}, NULL);
    picture_draw(picture);
    assert_area(picture, 48, 17, 16, 14, WHITE);
    assert_area(picture, 49, 48, 15, 16, BLACK);
    const char *const open[] = {DARK TILESET(1, SOLID(NO_SHADOW)) WALLS("") TORCH,
                                DARK TILESET(1, SOLID("")) WALLS(NO_SHADOW) TORCH};
    for (int i = 0; i < 2; i++) {
        load(app, scratch, open[i]);
        picture_draw(picture);
        assert_area(picture, 0, 0, 64, 64, WHITE);
    }
}

DOME_TEST(so_do_the_objects_of_a_hidden_collision_layer) {
    remove_lamp(app);
    slab(app, WHITE, 0, 0, 64, 64);
    load(app, scratch,
         DARK TORCH "<objectgroup name='collision' visible='0'><object x='22' y='18' width='12' "
                    "height='12'><ellipse/></object>"
                    "<object x='0' y='40' width='16' height='4'>" NO_SHADOW
                    "</object></objectgroup>");
    picture_draw(picture);
    // From (8, 24), a circle of radius 6 at a distance of 20 hides 6 / sqrt(364) either side.
    assert_area(picture, 0, 0, 28, 64, WHITE);
    assert_area(picture, 23, 22, 10, 4, WHITE);
    assert_area(picture, 58, 10, 1, 28, BLACK);
    assert_pixel(picture, 58, 6, WHITE);
    assert_pixel(picture, 58, 41, WHITE);
}

#define BLOCK "<objectgroup><object name='block' gid='1' x='24' y='32'/></objectgroup>"

DOME_TEST(a_hidden_tile_object_or_map_casts_no_shadow) {
    remove_lamp(app);
    slab(app, WHITE, 0, 0, 64, 64);
    DioNode map = load(app, scratch, DARK TILESET(1, SOLID("")) BLOCK);
    Lamp lamp = plain_lamp(8, 24, 100);
    lamp.options.cast_shadows = true;
    place_lamp(app, &lamp);
    const DioNode nodes[] = {dio_node_find(app, map, "block"), map};
    for (int i = 0; i < 4; i++) {
        dio_node_set_visible(app, nodes[i / 2], i % 2);
        picture_draw(picture);
        assert_pixel(picture, 50, 24, i % 2 ? BLACK : WHITE);
    }
}

DOME_TEST(a_tile_object_stops_every_light_but_those_that_it_carries) {
    remove_lamp(app);
    slab(app, WHITE, 0, 0, 64, 64);
    DioNode block = dio_node_find(app, load(app, scratch, DARK TILESET(1, "") BLOCK), "block");
    assert_true(dio_body_attach_capsule_2d(app, block, (DioRect){3, -14, 10, 14}, NULL, NULL));
    Lamp lamp = plain_lamp(11, -8, 100);
    lamp.options.cast_shadows = true;
    DioNode lantern = place_lamp(app, &lamp);
    dio_node_set_parent(app, lantern, block, NULL);
    picture_draw(picture);
    assert_area(picture, 0, 0, 64, 64, WHITE);
    dio_node_set_parent(app, lantern, dio_app_world(app), NULL);
    dio_node_set_position_2d(app, lantern, (DioVec2){50, 24});
    picture_draw(picture);
    assert_pixel(picture, 10, 24, BLACK);
}

#define SELF_LIT PROPERTIES(PROPERTY("selfLit", "bool", "true"))

DOME_TEST(a_property_where_it_does_nothing_gets_a_note) {
    load(app, scratch, TILESET(1, "<tile id='0'>" SELF_LIT "</tile>") BLOCK);
    assert_string_equal(picture->log, "");
    load(app, scratch, TILESET(1, "<tile id='0'>" SELF_LIT "</tile>") ONE_TILE);
    assert_contains(picture->log, "tile 0 of \"stone\" is selfLit or a Light2d");
    load(app, scratch,
         TILESET(1,
                 "<tile id='0' type='Light2d'/>") "<group name='cellar'>" DARK
                                                  "<layer name='lamps' width='1' height='1'><data "
                                                  "encoding='csv'>1</data></layer></group>");
    assert_contains(picture->log, "does nothing in the tile layer \"lamps\"");
    assert_contains(picture->log, "\"ambientLight\" does nothing on the layer \"cellar\"");
}

DOME_TEST(a_whole_map_can_be_self_lit) {
    remove_lamp(app);
    dio_stage_set_darkness(app, PITCH_BLACK, NULL);
    load(app, scratch, SELF_LIT TILESET(1, "") ONE_TILE);
    picture_draw(picture);
    assert_area(picture, 24, 24, 16, 16, WHITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(l1_tiles_are_lit_from_the_lights_side_in_all_eight_flips),
        picture_test(l1_and_so_are_tile_objects),
        picture_test(l2_tiles_of_a_collection_have_their_own_and_share_a_draw_call),
        picture_test(a_bad_normal_map_or_shininess_is_an_error_with_its_place),
        picture_test(objects_of_the_class_light2d_are_lights),
        picture_test(on_an_isometric_map_a_light_fills_the_ellipse_that_tiled_shows),
        picture_test(a_maps_darkness_lasts_as_long_as_the_map),
        picture_test(a_bad_property_of_a_light_is_an_error_and_an_unknown_one_a_note),
        picture_test(self_lit_is_a_property_of_groups_layers_and_objects),
        picture_test(the_collision_shapes_of_tiles_cast_shadows_as_they_are_now),
        picture_test(so_do_the_objects_of_a_hidden_collision_layer),
        picture_test(a_hidden_tile_object_or_map_casts_no_shadow),
        picture_test(a_tile_object_stops_every_light_but_those_that_it_carries),
        picture_test(a_property_where_it_does_nothing_gets_a_note),
        picture_test(a_whole_map_can_be_self_lit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
