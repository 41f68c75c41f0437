// What a game does with a map: its nodes, factories, properties and tiles, and levels.
#include "maps.h"

#include "core/array.h"

#include <math.h>

#define PROPERTY(name, type, value)                                                                \
    "<property name='" #name "' type='" #type "' value='" value "'/>"
#define PROPERTIES(inside) "<properties>" inside "</properties>"

static const char village[] = PROPERTIES(PROPERTY(gravity, float, "9.5")) TILESET(
    colors, 8, 8, "",
    "<tile id='2' class='lava'>" PROPERTIES(PROPERTY(
        heat, int, "3")) "</tile>") "<group name='above' class='roof' offsetx='3' offsety='4' "
                                    "opacity='0.5' visible='0' "
                                    "parallaxx='2'><objectgroup name='things' offsetx='10'>"
                                    "<object id='1' name='lever' type='switch' x='5' y='6' "
                                    "width='7' height='8' rotation='90'>" PROPERTIES(PROPERTY(
                                        opens, object,
                                        "9")) "</object>"
                                              "<object id='9' name='door' x='1' y='2'><polygon "
                                              "points='0,0 4,-2 3,5'/></object>"
                                              "<object id='4' name='bell' type='switch' "
                                              "gid='2147483651' x='8' y='8' visible='0'/>"
                                              "</objectgroup></group>"
                                              "<layer name='ground' width='2' height='1'><data "
                                              "encoding='csv'>1,3221225475</data></layer>";

#define VILLAGE GRID(orthogonal, 2, 1, 8, 8), "%s", village

MAP_TEST(layers_and_objects_become_nodes) {
    DioNode map = spawn_map(easel, VILLAGE), above = dio_node_first_child(app, map);
    assert_string_equal(dio_node_name(app, map), "map1");
    assert_near(dio_node_property_number(app, map, "gravity", 0), 9.5, 0);
    assert_string_equal(dio_node_name(app, above), "above");
    assert_string_equal(dio_map_class(app, above), "roof");
    assert_string_equal(dio_node_name(app, dio_node_next_sibling(app, above)), "ground");
    assert_false(dio_node_is_visible(app, above));
    assert_near(dio_node_opacity(app, above), 0.5, 0);
    assert_point(dio_node_parallax(app, above), 2, 1);

    DioNode lever = dio_node_find(app, map, "above/things/lever");
    assert_vec3_near(dio_node_world_position(app, lever), 18, 10, 0, 0);
    assert_near(dio_node_angle(app, lever), 1.5707963, 1e-5);
    const DioMapObject *object = dio_map_object(app, lever);
    assert_true(object->node.id == lever.id && object->map.id == map.id);
    assert_int_equal(object->layer.id, dio_node_parent(app, lever).id);
    assert_box(object->rect, 0, 0, 7, 8);
    object = dio_map_object(app, dio_map_reference(app, lever, "opens"));
    assert_true(object->kind == DIO_MAP_OBJECT_POLYGON && object->point_count == 3);
    assert_box(object->rect, 0, -2, 4, 7);
    object = dio_map_object(app, dio_map_find_object(app, lever, 4));
    assert_true(object->tile.id == 3 && object->tile.flip_x && !object->tile.flip_y);
    assert_near(dio_properties_number(object->properties, "heat", 0), 3, 0);
    assert_false(dio_node_is_visible(app, object->node));

    dio_node_destroy(app, dio_map_find_object(app, map, 9));
    assert_int_equal(dio_map_reference(app, lever, "opens").id, 0);
    assert_string_equal(easel->picture->log, "");
}

MAP_TEST(shapes_on_an_isometric_map_are_projected) {
    DioNode map = spawn_map(easel, GRID(isometric, 4, 3, 16, 8), "%s",
                            "<objectgroup><object id='1' x='16' y='8' width='8' height='16'/>"
                            "</objectgroup>");
    const DioMapObject *object = dio_map_object(app, dio_map_find_object(app, map, 1));
    assert_point(dio_node_position_2d(app, object->node), 3 * 8 + (2 - 1) * 8, (2 + 1) * 4);
    assert_point(object->points[1], 8, 4);
    assert_point(object->points[3], -16, 8);
    assert_box(object->rect, -16, 0, 24, 12);
}

MAP_TEST(a_changed_tile_is_seen_by_that_spawn_alone) {
    const char *path = write_map(easel, VILLAGE);
    DioNode first = spawn_path(easel, path, NULL), second = spawn_path(easel, path, NULL);
    assert_int_equal(dio_map_asset(app, first).id, dio_map_asset(app, second).id);
    DioNode ground = dio_node_find(app, first, "ground");
    DioTile lava = dio_map_tile(app, ground, (DioCell){1, 0});
    assert_true(lava.id == 3 && lava.flip_x && lava.flip_y && !lava.flip_diagonal);
    assert_int_equal(dio_map_find_tile(app, first, "colors", 2).id, 3);
    assert_string_equal(dio_map_tile_class(app, first, lava), "lava");
    assert_near(dio_properties_number(dio_map_tile_properties(app, first, lava), "heat", 0), 3, 0);

    put_tile(app, first, 0, 0, (DioTile){.id = 7, .flip_diagonal = true});
    assert_true(dio_map_tile(app, ground, (DioCell){0, 0}).flip_diagonal);
    dio_node_set_position_2d(app, second, (DioVec2){0, 8});
    dio_node_set_position_2d(app, spawn_path(easel, path, NULL), (DioVec2){0, 16});
    picture_draw(easel->picture);
    static const int want[3][2] = {{7, 3}, {1, 3}, {1, 3}};
    for (int i = 0; i < 6; i++)
        assert_int_equal(tile_at(easel, i % 2 * 8, i / 2 * 8), want[i / 2][i % 2]);

    DioAsset asset = dio_map_asset(app, first);
    dio_node_destroy(app, dio_app_world(app));
    assert_false(dio_asset_is_valid(dio_app_assets(app), asset));
}

MAP_TEST(an_infinite_map_grows_and_a_finite_one_refuses) {
    DioNode map = spawn_map(easel, SQUARES "infinite='1'", "%s", COLORS EMPTY_LAYER);
    put_tile(app, map, -100, 1000, (DioTile){.id = 5});
    assert_box(dio_map_bounds(app, map), -112 * 8, 992 * 8, 128, 128);
    dio_node_set_position_2d(app, map, (DioVec2){808, -7984});
    picture_draw(easel->picture);
    assert_drawn(easel, 8, 16, 8, 8);

    map = spawn_map(easel, VILLAGE);
    DioNode ground = dio_node_find(app, map, "ground");
    DioError error;
    assert_false(dio_map_set_tile(app, ground, (DioCell){2, 0}, (DioTile){.id = 1}, &error));
    assert_contains(error.message, "map2.tmx has no cell (2, 0); they go from (0, 0) to (1, 0)");
    assert_false(dio_map_set_tile(app, ground, (DioCell){0}, (DioTile){.id = 0x80000001}, &error));
    assert_contains(error.message, "has no tile 2147483649");
    assert_false(dio_map_set_tile(app, map, (DioCell){0}, (DioTile){0}, &error));
    assert_contains(error.message, "a tile layer");
    assert_int_equal(dio_map_tile(app, ground, (DioCell){INT32_MIN, INT32_MAX}).id, 0);
}

MAP_TEST(a_wrong_tileset_or_layer_is_logged_with_the_right_ones_and_erases_nothing) {
    DioNode map = spawn_map(easel, VILLAGE), ground = dio_node_find(app, map, "ground");
    const char *log = easel->picture->log;
    DioTile tile = dio_map_find_tile(app, map, "colours", 2);
    assert_contains(log, "map1.tmx has no tileset \"colours\"; it has: colors");
    assert_false(dio_map_set_tile(app, ground, (DioCell){0, 0}, tile, NULL));
    assert_int_equal(dio_map_tile(app, ground, (DioCell){0, 0}).id, 1);
    assert_int_equal(dio_map_find_tile(app, map, "colors", 16).id, DIO_TILE_NOT_FOUND);
    assert_contains(log, "\"colors\" has 16 tiles, and none with the id 16");
    assert_int_equal(dio_map_find_tile(app, dio_app_world(app), "colors", 1).id,
                     DIO_TILE_NOT_FOUND);
    assert_contains(log, "is not a part of a map");
    assert_int_equal(dio_map_tile(app, dio_node_find(app, map, "things"), (DioCell){0, 0}).id, 0);
    assert_contains(log, "dio_map_tile: the node \"things\" is not a tile layer");
    assert_contains(log, "Its map has: ground");
}

MAP_TEST(the_cell_under_a_pixel_of_a_layer_with_parallax_is_the_one_drawn_there) {
    DioNode map = spawn_map(easel, SQUARES "parallaxoriginx='6'", "%s",
                            COLORS "<group parallaxx='0.5' parallaxy='2'>" EMPTY_LAYER "</group>");
    for (int32_t i = 0; i < 64; i++)
        put_tile(app, map, i % 8, i / 8, (DioTile){.id = 1 + (uint32_t)i % 13});
    DioNode ground = dio_node_find(app, map, "ground");
    dio_node_set_position_2d(app, dio_camera_create_2d(app, NULL, NULL), (DioVec2){58, 16});
    picture_draw(easel->picture);
    for (int i = 0; i < SIDE; i += 3) {
        DioVec2 point, pixel = {(float)i + 0.5f, (float)i + 0.5f};
        assert_true(dio_screen_to_layer_2d(app, ground, pixel, &point));
        assert_int_equal(dio_map_tile(app, ground, dio_map_cell_from_point(app, ground, point)).id,
                         tile_at(easel, i, i));
    }
}

MAP_TEST(wrong_arguments_do_no_harm) {
    DioError error;
    assert_int_equal(dio_map_load(app, NULL, NULL, &error).id, 0);
    assert_int_equal(dio_map_load(NULL, "a.tmx", NULL, &error).id, 0);
    assert_int_equal(dio_map_spawn(app, (DioAsset){0}, NULL, &error).id, 0);
    const char *picture = scratch_path(&easel->scratch, "colors.png");
    DioAsset image = dio_asset_load(dio_app_assets(app), picture, NULL, NULL);
    assert_int_equal(dio_map_spawn(app, image, NULL, &error).id, 0);
    assert_contains(error.message, "was loaded as an image, not as a map");
    assert_box(dio_asset_map_frame(dio_app_assets(app), image), 0);
    assert_false(dio_factory_set(app, NULL, NULL, NULL, NULL, &error));
    DioNode others[] = {{0}, dio_app_world(app), spawn_map(easel, VILLAGE)};
    assert_int_equal(dio_map_tile(app, dio_node_find(app, others[2], "ground"),
                                  dio_map_cell_from_point(app, others[2], (DioVec2){NAN, INFINITY}))
                         .id,
                     0);
    dio_node_destroy(app, others[2]);
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        DioTweenOptions options = dio_tween_options();
        assert_false(dio_map_apply(app, others[i], NULL, &options, &error));
        assert_null(dio_map_object(app, others[i]));
        assert_null(dio_map_tile_properties(app, others[i], (DioTile){.id = 1}));
        assert_box(dio_map_bounds(app, others[i]), 0);
        assert_point(dio_map_cell_center(app, others[i], (DioCell){1, 1}), 0, 0);
        assert_int_equal(dio_map_reference(app, others[i], NULL).id, 0);
    }
}

static DioNode object_with(Easel *easel, const char *properties) {
    DioNode map = spawn_map(easel, SQUARES,
                            "<objectgroup name='things'><object id='7' name='lamp'><properties>%s"
                            "</properties></object></objectgroup>",
                            properties);
    return dio_map_find_object(easel->picture->app, map, 7);
}

MAP_TEST(properties_fill_any_options) {
    DioNode node = object_with(
        easel,
        PROPERTY(Color, color, "#80ff0033") PROPERTY(duration, int, "250") PROPERTY(
            cullMask, int, "-2") PROPERTY(PROJECTION, int, "1") PROPERTY(near_plane, string, "0.5")
            PROPERTY(Scene, object, "7") PROPERTY(trimClips, bool, "true")
                PROPERTY(filter, string, "Linear") PROPERTY(background, color, "")
                    PROPERTY(own, int, "1") "<property name='lens' type='class'>" PROPERTIES(
                        PROPERTY(height, float, "3")) "</property>");
    DioTransitionOptions fade = dio_transition_options();
    assert_true(dio_map_apply(app, node, NULL, &fade, NULL));
    assert_near(fade.duration, 0.25, 0);
    assert_vec3_near(((DioVec3){fade.color.r, fade.color.b, fade.color.a}), 1, 0.2f, 0.502f, 1e-3);
    DioCameraOptions lens = dio_camera_options();
    assert_true(dio_map_apply(app, node, NULL, &lens, NULL));
    assert_true(lens.cull_mask == 0xFFFFFFFE && lens.projection == DIO_PROJECTION_ORTHOGRAPHIC);
    assert_true(lens.near_plane == 0.5f && lens.height == dio_camera_options().height);
    assert_true(dio_map_apply(app, node, "lens", &lens, NULL) && lens.height == 3);
    DioLoadOptions load = dio_load_options();
    assert_true(dio_map_apply(app, node, NULL, &load, NULL));
    assert_true(load.trim_clips);
    assert_string_equal(load.scene, "lamp");
    DioAppOptions unset = dio_app_options();
    assert_true(dio_map_apply(app, node, NULL, &unset, NULL) && unset.background.a == 1);
    assert_int_equal(unset.filter, DIO_FILTER_LINEAR);
}

#define TEXT_PROPERTY(name, value) "<property name='" name "' value='" value "'/>"

MAP_TEST(properties_fill_curves_gradients_and_the_items_of_lists) {
    DioNode node = object_with(
        easel, TEXT_PROPERTY("rate_over_duration", "2")
                   TEXT_PROPERTY("color_over_life", "0:#FFF, 1:#F000") TEXT_PROPERTY("bursts", "2")
                       TEXT_PROPERTY("bursts[1].count", "7") TEXT_PROPERTY("delay", "3"));
    DioEmitterOptions emitter = dio_emitter_options_2d();
    assert_true(dio_map_apply(app, node, NULL, &emitter, NULL));
    assert_near(dio_curve_sample(&emitter.rate_over_duration, 0.5f), 2, 0);
    assert_near(dio_gradient_sample(&emitter.color_over_life, 0.25f).a, 0.75, 1e-6);
    assert_int_equal(emitter.bursts.count, 2);
    assert_int_equal(emitter.bursts.items[1].count, 7);
    assert_near(emitter.delay, 3, 0);

    DioError error;
    node = object_with(easel, TEXT_PROPERTY("aspect", "4") TEXT_PROPERTY("bursts[2].count", "1"));
    assert_false(dio_map_apply(app, node, NULL, &emitter, &error));
    assert_contains(error.message, "\"bursts[2].count\" is past the end of its list");
    assert_true(isnan(emitter.aspect));
}

MAP_TEST(a_bad_property_is_named_and_changes_nothing) {
    DioNode node =
        object_with(easel, PROPERTY(filter, string, "linear") PROPERTY(scale, float, "-1"));
    DioModelOptions options = dio_model_options();
    DioError error;
    assert_false(dio_map_apply(app, node, NULL, &options, &error));
    assert_contains(error.message, "map1.tmx: object 7 (\"lamp\") in layer \"things\": property "
                                   "\"scale\" cannot be \"-1\"; it must be a number from");
    assert_int_equal(options.filter, DIO_FILTER_AUTO);
    assert_false(dio_map_apply(app, node, "scale", &options, &error));
    assert_contains(error.message, "\"scale\" has no members");
    assert_false(dio_map_apply(app, node, NULL, &(DioModelOptions){0}, &error));
}

static void note_object(DioApp *app, const DioMapObject *object, void *user) {
    text_list_append(user, 256, object->name);
    DioNode opened = dio_map_reference(app, object->node, "opens");
    if (opened.id) text_list_append(user, 256, dio_node_name(app, opened));
}

MAP_TEST(factories_get_their_objects_once_the_whole_map_exists) {
    char switches[256] = "", doors[256] = "", unused[256] = "";
    dio_factory_set(app, "switch", note_object, unused, NULL, NULL);
    dio_factory_set(app, "switch", note_object, switches, NULL, NULL);
    dio_factory_set(app, "door", note_object, doors, NULL, NULL);
    dio_factory_set(app, "lever", note_object, unused, NULL, NULL);
    spawn_map(easel, VILLAGE);
    dio_factory_set(app, "switch", NULL, NULL, NULL, NULL);
    spawn_map(easel, VILLAGE);
    assert_string_equal(switches, "lever, door, bell");
    assert_string_equal(doors, "door, door");
    assert_string_equal(unused, "");
}

static void set_factories(DioApp *app, void *argument, void *user) {
    (void)argument;
    DioFactoryOptions lasting = dio_factory_options();
    lasting.persistent = true;
    dio_factory_set(app, "switch", note_object, user, NULL, NULL);
    dio_factory_set(app, "door", note_object, user, &lasting, NULL);
}

static void go_to(DioApp *app, int32_t stage) {
    assert_true(dio_stage_change(app, stage, NULL, NULL, NULL));
    dio_app_step(app, 0);
}

MAP_TEST(g4_a_factory_ends_with_its_stage) {
    char apps[256] = "", stages[256] = "";
    dio_factory_set(app, "switch", note_object, apps, NULL, NULL);
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = set_factories, .user = stages}, NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &(DioStage){0}, NULL);
    go_to(app, DIO_STAGE_PLAY);
    DioNode map = spawn_map(easel, VILLAGE);
    assert_string_equal(apps, "");
    go_to(app, DIO_STAGE_MENU);
    assert_false(dio_node_is_valid(app, map));
    spawn_map(easel, VILLAGE);
    assert_string_equal(apps, "lever, door, bell");
    assert_string_equal(stages, "lever, door, door, bell, door");
}

typedef struct Havoc {
    int calls;
    const char *path; // to load; else it destroys
    bool destroys_app;
} Havoc;

static void wreak(DioApp *app, const DioMapObject *object, void *user) {
    Havoc *havoc = user;
    havoc->calls++;
    if (havoc->destroys_app)
        dio_app_destroy(app);
    else if (havoc->path)
        dio_map_load(app, havoc->path, NULL, NULL);
    else
        dio_node_destroy(app, object->map);
    assert_string_equal(object->class_name, "switch");
}

MAP_TEST(g1_a_factory_may_destroy_or_load_anything) {
    const char *path = write_map(easel, VILLAGE);
    Havoc havoc = {0};
    dio_factory_set(app, "switch", wreak, &havoc, NULL, NULL);
    assert_false(dio_node_is_valid(app, spawn_path(easel, path, NULL)));
    assert_int_equal(havoc.calls, 1);
    havoc = (Havoc){.path = path};
    spawn_path(easel, path, NULL);
    assert_int_equal(havoc.calls, 16);
    assert_contains(easel->picture->log, "a factory probably loads the map that its object is in");
    havoc = (Havoc){.destroys_app = true};
    easel->picture->app = NULL;
    dio_map_load(app, path, NULL, NULL);
    assert_int_equal(havoc.calls, 1);
}

static void note_level(DioApp *app, const DioEvent *event, void *user) {
    text_list_append(user, 256, dio_node_name(app, event->level));
}

static void load_next(DioApp *app, const DioEvent *event, void *path) {
    (void)event;
    DioNode root = dio_level_load(app, path, NULL, NULL);
    assert_true(root.id != 0 && dio_node_first_child(app, root).id == 0);
    assert_box(dio_map_bounds(app, root), 0);
}

MAP_TEST(g1_a_map_is_a_level) {
    char seen[256] = "";
    dio_factory_set(app, "door", note_object, seen, NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, note_level, seen, NULL, NULL);
    DioLevelOptions doubled = dio_level_options();
    doubled.scale = 2;
    DioNode first = dio_level_load(app, write_map(easel, VILLAGE), &doubled, NULL);
    assert_box(dio_map_bounds(app, first), 0, 0, 32, 16);
    DioNode bell = dio_node_find(app, first, "bell");
    dio_node_set_persistent(app, bell, true);

    DioError error;
    assert_int_equal(dio_level_load(app, write_map(easel, SQUARES, "%s", "<"), NULL, &error).id, 0);
    assert_int_equal(dio_level_current(app).id, first.id);

    static const char json[] = "{\"type\":\"map\",\"orientation\":\"orthogonal\",\"width\":1,"
                               "\"height\":1,\"tilewidth\":8,\"tileheight\":8,\"layers\":[],"
                               "\"tilesets\":[]}";
    char *path = (char *)scratch_write_text(&easel->scratch, "cave.json", json);
    dio_event_subscribe(app, DIO_EVENT_UPDATE, load_next, path, NULL, NULL);
    dio_app_step(app, 0);
    assert_string_equal(seen, "door, map1, cave");
    assert_contains(easel->picture->log, "dio_map_bounds: the level ");
    assert_contains(easel->picture->log, "DIO_EVENT_LEVEL_LOADED");
    assert_false(dio_node_is_valid(app, first));
    assert_string_equal(dio_map_object(app, bell)->name, "bell");
    assert_near(dio_node_property_number(app, bell, "heat", 0), 3, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        map_test(layers_and_objects_become_nodes),
        map_test(shapes_on_an_isometric_map_are_projected),
        map_test(a_changed_tile_is_seen_by_that_spawn_alone),
        map_test(an_infinite_map_grows_and_a_finite_one_refuses),
        map_test(a_wrong_tileset_or_layer_is_logged_with_the_right_ones_and_erases_nothing),
        map_test(the_cell_under_a_pixel_of_a_layer_with_parallax_is_the_one_drawn_there),
        map_test(wrong_arguments_do_no_harm),
        map_test(properties_fill_any_options),
        map_test(properties_fill_curves_gradients_and_the_items_of_lists),
        map_test(a_bad_property_is_named_and_changes_nothing),
        map_test(factories_get_their_objects_once_the_whole_map_exists),
        map_test(g4_a_factory_ends_with_its_stage),
        map_test(g1_a_factory_may_destroy_or_load_anything),
        map_test(g1_a_map_is_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
