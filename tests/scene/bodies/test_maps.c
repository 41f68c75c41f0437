// The solids of Tiled maps.
#include "level.h"

#include <stdio.h>

#define OBJECTS(name, more, objects)                                                               \
    "<objectgroup name='" name "' " more ">" objects "</objectgroup>"

static DioNode find(DioApp *app, const char *name) {
    return dio_node_find(app, dio_app_world(app), name);
}

static bool blocks_from_below(DioApp *app, float x, float y) {
    assert_true(dio_query_ray_2d(app, (DioVec2){x, y - 15}, (DioVec2){x, y + 15}, NULL, NULL));
    return dio_query_ray_2d(app, (DioVec2){x, y + 15}, (DioVec2){x, y - 15}, NULL, NULL);
}

// Tiled's manual: the diagonal flip swaps the axes, and the other two follow. A tile stands on the
// bottom left corner of its cell.
PICTURE_TEST(t1_shapes_follow_all_eight_flips_of_a_tile_that_is_not_square) {
    load_level(app, ENDLESS,
               TILESET(32, 16, "", "<tileoffset x='3' y='-2'/>" POLYGON_TILE(0, "2,1 22,1 2,9"))
                   EMPTY_LAYER("ground", "offsetx='100'", ""));
    for (int flips = 0; flips < 8; flips++) {
        DioTile tile = {1, flips & 1, flips & 2, flips & 4, false};
        put_tile(app, find(app, "ground"), 2, 3, tile);
        float width = tile.flip_diagonal ? 16 : 32, height = 48 - width;
        for (int i = 0; i < 40 * 40; i++) {
            float x = (float)(i % 40) - 3.7f, y = floorf((float)i / 40) - 3.4f; // in the picture
            float u = tile.flip_x ? width - x : x, v = tile.flip_y ? height - y : y;
            float own_x = tile.flip_diagonal ? v : u, own_y = tile.flip_diagonal ? u : v;
            bool inside = own_x > 2 && own_y > 1 && (own_x - 2) / 20 + (own_y - 1) / 8 < 1;
            if (is_solid_at(app, 100 + 32 + 3 + x, 64 - height - 2 + y) != inside)
                fail_msg("flips %d at %g, %g", flips, x, y);
        }
    }
}

PICTURE_TEST(t1_shapes_follow_the_turns_of_a_hexagonal_map) {
    load_level(
        app,
        "orientation='hexagonal' width='4' height='4' tilewidth='32' tileheight='32' "
        "hexsidelength='16' staggeraxis='y' staggerindex='odd' infinite='1'",
        TILESET(32, 32, "",
                "<tile id='0'>" SHAPES(
                    "<object x='26' y='14' width='4' height='4'><ellipse/></object>") "</tile>")
            EMPTY_LAYER("ground", "", ""));
    for (int turns = 0; turns < 4; turns++) {
        put_tile(app, find(app, "ground"), 0, 0,
                 (DioTile){1, .flip_diagonal = turns & 1, .turn_120 = turns & 2});
        for (int sixth = 0; sixth < 6; sixth++) {
            float angle = (float)sixth * 1.0471976f;
            assert_int_equal(is_solid_at(app, 16 + 12 * cosf(angle), 16 + 12 * sinf(angle)),
                             sixth == turns);
        }
    }
}

PICTURE_TEST(tiles_are_solid_in_every_orientation_and_name_their_cells) {
    static const struct {
        const char *attributes;
        DioVec2 center; // of the cell (2, 1)
    } grids[] = {{"'orthogonal'", {80, 24}},
                 {"'isometric'", {64 + 16, 32}},
                 {"'staggered' staggeraxis='y' staggerindex='odd'", {96, 16}},
                 {"'staggered' staggeraxis='x' staggerindex='even'", {48, 32}},
                 {"'hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='8'", {80, 20}}};
    for (int i = 0; i < 5; i++) {
        char attributes[200];
        snprintf(attributes, sizeof attributes,
                 "width='4' height='4' tilewidth='32' tileheight='16' orientation=%s",
                 grids[i].attributes);
        DioNode map = load_level(
            app, attributes,
            TILESET(
                32, 16, "",
                POLYGON_TILE(
                    0, "16,0 32,8 16,16 0,8")) "<layer name='ground' width='4' height='4' "
                                               "visible='0'><data encoding='csv'>"
                                               "0,0,0,0, 0,0,1,0, 0,0,0,0, 0,0,0,2</data></layer>");
        DioVec2 center = grids[i].center;
        DioHit2d hit;
        assert_true(dio_query_ray_2d(app, (DioVec2){center.x + 304, center.y - 603},
                                     (DioVec2){center.x + 4, center.y - 3}, NULL, &hit));
        assert_node(hit.node, find(app, "ground"));
        assert_true(hit.is_tile && hit.cell.x == 2 && hit.cell.y == 1);
        assert_vec2_near(hit.point, center.x + 5.2f, center.y - 5.4f, 1e-3);
        dio_node_destroy(app, map);
        assert_false(is_solid_at(app, center.x, center.y));
    }
}

PICTURE_TEST(an_isometric_tileset_and_map_skew_their_shapes) {
    load_level(
        app,
        "orientation='isometric' width='4' height='4' tilewidth='32' tileheight='16' infinite='1'",
        TILESET(32, 32, "",
                "<grid orientation='isometric' width='32' height='16'/><tile id='0'>" SHAPES(
                    "<object width='16' height='16'/>") "</tile>") EMPTY_LAYER("ground", "", "")
            OBJECTS("collision", "", "<object x='32' y='16' width='16' height='16'/>"));
    put_tile(app, find(app, "ground"), 0, 0, (DioTile){.id = 1});
    // Each is exactly the diamond of a cell.
    for (int i = 0; i < 80 * 60; i++) {
        float x = (float)(i % 80) + 30.3f, y = floorf((float)i / 80) - 10.4f;
        bool tile = fabsf(x - 64) / 16 + fabsf(y - 8) / 8 < 1,
             object = fabsf(x - 80) / 16 + fabsf(y - 32) / 8 < 1;
        assert_int_equal(is_solid_at(app, x, y), tile || object);
    }
}

PICTURE_TEST(a_shape_may_be_turned_and_reach_far_beyond_its_tile) {
    load_level(app, ENDLESS,
               TILESET(16, 16, "",
                       "<tile id='0'>" SHAPES(
                           "<object x='8' width='200' height='4' rotation='90'/>") "</tile>")
                   EMPTY_LAYER("ground", "", ""));
    put_tile(app, find(app, "ground"), 0, 0, (DioTile){.id = 1});
    assert_true(is_solid_at(app, 6, 199) && !is_solid_at(app, 9, 199) && !is_solid_at(app, 6, 201));
}

PICTURE_TEST(rays_and_boxes_over_a_turned_layer_agree_with_a_body_for_each_tile) {
    DioRandom random = dio_random_seed(1, 0);
    DioNode ground = load_ground(app);
    set_layers(app, ground, 2, 0);
    for (int32_t i = 0; i < 100 * 100; i++) {
        int32_t x = i % 100 - 50, y = i / 100 - 50;
        if (dio_random_int(&random, 0, 40)) continue;
        put_tile(app, ground, x, y, (DioTile){.id = BLOCK});
        dio_node_set_parent(app, add_wall(app, (DioRect){(float)x * 16, (float)y * 16, 16, 16}),
                            ground, NULL);
    }
    DioQueryOptions tiles = dio_query_options(), bodies = tiles;
    tiles.mask = 2;
    bodies.mask = 1;
    int hits = 0;
    for (int i = 0; i < 1000; i++) {
        if (i == 500) dio_node_set_angle(app, ground, 0.6f);
        if (i == 750) dio_node_set_scale_2d(app, ground, (DioVec2){-0.5f, 2});
        float at[4];
        for (int k = 0; k < 4; k++) at[k] = dio_random_float(&random, -1200, 1200);
        DioVec2 from = {at[0], at[1]}, to = {at[2], i % 9 ? at[3] : at[1]};
        DioHit2d tile[64], body[64];
        bool hit = dio_query_ray_2d(app, from, to, &bodies, body);
        assert_int_equal(dio_query_ray_2d(app, from, to, &tiles, tile), hit);
        assert_vec2_near(tile->point, body->point.x, body->point.y, 0.02);
        DioVec2 corner = dio_node_position_2d(app, body->node);
        assert_vec2_near(corner, tile->cell.x * 16, tile->cell.y * 16, 0);
        DioRect box = {at[0], at[1], 150, 90};
        assert_int_equal(dio_query_box_2d(app, box, &tiles, tile, 64),
                         dio_query_box_2d(app, box, &bodies, body, 64));
        hits += hit;
    }
    assert_in_range(hits, 300, 900);
}

PICTURE_TEST(a_ray_from_inside_tiles_passes_their_joins_and_meets_the_next_wall) {
    DioNode ground = load_ground(app);
    for (int32_t i = 0; i < 50; i++) put_tile(app, ground, i % 10, i / 10, (DioTile){.id = BLOCK});
    for (int32_t y = -20; y < 20; y++) put_tile(app, ground, 12, y, (DioTile){.id = BLOCK});
    put_tile(app, ground, 9, -1, (DioTile){.id = BLOCK});
    DioHit2d hit;
    for (int i = 0; i < 90; i++) {
        int row = i / 9; // some are along joins, and some through corners
        DioVec2 from = {8, 8 + 8 * (float)(row % 8)}, to = {200, from.y + 24 * (float)(i % 9)};
        assert_true(dio_query_ray_2d(app, from, to, NULL, &hit));
        assert_near(hit.point.x, 192, 1e-3);
    }
    assert_true(dio_query_ray_2d(app, (DioVec2){8, 0}, (DioVec2){200, 0}, NULL, &hit));
    assert_vec2_near(hit.point, 144, 0, 1e-3);
    assert_true(dio_query_ray_2d(app, (DioVec2){16, 0}, (DioVec2){16, 9}, NULL, &hit));
    assert_vec2_near(hit.point, 16, 0, 1e-3);
}

PICTURE_TEST(a_changed_tile_counts_at_once_and_contacts_go_by_cell) {
    DioNode ground = load_ground(app);
    for (int32_t x = -2; x < 3; x++) put_tile(app, ground, x, 1, (DioTile){.id = BLOCK});
    Diary diary = {0}, layer = {0};
    Hero hero = add_hero(app, BUILD_BOX, 8, 0);
    dio_body_on_contact_2d(app, hero.node, write_diary, &diary, NULL);
    dio_body_on_contact_2d(app, ground, write_diary, &layer, NULL);
    DioMove2d move = hero_move(&hero, 0, 99);
    assert_true(move.floor.is_tile && move.floor.cell.x == 0 && move.floor.cell.y == 1);
    assert_step_tells(app, diary, "+ground:0,1 ");
    assert_string_equal(layer.text, "+hero ");
    assert_int_equal(layer.last.other.cell.y, 1);
    hero_move(&hero, -8, 0);
    assert_step_tells(app, diary, "+ground:-1,1 ");
    put_tile(app, ground, 0, 1, (DioTile){.id = BLANK});
    assert_false(is_solid_at(app, 8, 24));
    assert_step_tells(app, diary, "-ground:0,1 ");
    shift(app, ground, 5, -3);
    hero_move(&hero, 0, 1);
    assert_at(app, hero.node, 5, 13, 1e-4);
}

PICTURE_TEST(objects_on_a_collision_layer_are_solid) {
    load_level(app, ENDLESS,
               OBJECTS("COLLISION", "visible='0' offsety='100'",
                       "<object name='box' x='10' width='20' height='4' rotation='90'/>"
                       "<object x='100' width='40' height='20'><ellipse/></object>"
                       "<object x='200'><polygon points='0,0 10,10 20,0 20,20 0,20'/></object>"
                       "<object x='300'><polyline points='0,0 20,0 20,20'/></object>"
                       "<object id='77' x='400'><polygon points='0,0 20,20 20,0 0,21'/></object>"
                       "<object x='500'><point/></object>")
                   OBJECTS("scenery", "", "<object name='bush' width='50' height='50'/>"));
    assert_true(is_solid_at(app, 7, 119) && !is_solid_at(app, 15, 102));
    assert_true(is_solid_at(app, 139, 110) && !is_solid_at(app, 138, 102));
    assert_true(is_solid_at(app, 210, 111) && !is_solid_at(app, 210, 109));
    assert_true(blocks_from_below(app, 310, 100) && !is_solid_at(app, 318, 102));
    assert_true(blocks_from_below(app, 410, 110));
    assert_false(is_solid_at(app, 500, 100) || dio_body_is_attached_2d(app, find(app, "bush")));
    DioBodyOptions options = dio_body_options();
    assert_true(dio_body_get_options_2d(app, find(app, "box"), &options, NULL));
    assert_int_equal(options.type, DIO_BODY_STATIC);
    dio_body_detach_2d(app, find(app, "box"));
    assert_false(is_solid_at(app, 7, 119));
    assert_contains(picture->log, "object 77 in the layer \"COLLISION\" crosses itself");
    assert_contains(picture->log, "[solid-empty]");
}

#define SQUARE_AT(x) "<object x='" #x "' width='9' height='9'/>"

PICTURE_TEST(a_group_named_collision_and_the_property_solid_decide_for_what_is_in_them) {
    load_level(
        app, ENDLESS,
        "<group name='Collision'>" OBJECTS("walls", "", SQUARE_AT(0))
            OBJECTS("doors", "",
                    PROPERTY("solid", "bool", "false") SQUARE_AT(
                        20)) "</group>" OBJECTS("rocks", "",
                                                PROPERTY("solid", "bool", "true") SQUARE_AT(40))
                OBJECTS("zones", "",
                        "<object id='5' name='bow'><polygon points='0,0 9,9 9,0 0,8'/></object>"));
    assert_true(is_solid_at(app, 4, 4) && !is_solid_at(app, 24, 4) && is_solid_at(app, 44, 4));
    assert_string_equal(picture->log, "");
    assert_true(dio_body_attach_2d(app, find(app, "bow"), NULL, NULL));
    assert_contains(picture->log, "object 5 crosses itself");
}

PICTURE_TEST(a_layer_with_parallax_is_not_solid_unless_it_is_asked_to_be) {
    DioNode map = load_level(
        app, ENDLESS,
        TERRAIN EMPTY_LAYER("far", "parallaxx='0.5'", "") EMPTY_LAYER(
            "asked", "parallaxx='0.5'",
            PROPERTY("solid", "bool", "true")) "<group parallaxy='2'>" EMPTY_LAYER("near", "", "")
            EMPTY_LAYER("even", "parallaxy='0.5'", "")
                OBJECTS("things", "", "<object gid='1' x='64' y='16'/>") "</group>");
    const char *names[] = {"far", "asked", "near", "even"};
    for (int32_t i = 0; i < 4; i++) {
        put_tile(app, find(app, names[i]), i, 0, (DioTile){.id = BLOCK});
        assert_int_equal(is_solid_at(app, 16 * (float)i + 8, 8), i % 2);
    }
    assert_false(is_solid_at(app, 72, 8));
    DioMapOptions flat = dio_map_options();
    flat.parallax = false;
    dio_map_spawn(app, dio_map_asset(app, map), &flat, NULL);
    assert_true(is_solid_at(app, 72, 8));
}

PICTURE_TEST(t6_a_tile_object_has_its_tiles_shapes_scaled_and_flipped) {
    load_level(app, ENDLESS,
               TERRAIN OBJECTS("things", "",
                               "<object gid='2147483650' y='32' width='64' height='32'/>"
                               "<object gid='6' x='100' y='16'/>")
                   OBJECTS("collision", "", "<object gid='6' x='200' y='16'/>"));
    assert_true(is_solid_at(app, 32, 17) && !is_solid_at(app, 32, 15) && is_solid_at(app, 1, 2));
    assert_true(!is_solid_at(app, 108, 8) && is_solid_at(app, 208, 8));
}

PICTURE_TEST(one_way_comes_from_a_tile_a_shape_an_object_or_a_layer) {
    load_level(
        app, ENDLESS,
        TILESET(16, 16, "",
                "<tile id='0'>" ONE_WAY SHAPES(
                    "<object width='16' height='4'/>") "</tile>"
                                                       "<tile id='1'>" SHAPES(
                                                           "<object width='8' "
                                                           "height='4'>" ONE_WAY "</object>"
                                                           "<object x='8' width='8' "
                                                           "height='4'/>") "</tile>")
            EMPTY_LAYER("plain", "", "") "<group>" ONE_WAY EMPTY_LAYER("ledges", "", "") OBJECTS(
                "collision", "",
                "<object x='100' width='9' height='4'/>"
                "<object x='120' width='9' height='4'>" PROPERTY(
                    "oneWay", "bool",
                    "false") "</object>") "</group>" OBJECTS("collision", "",
                                                             "<object x='140' width='9' "
                                                             "height='4'>" ONE_WAY "</object>"));
    put_tile(app, find(app, "plain"), 0, 0, (DioTile){.id = 1});
    put_tile(app, find(app, "plain"), 1, 0, (DioTile){.id = 2});
    put_tile(app, find(app, "ledges"), 2, 0, (DioTile){.id = 2});
    const float open[] = {8, 20, 44, 104, 144}, shut[] = {28, 124};
    for (int i = 0; i < 5; i++) assert_false(blocks_from_below(app, open[i], 0));
    for (int i = 0; i < 2; i++) assert_true(blocks_from_below(app, shut[i], 0));
    Hero hero = add_hero(app, BUILD_BOX, 8, 40);
    assert_false(hero_move(&hero, 0, -60).on_ceiling);
    assert_true(hero_move(&hero, 0, 60).on_floor);
}

PICTURE_TEST(properties_set_layers_and_masks) {
    load_level(app, ENDLESS,
               TILESET(16, 16, "",
                       POLYGON_TILE(0, "0,0 16,0 0,16") "<tile id='1'>" PROPERTY("collision_layers",
                                                                                 "int", "8")
                           SHAPES("<object width='9' height='9'/>") "</tile>")
                   EMPTY_LAYER("ground", "", PROPERTY("collision_layers", "int", "6"))
                       OBJECTS("collision", "",
                               PROPERTY("collision_mask", "int",
                                        "-2") "<object name='gate' x='32' width='9' "
                                              "height='9'>" PROPERTY("collision_layers", "string",
                                                                     "all") "</object>"));
    put_tile(app, find(app, "ground"), 0, 0, (DioTile){.id = 1});
    put_tile(app, find(app, "ground"), 1, 0, (DioTile){.id = 2});
    DioHit2d hits[4];
    assert_int_equal(dio_query_box_2d(app, (DioRect){0, 0, 50, 9}, NULL, hits, 4), 3);
    assert_true(hits[0].layers == 6 && hits[1].layers == 8 && hits[2].layers == 1);
    DioBodyOptions options = dio_body_options();
    dio_body_get_options_2d(app, find(app, "gate"), &options, NULL);
    assert_int_equal(options.mask, 0xFFFFFFFE);
    assert_contains(picture->log, "the property collision_layers of object 0");
}

static void make_trigger(DioApp *app, const DioMapObject *object, void *diary) {
    DioBodyOptions options = of_type(DIO_BODY_SENSOR);
    assert_true(dio_body_attach_2d(app, object->node, &options, NULL));
    dio_body_on_contact_2d(app, object->node, write_diary, diary, NULL);
}

PICTURE_TEST(a_factory_makes_a_sensor_of_an_objects_own_shape) {
    Diary diary = {0};
    dio_factory_set(app, "door", make_trigger, &diary, NULL, NULL);
    load_level(app, ENDLESS,
               OBJECTS("collision", "",
                       "<object type='door' x='100' width='80' height='80'><ellipse/></object>"
                       "<object x='100' y='40' width='80' height='9'/>"));
    Hero hero = add_hero(app, BUILD_BOX, 100, 6);
    assert_step_tells(app, diary, "");
    assert_false(hero_move(&hero, 40, 0).on_wall);
    assert_step_tells(app, diary, "+hero ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(t1_shapes_follow_all_eight_flips_of_a_tile_that_is_not_square),
        picture_test(t1_shapes_follow_the_turns_of_a_hexagonal_map),
        picture_test(tiles_are_solid_in_every_orientation_and_name_their_cells),
        picture_test(an_isometric_tileset_and_map_skew_their_shapes),
        picture_test(a_shape_may_be_turned_and_reach_far_beyond_its_tile),
        picture_test(rays_and_boxes_over_a_turned_layer_agree_with_a_body_for_each_tile),
        picture_test(a_ray_from_inside_tiles_passes_their_joins_and_meets_the_next_wall),
        picture_test(a_changed_tile_counts_at_once_and_contacts_go_by_cell),
        picture_test(objects_on_a_collision_layer_are_solid),
        picture_test(a_group_named_collision_and_the_property_solid_decide_for_what_is_in_them),
        picture_test(a_layer_with_parallax_is_not_solid_unless_it_is_asked_to_be),
        picture_test(t6_a_tile_object_has_its_tiles_shapes_scaled_and_flipped),
        picture_test(one_way_comes_from_a_tile_a_shape_an_object_or_a_layer),
        picture_test(properties_set_layers_and_masks),
        picture_test(a_factory_makes_a_sensor_of_an_objects_own_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
