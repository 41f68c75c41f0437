// Through the triggers of glTF levels, and between the two kinds.
#include "files.h"

#include "core/array.h"

#include <string.h>

static const float tick = 1 / 60.0f;

typedef struct Player {
    DioNode node;
    bool is_3d;
    DioMove3d move;
} Player;

static DioNode add_capsule(DioApp *app, DioVec3 at) {
    DioNode node = dio_node_create(app, "player", NULL);
    dio_node_set_position(app, node, at);
    assert_true(
        dio_body_attach_capsule_3d(app, node, (DioVec3){0, 0.8f, 0}, 0.3f, 1.6f, NULL, NULL));
    return node;
}

static void arrive(DioApp *app, const DioEvent *event, void *user) {
    Player *player = user;
    DioVec3 at = dio_node_world_position(app, dio_level_spawn_point(app));
    dio_node_destroy(app, player->node);
    *player = (Player){
        add_capsule(app, at), dio_map_asset(app, event->level).id == 0, {.on_floor = false}};
    if (player->is_3d) return;
    dio_body_detach_3d(app, player->node);
    dio_body_attach_circle_2d(app, player->node, (DioVec2){0}, 4, NULL, NULL);
}

// Up the screen, or along -Z, until the level has changed.
static void walk_north(DioApp *app, Player *player) {
    DioNode level = dio_level_current(app);
    for (int i = 0; i < 300 && dio_level_current(app).id == level.id; i++) {
        DioVec3 velocity = {0, player->move.velocity.y - 10 * tick, -3};
        if (player->is_3d) {
            dio_body_move_3d(app, player->node, velocity, tick, NULL, &player->move, NULL);
        } else {
            dio_body_move_2d(app, player->node, (DioVec2){0, -70}, tick, NULL, NULL, NULL);
        }
        dio_app_step(app, tick);
    }
    assert_false(dio_node_is_valid(app, level));
}

// The example's own files, of which Blender exported one.
LEVEL_TEST(a_player_walks_from_a_tiled_map_into_a_gltf_level_and_back) {
    Player player = {0};
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, arrive, &player, NULL, NULL);
    load(app, SOURCE_DIR "/art/gate/cellar.tmx", "spawn=start");
    for (int round = 0; round < 2; round++) {
        walk_north(app, &player);
        assert_string_equal(dio_node_name(app, dio_level_current(app)), "garden");
        assert_int_equal(projection_of(app), DIO_PROJECTION_PERSPECTIVE);
        assert_vec3_near(dio_node_position(app, player.node), 0, 0.05f, -0.5f, 1e-5);
        DioHit3d lawn; // the trigger says solid=all
        assert_true(dio_query_ray_3d(app, (DioVec3){3, 5, 5}, (DioVec3){3, -5, 5}, NULL, &lawn));
        assert_int_equal(lawn.node.id, find(app, "Lawn").id);
        assert_false(dio_body_is_attached_3d(app, find(app, "Gem")));

        walk_north(app, &player);
        assert_string_equal(dio_node_name(app, dio_level_current(app)), "cellar");
        assert_int_equal(projection_of(app), DIO_PROJECTION_2D);
        assert_vec3_near(dio_node_position(app, player.node), 112, 64, 0, 0);
        picture_draw(picture);
        assert_area(picture, 0, 0, 64, 64, 0x14101C); // the colour that was picked in Blender
    }
    assert_string_equal(picture->log, "");
}

// For every field a value that is not its default, as text and as Blender would write it.
static const struct {
    const char *name, *tiled_name, *tiled_type, *text, *json;
} values[] = {
    {"scale", "scale", "float", "2.5", "2.5"},
    {"container", "container", "string", "shelf", "'shelf'"},
    {"spawn", "spawn", "string", "Gate", "'Gate'"},
    {"filter", "filter", "string", "nearest", "'nearest'"},
    {"lights", "lights", "bool", "false", "0"},
    {"unlit", "unlit", "bool", "true", "1"},
    {"flatten", "flatten", "bool", "false", "false"},
    {"set_viewport_bounds", "setViewportBounds", "bool", "false", "0"},
    {"right_handed", "rightHanded", "bool", "false", "0"},
    {"light_intensity_scale", "lightIntensityScale", "float", "0.002", "0.002"},
    {"space", "space", "string", "auto", "'auto'"},
    {"solid", "solid", "string", "all", "'all'"},
    {"cast_ground_shadow", "castGroundShadow", "bool", "true", "true"},
    {"shadow_ground_y", "shadowGroundY", "int", "-3", "-3"},
    {"shadow_opacity", "shadowOpacity", "float", "0.75", "0.75"},
    {"shadow_scale", "shadowScale", "float", "1.5", "1.5"},
    {"shadow_offset", "shadowOffset", "float", "0.25", "0.25"},
    {"shadow_stretch", "shadowStretch", "float", "2", "2"},
    {"shadow_direction_x", "shadowDirectionX", "float", "0.5", "0.5"},
    {"shadow_direction_z", "shadowDirectionZ", "float", "-1", "-1"},
    {"shadow_ground_normal", "shadowGroundNormal", "string", "0,2,1", "[0,2,1]"},
    {"shadow_light", "shadowLight", "string", "Lamp", "'Lamp'"},
};

static void assert_field(const void *got, const void *wanted, const char *name, bool is_same) {
    char a[64], b[64];
    assert_true(dio_options_get(got, name, a, sizeof a, NULL) &&
                dio_options_get(wanted, name, b, sizeof b, NULL));
    if ((strcmp(a, b) == 0) != is_same) fail_msg("%s is %s, against %s", name, a, b);
}

static void assert_all_arrived(DioApp *app) {
    DioLevelOptions got = dio_level_options(), defaults = got, wanted = got;
    assert_true(dio_level_get_options(app, &got, NULL));
    DioBlobOptions blobs = dio_blob_options();
    assert_true(dio_blob_get_options(app, find(app, "Banner"), &blobs, NULL));
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        const char *text = strcmp(values[i].text, "true") == 0 ? "on" : values[i].text;
        assert_true(dio_options_set(&wanted, values[i].name, text, NULL));
    }
    for (int32_t i = 0; i < dio_options_field_count(&got); i++) {
        const char *name = dio_options_field(&got, i)->name;
        assert_field(&got, &defaults, name, false);
        assert_field(&got, &wanted, name, true);
        if (dio_options_find(&blobs, name) && strcmp(name, "shadow_light") != 0)
            assert_field(&blobs, &wanted, name, true);
    }
    assert_string_equal(dio_node_name(app, blobs.shadow_light_node), "Lamp");
    assert_string_equal(dio_node_name(app, dio_node_parent(app, dio_level_current(app))), "shelf");
    assert_vec3_near(dio_node_world_position(app, dio_level_spawn_point(app)), -25, 0, 0, 1e-5);
    assert_int_equal(dio_node_find(app, dio_level_current(app), "Ambient").id, 0);
}

LEVEL_TEST(every_field_of_the_table_travels_through_both_kinds_of_trigger) {
    char tiled[3000] = "", extras[1000] = "";
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        size_t used = strlen(tiled);
        text_format(tiled + used, sizeof tiled - used, TYPED("%s", "%s", "%s"),
                    values[i].tiled_name, values[i].tiled_type, values[i].text);
        used = strlen(extras);
        text_format(extras + used, sizeof extras - used, ",'%s':%s", values[i].name,
                    values[i].json);
    }
    write_map("from.tmx", OBJECTS(DOOR(PROPERTY("to", "to.glb") "%s")), tiled);
    write_scene("from.glb", "{'name':'Trigger.001','extras':{'to':'to.glb'%s}}", extras);
    write_scene("to.glb", "{'name':'Banner','mesh':0},{'name':'Gate','translation':[10,0,0]}," SUN);
    dio_node_create(app, "shelf", NULL);
    dio_node_set_name(app, dio_light_create(app, DIO_LIGHT_DIRECTIONAL, NULL, NULL), "Lamp", NULL);
    DioNode player = add_capsule(app, (DioVec3){0, 0, 50}),
            camera = dio_camera_create(app, NULL, NULL);
    dio_body_attach_circle_2d(app, player, (DioVec2){0}, 4, NULL, NULL);
    for (int is_3d = 0; is_3d <= 1; is_3d++) {
        load(app, is_3d ? "from.glb" : "from.tmx", "");
        dio_camera_use(app, camera, NULL); // for space=auto
        dio_app_step(app, tick);
        dio_node_set_position(app, player, is_3d ? (DioVec3){0} : (DioVec3){108, 32, 0});
        dio_app_step(app, tick);
        assert_all_arrived(app);
        assert_true(dio_body_is_attached_3d(app, find(app, "Banner")));
        assert_vec3_near(dio_node_position(app, player), -25, 0, 0, 1e-5);
    }
}

LEVEL_TEST(a_traveller_changes_space_only_with_a_body_for_the_new_one) {
    write_map("field.tmx", OBJECTS(POINT(1, "mat", 20, 90)));
    write_scene("hall.glb", "{'name':'Trigger','extras':{'to':'field.tmx','spawn':'mat'}}");
    for (int has_both = 0; has_both <= 1; has_both++) {
        load(app, "hall.glb", "");
        DioNode player = add_capsule(app, (DioVec3){0, 0, 50});
        DioNode feet = dio_node_create(app, "feet", NULL);
        dio_node_set_parent(app, feet, player, NULL);
        if (has_both) dio_body_attach_circle_2d(app, feet, (DioVec2){0}, 4, NULL, NULL);
        dio_app_step(app, tick);
        dio_node_set_position(app, player, (DioVec3){0, 0, 0.5f});
        dio_app_step(app, tick);
        assert_string_equal(dio_level_name(app), "field.tmx");
        assert_vec3_near(dio_node_position(app, player), has_both ? 20 : 0, has_both ? 90 : 0,
                         has_both ? 0 : 0.5, 1e-5);
        dio_node_destroy(app, player);
    }
}

static bool fires_at(DioApp *app, const char *name, const char *settings, DioVec3 at) {
    DioNode level = load(app, name, settings), ball = dio_node_create(app, NULL, NULL);
    dio_node_set_position(app, ball, (DioVec3){-500, 0, 0});
    dio_body_attach_sphere_3d(app, ball, (DioVec3){0}, 0.01f, NULL, NULL);
    dio_body_attach_circle_2d(app, ball, (DioVec2){0}, 0.01f, NULL, NULL);
    dio_app_step(app, tick);
    dio_node_set_position(app, ball, at);
    dio_app_step(app, tick);
    dio_node_destroy(app, ball);
    return !dio_node_is_valid(app, level);
}

#define EXIT(node, extras)                                                                         \
    "{'name':'Exit'," node ",'extras':{'class':'Trigger','to':'end.glb'" extras "}}"

LEVEL_TEST(a_gltf_trigger_is_a_box_or_a_sphere_of_its_nodes_size) {
    write_scene("end.glb", "{'name':'End'}");
    write_scene("box.glb", EXIT("'translation':[10,0,0],'scale':[2,1,3]", ""));
    write_scene("ball.glb", EXIT("'scale':[2,2,2]", ",'shape':'sphere','solid':0"));
    write_scene("pane.glb", EXIT("'mesh':0,'scale':[3,3,3]", ""));
    assert_true(fires_at(app, "box.glb", "", (DioVec3){11.9f, 0.9f, -2.9f}));
    assert_false(fires_at(app, "box.glb", "", (DioVec3){10, 1.1f, 0}));
    assert_true(fires_at(app, "box.glb", "right_handed=off scale=2", (DioVec3){-23.9f, 1.9f, 0}));
    assert_true(fires_at(app, "ball.glb", "", (DioVec3){1.3f, 1.3f, 0}));
    assert_false(fires_at(app, "ball.glb", "", (DioVec3){1.5f, 1.5f, 0}));
    assert_true(fires_at(app, "pane.glb", "solid=all", (DioVec3){2.9f, 2.9f, 0}));
    assert_false(fires_at(app, "pane.glb", "solid=all", (DioVec3){0, 0, 0.1f}));
    assert_true(fires_at(app, "box.glb", "space=2d scale=10", (DioVec3){119, 9, 0}));
    assert_false(fires_at(app, "ball.glb", "space=2d scale=10", (DioVec3){15, 15, 0}));
    assert_string_equal(picture->log, "");
}

LEVEL_TEST(a_capsule_that_arrives_inside_a_gltf_trigger_must_leave_before_it_fires) {
    write_scene("loop.glb", "{'name':'Trigger','extras':{'to':'loop.glb','spawn':'Trigger'}}");
    DioNode player = add_capsule(app, (DioVec3){0}), level = load(app, "loop.glb", "");
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 3; i++) dio_app_step(app, tick);
        dio_node_set_position(app, player, (DioVec3){5, 0, 0});
        dio_app_step(app, tick);
        assert_int_equal(dio_level_current(app).id, level.id);
        dio_node_set_position(app, player, (DioVec3){1, 0, 0});
        dio_app_step(app, tick);
        assert_false(dio_node_is_valid(app, level));
        assert_vec3_near(dio_node_position(app, player), 0, 0, 0, 0);
        level = dio_level_current(app);
    }
}

LEVEL_TEST(an_orbiting_or_chasing_camera_jumps_with_the_traveller) {
    write_scene("far.glb", "{'name':'Gate','translation':[100,0,0]}");
    DioLevelOptions options = options_of("spawn=Gate");
    DioNode camera = dio_camera_create(app, NULL, NULL);
    for (int chases = 0; chases <= 1; chases++) {
        options.traveler = dio_node_create(app, NULL, NULL);
        DioOrbitOptions orbit = dio_orbit_options();
        DioChaseOptions chase = dio_chase_options();
        orbit.center_damping = chase.damping = 0.1f;
        assert_true(chases ? dio_camera_chase(app, camera, options.traveler, &chase, NULL)
                           : dio_camera_orbit(app, camera, options.traveler, &orbit, NULL));
        DioVec3 before = dio_node_position(app, camera);
        dio_level_load(app, "far.glb", &options, NULL);
        dio_app_step(app, tick);
        assert_vec3_near(dio_node_position(app, camera), before.x + 100, before.y, before.z, 1e-3);
    }
}

LEVEL_TEST(a_wrong_value_in_the_extras_fails_the_load_and_names_its_place) {
    static const char *const cases[][2] = {{"'to':3", "\"to\" cannot be a number"},
                                           {"'shape':'cone'", "\"shape\""},
                                           {"'color':[1,2]", "\"color\" cannot be this array"},
                                           {"'color':[1,'a',0]", "\"color\" cannot be this array"},
                                           {"'scale':{}", "\"scale\" cannot be an object"},
                                           {"'duration':-5", "\"duration\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_scene("bad.glb", "{'name':'Trigger','extras':{%s}}", cases[i][0]);
        DioError error;
        assert_int_equal(dio_level_load(app, "bad.glb", NULL, &error).id, 0);
        assert_contains(error.message, "bad.glb: node \"Trigger\": property ");
        assert_contains(error.message, cases[i][1]);
    }
    assert_string_equal(picture->log, "");
}

LEVEL_TEST(none_the_marked_or_all_of_a_levels_meshes_are_solid) {
    write_scene("room.glb",
                "{'name':'Door','mesh':0,'extras':{'solid':1}},{'name':'Rug','mesh':0}");
    static const char *const settings[] = {"", "solid=marked", "solid=all"};
    for (int i = 0; i < 3; i++) {
        load(app, "room.glb", settings[i]);
        assert_int_equal(dio_body_is_attached_3d(app, find(app, "Door")), i >= 1);
        assert_int_equal(dio_body_is_attached_3d(app, find(app, "Rug")), i == 2);
    }
    write_scene("bare.glb", "{'name':'Rug','mesh':0}");
    load(app, "bare.glb", "solid=marked");
    assert_contains(picture->log, "no mesh is marked as solid");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        level_test(a_player_walks_from_a_tiled_map_into_a_gltf_level_and_back),
        level_test(every_field_of_the_table_travels_through_both_kinds_of_trigger),
        level_test(a_traveller_changes_space_only_with_a_body_for_the_new_one),
        level_test(a_gltf_trigger_is_a_box_or_a_sphere_of_its_nodes_size),
        level_test(a_capsule_that_arrives_inside_a_gltf_trigger_must_leave_before_it_fires),
        level_test(an_orbiting_or_chasing_camera_jumps_with_the_traveller),
        level_test(a_wrong_value_in_the_extras_fails_the_load_and_names_its_place),
        level_test(none_the_marked_or_all_of_a_levels_meshes_are_solid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
