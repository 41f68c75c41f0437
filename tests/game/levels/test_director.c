#include "files.h"

#include "game/app.h"
#include "platform/clock.h"
#include "scene/order.h"

#include <math.h>
#include <string.h>

#define TILE(id, name, gid, x, y)                                                                  \
    "<object id='" #id "' name='" name "' gid='" #gid "' x='" #x "' y='" #y                        \
    "' width='16' height='16'/>"

static void write_both(void) {
    write_map("field.tmx", OBJECTS(TILE(1, "hut", 1, 0, 16) POINT(2, "gate", 200, 100)));
    write_scene("hall.glb", "{'name':'Banner','mesh':0,'translation':[2,0,0]}," SUN);
}

LEVEL_TEST(a_failed_load_leaves_the_old_level_and_its_camera) {
    write_both();
    write_text("torn.glb", "glTF");
    write_map("odd.tmx", OBJECTS(DOOR(PROPERTY("to", "hall.glb") PROPERTY("scale", "big"))));
    DioNode hall = load(app, "hall.glb", ""), camera = dio_app_camera(app);
    static const char *const cases[][3] = {
        {"absent.tmx", "", "absent.tmx"},
        {"torn.glb", "", "torn.glb"},
        {"odd.tmx", "", "odd.tmx: object 9 (\"door\") in layer \"things\": property \"scale\""},
        {"field.tmx", "container=Banner", "there is no container \"Banner\""},
        {"field.tmx", "shadow_ground_normal=0,0,0", "level ground is 0,1,0"},
        {"", "", "NULL or empty"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DioError error;
        DioLevelOptions options = options_of(cases[i][1]);
        assert_int_equal(dio_level_load(app, cases[i][0], &options, &error).id, 0);
        assert_contains(error.message, cases[i][2]);
        assert_int_equal(dio_level_current(app).id, hall.id);
        assert_int_equal(dio_app_camera(app).id, camera.id);
        assert_int_equal(dio_node_next_sibling(app, camera).id, 0);
    }
    assert_false(dio_level_is_changing(app));
    assert_string_equal(dio_level_name(app), "hall.glb");
}

typedef struct Heard {
    int calls;
    char name[64], error[256];
    DioNode root;
} Heard;

static void hear(DioApp *app, const char *name, DioNode root, const DioError *error, void *user) {
    Heard *heard = user;
    assert_true(error || dio_level_current(app).id == root.id);
    heard->calls++;
    heard->root = root;
    text_format(heard->name, sizeof heard->name, "%s", name);
    text_format(heard->error, sizeof heard->error, "%s", error ? error->message : "");
}

static void wait_for_level(DioApp *app) {
    for (int i = 0; i < 10000 && dio_level_is_changing(app); i++) {
        dio_app_step(app, 0.01f);
        clock_sleep(1);
    }
    assert_false(dio_level_is_changing(app));
}

LEVEL_TEST(a_background_load_tells_its_callback_the_name_and_the_root) {
    write_both();
    DioNode field = load(app, "field.tmx", "");
    Heard heard = {0}, overridden = {0};
    DioLevelOptions options = options_of("scale=3");
    assert_true(dio_level_load_in_background(app, "field.tmx", hear, &overridden, NULL, NULL));
    assert_true(dio_level_load_in_background(app, "hall.glb", hear, &heard, &options, NULL));
    assert_true(dio_level_current(app).id == field.id && heard.calls == 0);
    wait_for_level(app);
    assert_true(heard.calls == 1 && overridden.calls == 0 && !dio_node_is_valid(app, field));
    assert_string_equal(heard.name, "hall.glb");
    assert_vec3_near(dio_node_world_position(app, dio_node_find(app, heard.root, "Banner")), 6, 0,
                     0, 1e-6);

    DioNode hall = heard.root;
    DioAsset asset = dio_model_asset(app, hall);
    assert_true(dio_level_load_in_background(app, "absent.glb", hear, &heard, NULL, NULL));
    wait_for_level(app);
    assert_true(heard.calls == 2 && heard.root.id == 0 && dio_level_current(app).id == hall.id);
    assert_contains(heard.error, "absent.glb");
    assert_string_equal(picture->log, "");
    load(app, "field.tmx", "");
    assert_null(registry_get(&app->assets->registry, asset));
}

LEVEL_TEST(a_background_load_ends_with_its_stage) {
    write_both();
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){0}, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, 0);
    Heard heard = {0};
    dio_level_load_in_background(app, "hall.glb", hear, &heard, NULL, NULL);
    DioStageChangeOptions now = dio_stage_change_options();
    now.force = true;
    dio_stage_change(app, DIO_STAGE_DEFAULT, NULL, &now, NULL);
    wait_for_level(app);
    assert_true(heard.calls == 0 && dio_level_current(app).id == 0);
}

static void preload(DioApp *app, const DioManifestEntry *manifest, int32_t count) {
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    assert_true(dio_preload(app, manifest, count, DIO_STAGE_NONE, &options, NULL));
}

LEVEL_TEST(next_and_previous_follow_the_manifest_and_reload_keeps_the_options) {
    write_both();
    write_scene("hero.glb", "{'name':'Hero','mesh':0}");
    DioError error;
    assert_int_equal(dio_level_reload(app, NULL, &error).id, 0);
    assert_contains(error.message, "there is no level");
    load(app, "hall.glb", "");
    assert_int_equal(dio_level_next(app, NULL, &error).id, 0);
    assert_contains(error.message, "is in no manifest");
    preload(app,
            (DioManifestEntry[]){
                {"one", 0, "field.tmx"}, {"art", 0, "tiles.png"}, {"two", 0, "hall.glb"}},
            3);
    preload(app, &(DioManifestEntry){"hero", 0, "hero.glb"}, 1);

    assert_true(dio_level_previous(app, NULL, NULL).id != 0); // known by its file
    assert_string_equal(dio_level_name(app), "one");
    assert_int_equal(dio_level_previous(app, NULL, &error).id, 0);
    assert_contains(error.message, "the first level");
    DioLevelOptions options = options_of("scale=2 spawn=Sun");
    DioNode first = dio_level_next(app, &options, NULL);
    assert_string_equal(dio_level_name(app), "two");
    assert_int_equal(dio_level_next(app, NULL, &error).id, 0);
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);

    dio_node_destroy(app, find(app, "Banner"));
    assert_true(dio_level_reload(app, NULL, NULL).id != 0 && !dio_node_is_valid(app, first));
    assert_vec3_near(dio_node_world_position(app, find(app, "Banner")), 4, 0, 0, 1e-6);
    assert_int_equal(dio_level_spawn_point(app).id, find(app, "Sun").id);
}

LEVEL_TEST(a_container_is_found_by_name_or_handle_and_must_outlast_the_old_level) {
    write_both();
    load(app, "hall.glb", "");
    DioNode banner = find(app, "Banner");
    DioLevelOptions options = dio_level_options();
    options.container_node = banner;
    DioError error;
    assert_int_equal(dio_level_load(app, "hall.glb", &options, &error).id, 0);
    assert_contains(error.message, "make it persistent");
    dio_node_set_persistent(app, banner, true);
    assert_int_equal(dio_node_parent(app, dio_level_load(app, "hall.glb", &options, NULL)).id,
                     banner.id);
    assert_vec3_near(dio_node_world_position(app, find(app, "Banner")), 4, 0, 0, 1e-6);
    assert_int_equal(dio_node_parent(app, load(app, "hall.glb", "container=Banner")).id, banner.id);
    assert_int_equal(dio_node_next_sibling(app, dio_node_first_child(app, banner)).id, 0);
}

#define LAYERED                                                                                    \
    "<group id='1' name='group' offsetx='4' offsety='2' tintcolor='#ffc0c0c0'>"                    \
    "<objectgroup id='2' name='sorted' offsetx='4' opacity='0.5' parallaxx='0.5'>" TILE(1, "near", \
                                                                                        1, 4, 24)  \
        TILE(2, "far", 2, 0,                                                                       \
             16) "</objectgroup>"                                                                  \
                 "<imagelayer id='3' name='over' offsety='12'><image "                             \
                 "source='tiles.png'/></imagelayer></group>"                                       \
                 "<objectgroup id='4' name='indexed' draworder='index'>" TILE(3, "under", 1, 4,    \
                                                                              48)                  \
                     TILE(4, "top", 3, 0,                                                          \
                          40) "</objectgroup>"                                                     \
                              "<objectgroup id='5' name='hidden' visible='0'>" TILE(               \
                                  5, "ghost", 2, 40, 60) "</objectgroup>"

LEVEL_TEST(flatten_moves_objects_under_the_root_and_changes_no_pixel) {
    write_map("layered.tmx", LAYERED);
    static uint8_t nested[PICTURE_PIXELS * PICTURE_PIXELS * 4];
    load(app, "layered.tmx", "flatten=off");
    assert_int_equal(dio_node_parent(app, find(app, "near")).id, find(app, "sorted").id);
    picture_draw(picture);
    memcpy(nested, picture->pixels, sizeof nested);
    DioNode root = load(app, "layered.tmx", "");
    assert_int_equal(dio_node_parent(app, find(app, "near")).id, root.id);
    assert_vec3_near(dio_node_position(app, find(app, "near")), 12, 26, 0, 0);
    picture_draw(picture);
    assert_memory_equal(picture->pixels, nested, sizeof nested);
    assert_pixel(picture, 8, 36, 0x0000FF);
    assert_pixel(picture, 48, 52, 0);

    // What the game puts in a layer is sorted among its objects, for drawing and for picking.
    DioNode own = dio_shape_create_rect(app, (DioRect){0, 0, 1, 1}, NULL, NULL);
    dio_node_set_parent(app, own, find(app, "sorted"), NULL);
    dio_node_set_position_2d(app, own, (DioVec2){0, 25});
    DioNode order[] = {find(app, "far"),   own,
                       find(app, "near"),  find(app, "over"),
                       find(app, "under"), find(app, "top")};
    picture_draw(picture);
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_int_equal(app->scene.order.flats.items[i]->slot, app_slot(app, order[i]));
        for (size_t k = 0; k < COUNT_OF(order); k++)
            assert_int_equal(
                order_is_in_front(&app->scene, app_slot(app, order[i]), app_slot(app, order[k])),
                i > k);
    }
    dio_node_set_parent(app, find(app, "indexed"), find(app, "top"), NULL);
    dio_node_destroy(app, find(app, "sorted"));
    assert_int_equal(picture_draw(picture)->quads, 5);
}

static float farthest_left(DioApp *app) {
    dio_node_set_position_2d(app, dio_app_camera(app), (DioVec2){1000, 0});
    dio_app_step(app, 0);
    return dio_camera_view(app, dio_app_camera(app)).x;
}

LEVEL_TEST(the_camera_is_kept_inside_a_map_unless_the_game_says_otherwise) {
    write_both();
    load(app, "field.tmx", "");
    assert_near(farthest_left(app), 256 - 64, 1e-3);
    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    assert_near(farthest_left(app), 256 - 64, 1e-3);
    load(app, "field.tmx", "scale=2");
    assert_near(farthest_left(app), 512 - 64, 1e-3);
    load(app, "field.tmx", "set_viewport_bounds=off");
    assert_near(farthest_left(app), 1000 - 32, 1e-3);
    dio_camera_set_bounds(app, camera, &(DioRect){0, 0, 100, 100}, NULL);
    load(app, "field.tmx", "");
    assert_near(farthest_left(app), 100 - 64, 1e-3);
}

LEVEL_TEST(a_persistent_traveller_arrives_at_the_spawn_point_with_its_camera) {
    write_both();
    load(app, "field.tmx", "");
    DioLevelOptions options = options_of("spawn=gate");
    options.traveler = find(app, "hut");
    dio_node_set_persistent(app, options.traveler, true);
    DioFollowOptions slowly = dio_follow_options();
    slowly.damping = 0.1f;
    dio_camera_follow(app, dio_app_camera(app), options.traveler, &slowly, NULL);
    dio_level_reload(app, &options, NULL);
    assert_vec3_near(dio_node_world_position(app, options.traveler), 200, 100, 0, 1e-4);
    dio_app_step(app, 0.01f);
    assert_near(dio_camera_view(app, dio_app_camera(app)).x, 200 - 32, 1e-3);
    assert_string_equal(picture->log, "");
    load(app, "field.tmx", "spawn=gait");
    assert_contains(picture->log, "there is no \"gait\" to arrive at");
}

LEVEL_TEST(going_between_2d_and_3d_switches_to_the_games_cameras) {
    write_both();
    DioNode flat = dio_camera_create_2d(app, NULL, NULL), deep = dio_camera_create(app, NULL, NULL);
    for (int i = 0; i < 2; i++) {
        load(app, "hall.glb", "");
        assert_int_equal(dio_app_camera(app).id, deep.id);
        load(app, "field.tmx", "");
        assert_int_equal(dio_app_camera(app).id, flat.id);
    }
    load(app, "hall.glb", "space=auto scale=8");
    assert_int_equal(dio_app_camera(app).id, flat.id);
    dio_node_set_position_2d(app, flat, (DioVec2){0, 0});
    picture_draw(picture);
    assert_area(picture, 40, 24, 16, 16, 0xFF0000);
    assert_int_equal(picture_count(picture, 0xFF0000), 16 * 16);
}

LEVEL_TEST(l10_a_3d_level_is_seen_through_its_own_camera_or_one_that_frames_it) {
    write_both();
    write_scene("stage.glb", "{'name':'Banner','mesh':0,'translation':[2,0,0]}," EYE);
    write_scene("far.glb", "{'name':'Banner','mesh':0,'translation':[900,0,0]}");
    load(app, "field.tmx", "");
    DioNode flat = dio_app_camera(app);
    static const char *const framed[] = {"hall.glb", "far.glb"};
    for (size_t i = 0; i < COUNT_OF(framed); i++) {
        load(app, framed[i], "");
        picture_draw(picture);
        assert_int_equal(projection_of(app), DIO_PROJECTION_PERSPECTIVE);
        assert_pixel(picture, 32, 32, 0xFF0000);
    }
    static const char *const settings[] = {"", "scale=100", "right_handed=off"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        load(app, "stage.glb", settings[i]);
        assert_int_equal(dio_app_camera(app).id, find(app, "Eye").id);
        picture_draw(picture);
        assert_area(picture, i < 2 ? 40 : 8, 24, 16, 16, 0xFF0000);
        assert_int_equal(picture_count(picture, 0xFF0000), 16 * 16);
    }
    load(app, "field.tmx", "");
    assert_int_equal(dio_app_camera(app).id, flat.id);
    assert_int_equal(app->scene.cameras.count, 1);
    assert_string_equal(picture->log, "");
}

LEVEL_TEST(l10_a_level_a_few_pixels_tall_gets_a_note_with_a_scale) {
    write_both();
    load(app, "hall.glb", "space=2d");
    picture_draw(picture);
    assert_int_equal(projection_of(app), DIO_PROJECTION_2D);
    assert_contains(picture->log, "is 2 pixels across; a scale of 32 would make it 64");
}

LEVEL_TEST(l7_a_sun_of_1000_lux_is_not_blown_out_and_can_be_found_and_changed) {
    write_scene("noon.glb", "{'name':'Wall','mesh':0}," SUN "," EYE);
    load(app, "noon.glb", "");
    picture_draw(picture);
    int lit = picture_pixel(picture, 32, 32)[0];
    assert_in_range(lit, 128, 235); // an albedo of 0.5 is 188
    DioLightOptions sun = dio_light_options();
    assert_true(dio_light_get_options(app, find(app, "Sun"), &sun, NULL));
    sun.intensity = 0;
    assert_true(dio_light_set_options(app, find(app, "Sun"), &sun, NULL));
    picture_draw(picture);
    assert_in_range(picture_pixel(picture, 32, 32)[0], 1, lit - 40);
    load(app, "noon.glb", "light_intensity_scale=1");
    picture_draw(picture);
    assert_pixel(picture, 32, 32, 0xFFFFFF);
    load(app, "noon.glb", "lights=off");
    assert_int_equal(app->scene.lights.count, 0);
}

LEVEL_TEST(an_unlit_level_shows_its_colours_as_they_are) {
    write_scene("noon.glb", "{'name':'Wall','mesh':0}," SUN "," EYE);
    load(app, "noon.glb", "unlit=on light_intensity_scale=1");
    picture_draw(picture);
    assert_in_range(picture_pixel(picture, 32, 32)[0], 187, 188); // 0.5, in sRGB
}

LEVEL_TEST(l9_a_levels_shadow_options_that_cannot_work_get_one_warning_each) {
    write_both();
    for (int i = 0; i < 2; i++) {
        load(app, "hall.glb", "shadow_ground_y=50");
        picture_draw(picture);
        load(app, "hall.glb", "shadow_offset=1");
    }
    assert_int_equal(count_of(picture->log, "shadow_offset is ignored"), 1);
    assert_int_equal(count_of(picture->log, "\n"), 2);
    DioBlobOptions blobs = dio_blob_options();
    dio_blob_get_options(app, load(app, "hall.glb", "shadow_light=Moon shadow_scale=2"), &blobs,
                         NULL);
    assert_contains(picture->log, "light is called \"Moon\"; there are: Sun");
    assert_near(blobs.shadow_scale, 2, 0);
}

LEVEL_TEST(an_option_for_the_other_kind_of_level_gets_a_warning) {
    write_both();
    load(app, "field.tmx", "right_handed=off shadow_opacity=1 flatten=off scale=2 lights=off");
    assert_contains(picture->log, "field.tmx: the option right_handed is only for a glTF scene");
    assert_contains(picture->log, "shadow_opacity is only for a glTF scene");
    load(app, "hall.glb", "flatten=off right_handed=off");
    assert_contains(picture->log, "hall.glb: the option flatten is only for a Tiled map");
    load(app, "hall.glb", "space=2d solid=all light_intensity_scale=0.5");
    assert_contains(picture->log, "solid is only for a scene in 3D");
    assert_int_equal(count_of(picture->log, "\n"), 4);
}

static void note_chest(DioApp *app, const DioMapObject *chest, void *seen) {
    char line[64];
    text_format(line, sizeof line, "%s %g", chest->name,
                dio_node_property_number(app, chest->node, "gold", 0));
    text_list_append(seen, 256, line);
    assert_int_equal(chest->map.id, dio_level_current(app).id);
    if (dio_node_property_bool(app, chest->node, "trap", false)) load(app, "field.tmx", "");
}

LEVEL_TEST(a_nodes_class_goes_to_its_factory_which_may_change_the_level) {
    write_both();
    write_scene("vault.glb",
                "{'name':'Small','extras':{'class':'chest','gold':3}},{'name':'chest'},"
                "{'name':'Large','extras':{'class':'chest','gold':40,'trap':true}},"
                "{'name':'Late','extras':{'class':'chest'}}");
    char seen[256] = "";
    dio_factory_set(app, "chest", note_chest, seen, NULL, NULL);
    load(app, "vault.glb", "");
    assert_string_equal(seen, "Small 3, Large 40");
    assert_string_equal(dio_level_name(app), "field.tmx");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        level_test(a_failed_load_leaves_the_old_level_and_its_camera),
        level_test(a_background_load_tells_its_callback_the_name_and_the_root),
        level_test(a_background_load_ends_with_its_stage),
        level_test(next_and_previous_follow_the_manifest_and_reload_keeps_the_options),
        level_test(a_container_is_found_by_name_or_handle_and_must_outlast_the_old_level),
        level_test(flatten_moves_objects_under_the_root_and_changes_no_pixel),
        level_test(the_camera_is_kept_inside_a_map_unless_the_game_says_otherwise),
        level_test(a_persistent_traveller_arrives_at_the_spawn_point_with_its_camera),
        level_test(going_between_2d_and_3d_switches_to_the_games_cameras),
        level_test(l10_a_3d_level_is_seen_through_its_own_camera_or_one_that_frames_it),
        level_test(l10_a_level_a_few_pixels_tall_gets_a_note_with_a_scale),
        level_test(l7_a_sun_of_1000_lux_is_not_blown_out_and_can_be_found_and_changed),
        level_test(an_unlit_level_shows_its_colours_as_they_are),
        level_test(l9_a_levels_shadow_options_that_cannot_work_get_one_warning_each),
        level_test(an_option_for_the_other_kind_of_level_gets_a_warning),
        level_test(a_nodes_class_goes_to_its_factory_which_may_change_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
