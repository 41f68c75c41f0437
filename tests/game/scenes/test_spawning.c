#include "set.h"

#include <diorama/import.h>

#include <math.h>
#include <string.h>

static const float tick = 1 / 60.0f;

static DioNode load_level(DioApp *app, const char *name, const char *option, const char *value) {
    DioLevelOptions options = dio_level_options();
    assert_true(!option || dio_options_set(&options, option, value, NULL));
    DioError error;
    DioNode root = dio_level_load(app, name, &options, &error);
    if (root.id == 0) fail_msg("%s", error.message);
    return root;
}

static void reload(DioApp *app, const char *name) {
    DioLoadOptions options = dio_load_options();
    options.reload = true;
    DioAssets *assets = dio_app_assets(app);
    DioAsset asset = dio_asset_load(assets, name, &options, NULL);
    assert_true(asset.id != 0);
    dio_asset_release(assets, asset);
    dio_app_step(app, tick);
}

SET_TEST(transforms_add_up_through_items_and_scenes_under_any_node) {
    write_scene("inner.dioscene", "{'name':'T','file':'tile.glb','position':[1,0,0]}");
    write_scene("outer.dioscene",
                "{'name':'G','position':[0,1,0],'rotation':[0,0,1.5707964],'children':["
                "{'name':'I','file':'inner.dioscene','scale':[2,2,2]}]},"
                "{'name':'Order','rotation':[1.5707964,1.5707964,0],'children':["
                "{'name':'Tip','position':[0,1,0]}]}");
    DioNode parent = dio_node_create(app, NULL, NULL);
    dio_node_set_position(app, parent, (DioVec3){-3, -1, 0});
    DioNode root = dio_scene_load(app, "outer.dioscene", parent, NULL, NULL);
    assert_string_equal(dio_node_name(app, root), "outer");
    assert_vec3_near(dio_node_world_position(app, find(app, root, "G/I/T")), -3, 2, 0, 1e-5);
    // About X takes +Y to +Z, and then about Y takes that to +X.
    assert_vec3_near(dio_node_world_position(app, find(app, root, "Tip")), -2, -1, 0, 1e-5);
    world_draw(world);
    assert_grey(world_pixel(world, -2.25, 2.75), 1);
    assert_grey(world_pixel(world, -1.75, 2), 0);
    DioAsset tile = dio_model_asset(app, find(app, root, "T"));
    dio_node_destroy(app, root);
    assert_false(dio_asset_is_valid(dio_app_assets(app), tile));
    assert_string_equal(world->log, "");
}

SET_TEST(overrides_change_one_copy_and_leave_the_others) {
    write_text("red.diomat", "{'format':'diomat','version':1,'color':[0.5,0,0],'lit':false}");
    write_text("paint.glsl", "uniform vec3 paint; uniform float gain;"
                             "void surface(inout Surface s) { s.color = paint * gain; }");
    write_scene(
        "a.dioscene",
        "{'file':'tile.glb','position':[-3,0,0]},"
        "{'file':'tile.glb','position':[-1,0,0],'overrides':["
        " {'target':'Top/Face','tint':'#00FF00','position':[0,2,0]}]},"
        "{'file':'tile.glb','position':[1,0,0],'overrides':[{'target':'Top','visible':false}]},"
        "{'file':'tile.glb','position':[3,0,0],'material':'red.diomat','children':["
        " {'file':'tile.glb','position':[0,2,0],'opacity':0.5}]},"
        "{'file':'tile.glb','position':[1,-2,0],'material':'paint.glsl',"
        " 'uniforms':{'paint':'#0000FF','gain':0.25}},"
        "{'file':'tile.glb','position':[3,-2,0],'overrides':["
        " {'target':'Top/Face','material':'paint.glsl',"
        "  'uniforms':{'paint':'#0000FF','gain':0.25}},"
        " {'target':'Top','material':'red.diomat'}]}");
    spawn(app, "a.dioscene");
    // The white and green, the red, the faded, and the two of one shader.
    assert_int_equal(world_draw(world)->instances, 6);
    assert_string_equal(world->log, "");
    assert_grey(world_pixel(world, -3, 0), 1);
    assert_grey(world_pixel(world, -1, 0), 0);
    assert_linear(world_pixel(world, -1, 2), 0, 1, 0);
    assert_grey(world_pixel(world, 1, 0), 0);
    assert_linear(world_pixel(world, 3, 0), 0.5, 0, 0);
    assert_grey(world_pixel(world, 3, 2), 0.5);
    assert_linear(world_pixel(world, 1, -2), 0, 0, 0.25);
    assert_linear(world_pixel(world, 3, -2), 0, 0, 0.25);

    write_text("red.diomat", "{'format':'diomat','version':1,'color':[0,0.5,0.5],'lit':false}");
    write_text("paint.glsl", "uniform vec3 paint; uniform float gain;"
                             "void surface(inout Surface s) { s.color = paint.bgr * gain; }");
    reload(app, "red.diomat");
    DioLoadOptions as_data = dio_load_options();
    as_data.type = DIO_ASSET_DATA;
    as_data.reload = true;
    dio_asset_load(dio_app_assets(app), "paint.glsl", &as_data, NULL);
    dio_app_step(app, tick);
    world_draw(world);
    assert_linear(world_pixel(world, 3, 0), 0, 0.5, 0.5);
    assert_linear(world_pixel(world, 1, -2), 0.25, 0, 0);
}

SET_TEST(clips_play_or_hold_and_joints_take_overrides) {
    write_scene("a.dioscene",
                "{'name':'Slow','file':'arm.glb','clip':'Swing','speed':0.5,'loop':false},"
                "{'name':'Held','file':'arm.glb','playing':false,'time':0.5},"
                "{'name':'Bent','file':'arm.glb','overrides':["
                " {'target':'Rig/Shoulder','rotation':[0,0,3.1415927]}]},"
                "{'name':'Part','file':'arm.glb','overrides':["
                " {'target':'Rig/Shoulder/Hand','clip':'Reach'}]}");
    DioNode root = spawn(app, "a.dioscene");
    dio_app_step(app, 1);
    static const char *const names[] = {"Slow", "Held", "Bent", "Part"};
    const float half = sqrtf(2), places[][2] = {{half, half}, {half, half}, {-2, 0}, {51, 0}};
    for (int i = 0; i < 4; i++) {
        DioNode hand = find(app, find(app, root, names[i]), "Hand");
        assert_vec3_near(dio_node_world_position(app, hand), places[i][0], places[i][1], 0, 1e-3);
    }
    world_draw(world);
    assert_grey(world_pixel(world, -2, 0), 1); // the skin follows
    assert_true(dio_clip_is_playing(app, find(app, root, "Slow")));
    dio_app_step(app, 1.5f);
    assert_false(dio_clip_is_playing(app, find(app, root, "Slow")));
}

SET_TEST(options_of_lights_and_cameras_lie_over_the_files) {
    write_scene("a.dioscene", "{'name':'Spot','kind':'spot_light','light':{'outerAngle':0.5}},"
                              "{'name':'Bad','kind':'spot_light','light':{'inner_angle':1.5}},"
                              "{'file':'lamp.glb','overrides':["
                              " {'target':'Bulb','light':{'intensity':7},'camera':{'zoom':2}},"
                              " {'target':'Lens','camera':{'far_plane':50}}]}");
    DioNode root = spawn(app, "a.dioscene");
    DioLightOptions light = dio_light_options();
    assert_true(dio_light_has_type(app, find(app, root, "Spot"), DIO_LIGHT_SPOT));
    assert_true(dio_light_get_options(app, find(app, root, "Spot"), &light, NULL));
    assert_near(light.outer_angle, 0.5, 0);
    assert_true(dio_light_get_options(app, find(app, root, "Bulb"), &light, NULL));
    assert_true(light.intensity == 7 && light.range == 5);
    DioCameraOptions camera = dio_camera_options();
    assert_true(dio_camera_get_options(app, find(app, root, "Lens"), &camera, NULL));
    assert_true(camera.far_plane == 50 && camera.field_of_view == 1);
    assert_contains(world->log, "item \"Bad\": DioLightOptions.inner_angle cannot be 1.5");
    assert_contains(world->log, "target \"Bulb\": it takes no \"camera.zoom\"");
}

SET_TEST(an_emitters_override_leaves_other_copies_of_the_effect_alone) {
    write_text("puff.diofx", "{'version':1,'emitters':[{'name':'dust','rate':0,'lifetime':9,"
                             "'bursts':[{'count':5}],'loop':false}]}");
    write_scene("a.dioscene",
                "{'name':'Plain','file':'puff.diofx','position':[1,2,3]},"
                "{'name':'Idle','file':'puff.diofx','effect':{'play':false}},"
                "{'name':'More','file':'puff.diofx','overrides':["
                " {'target':'dust','emitter':{'bursts':[{'count':12}]}},{'target':'ash'}]}");
    DioNode root = spawn(app, "a.dioscene");
    dio_app_step(app, tick);
    assert_int_equal(dio_effect_particle_count(app, find(app, root, "Plain")), 5);
    assert_int_equal(dio_effect_particle_count(app, find(app, root, "Idle")), 0);
    assert_int_equal(dio_effect_particle_count(app, find(app, root, "More")), 12);
    assert_int_equal(dio_effect_count_sphere(app, root, (DioVec3){1, 2, 3}, 1), 5);
    assert_contains(world->log, "target \"ash\"");

    dio_node_destroy(app, find(app, root, "Plain"));
    dio_node_destroy(app, find(app, root, "Idle"));
    DioNode more = find(app, root, "More");
    reload(app, "a.dioscene");
    assert_true(dio_node_is_valid(app, more));
    write_text("puff.diofx", "{'version':1,'emitters':[{'name':'dust','rate':0,'loop':false},"
                             "{'name':'ash','rate':0,'bursts':[{'count':2}],'loop':false}]}");
    reload(app, "puff.diofx");
    dio_app_step(app, tick);
    assert_int_equal(dio_effect_particle_count(app, root), 14);
}

SET_TEST(a_broken_reference_names_both_files_and_spares_the_rest) {
    write_text("bad.glb", "glTF");
    write_scene("a.dioscene", "{'name':'Lost','file':'gone.glb','position':[2,0,0],'children':["
                              "{'file':'tile.glb','material':'gone.diomat'}]},{'file':'bad.glb'}");
    load_level(app, "a.dioscene", NULL, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, 2, 0), 1);
    assert_contains(world->log, "a.dioscene: item \"Lost\": ");
    assert_contains(world->log, "gone.glb is left out");
    assert_contains(world->log, "gone.diomat is left out");
    assert_contains(world->log, "bad.glb is left out");
}

SET_TEST(r7_scenes_that_contain_each_other_give_an_error_that_shows_the_cycle) {
    write_scene("fine.dioscene", "");
    write_scene("top.dioscene", "{'file':'a.dioscene'}");
    write_scene("a.dioscene", "{'file':'fine.dioscene'},{'file':'sub/b.dioscene'}");
    write_scene("sub/b.dioscene", "{'children':[{'file':'../sub/../a.dioscene'}]}");
    DioNode old = load_level(app, "fine.dioscene", NULL, NULL);
    DioError error;
    assert_int_equal(dio_level_load(app, "top.dioscene", NULL, &error).id, 0);
    assert_int_equal(error.code, DIO_ERROR_INVALID);
    assert_contains(error.message, "itself: a.dioscene -> b.dioscene -> a.dioscene;");
    assert_true(dio_level_load_in_background(app, "top.dioscene", NULL, NULL, NULL, NULL));
    while (dio_level_is_changing(app)) dio_app_step(app, tick);
    assert_contains(world->log, "a.dioscene -> b.dioscene -> a.dioscene");
    assert_int_equal(dio_level_current(app).id, old.id);
}

// Each of 0.dioscene, 1.dioscene and so on places the next `copies` times.
static void write_chain(const char *folder, int length, int copies) {
    for (int i = 0; i < length; i++) {
        char name[64], items[1024] = "";
        for (int copy = 0; copy < copies && i + 1 < length; copy++) {
            text_format(name, sizeof name, "{'file':'%d.dioscene'}", i + 1);
            text_list_append(items, sizeof items, name);
        }
        text_format(name, sizeof name, "%s/%d.dioscene", folder, i);
        write_scene(name, items);
    }
}

SET_TEST(deep_and_exponential_nesting_is_refused) {
    write_chain("deep", 17, 1);
    write_chain("wide", 12, 10);
    // Scene 2 is first met where it fits, and then one deeper.
    write_scene("deep/both.dioscene", "{'file':'2.dioscene'},{'file':'1.dioscene'}");
    spawn(app, "deep/1.dioscene");
    static const char *const cases[][2] = {{"deep/0.dioscene", "nested more than 16 deep"},
                                           {"deep/both.dioscene", "nested more than 16 deep"},
                                           {"wide/0.dioscene", "repeats too many items"}};
    for (int i = 0; i < 3; i++) {
        DioError error;
        assert_int_equal(dio_scene_load(app, cases[i][0], (DioNode){0}, NULL, &error).id, 0);
        assert_int_equal(error.code, DIO_ERROR_LIMIT);
        assert_contains(error.message, cases[i][1]);
    }
}

static void note_object(DioApp *app, const DioMapObject *object, void *user) {
    char line[64];
    text_format(line, sizeof line, "%s %g %s at %g", object->name,
                dio_node_property_number(app, object->node, "hp", 0),
                dio_node_property_string(app, object->node, "kind", "-"),
                dio_node_world_position(app, object->node).x);
    text_list_append(user, 256, line);
    dio_node_destroy(app, object->node);
}

SET_TEST(properties_lie_over_extras_and_reach_the_factories) {
    write_text("inner.dioscene", "{'version':1,'properties':{'class':'Foe','hp':1,'kind':'z'}}");
    write_text("a.dioscene",
               "{'version':1,'properties':{'music':'calm'},'items':["
               "{'name':'Orc','position':[4,0,0],'properties':{'class':'Foe','hp':9}},"
               "{'file':'tile.glb'},{'file':'tile.glb','overrides':["
               " {'target':'Top/Face','properties':{'class':'Foe','kind':'b'}}]},"
               "{'file':'arm.glb','overrides':["
               " {'target':'Rig/Shoulder/Hand','properties':{'class':'Foe'}}]},"
               "{'name':'Camp','file':'inner.dioscene','properties':{'hp':2}}]}");
    char seen[256] = "";
    assert_true(dio_factory_set(app, "Foe", note_object, seen, NULL, NULL));
    DioNode root = load_level(app, "a.dioscene", NULL, NULL);
    assert_string_equal(seen, "Orc 9 - at 4, Face 3 b at 0, Hand 0 - at 2, Camp 2 z at 0");
    assert_string_equal(dio_node_extras(app, root), "{\"music\":\"calm\"}");
    seen[0] = '\0';
    spawn(app, "inner.dioscene");
    spawn(app, "a.dioscene");
    assert_contains(seen, "Orc 9");
}

static bool is_solid_at(DioApp *app, float x) {
    return dio_query_ray_3d(app, (DioVec3){x, 0, 5}, (DioVec3){x, 0, -5}, NULL, &(DioHit3d){0});
}

SET_TEST(solids_follow_the_nearest_property) {
    write_scene("a.dioscene", "{'file':'tile.glb','position':[-2,0,0]},"
                              "{'properties':{'solid':true},'children':[{'file':'tile.glb'},"
                              " {'file':'tile.glb','position':[2,0,0],'overrides':["
                              "  {'target':'Top','properties':{'solid':false}}]}]}");
    load_level(app, "a.dioscene", "solid", "marked");
    assert_true(!is_solid_at(app, -2) && is_solid_at(app, 0) && !is_solid_at(app, 2));
    load_level(app, "a.dioscene", "solid", "all");
    assert_true(is_solid_at(app, -2) && is_solid_at(app, 0) && !is_solid_at(app, 2));
}

SET_TEST(a_trigger_leads_from_its_own_file_to_a_spawn_point) {
    write_scene("rooms/door.dioscene",
                "{'name':'Trigger','properties':{'to':'hall.dioscene','spawn':'Gate'}}");
    write_scene("rooms/hall.dioscene", "{'name':'Gate','position':[7,8,9]}");
    write_scene("a.dioscene", "{'file':'rooms/door.dioscene','position':[10,0,0]}");
    load_level(app, "a.dioscene", NULL, NULL);
    DioNode ball = dio_node_create(app, NULL, NULL);
    assert_true(dio_body_attach_sphere_3d(app, ball, (DioVec3){0}, 0.1f, NULL, NULL));
    for (int x = 0; x < 10; x++) {
        dio_node_set_position(app, ball, (DioVec3){(float)x - 0.5f, 0, 0});
        dio_app_step(app, tick);
    }
    assert_string_equal(dio_level_name(app), "a.dioscene");
    dio_node_set_position(app, ball, (DioVec3){9.5f, 0, 0});
    for (int i = 0; i < 2; i++) dio_app_step(app, tick);
    assert_string_equal(dio_level_name(app), "rooms/hall.dioscene");
    assert_vec3_near(dio_node_world_position(app, ball), 7, 8, 9, 1e-6);
}

SET_TEST(l10_a_level_is_seen_through_its_own_camera_and_takes_the_options) {
    dio_node_destroy(app, world->camera);
    write_scene("a.dioscene", "{'file':'lamp.glb'},{'file':'tile.glb','position':[3,0,0]},"
                              "{'name':'Sun','kind':'directional_light'},"
                              "{'name':'Map','kind':'camera','visible':false,'camera':{'order':1}},"
                              "{'name':'Eye','kind':'camera','position':[3,0,5],"
                              " 'camera':{'projection':'orthographic','height':2}}");
    DioNode root = load_level(app, "a.dioscene", "scale", "10");
    assert_int_equal(dio_app_camera(app).id, find(app, root, "Eye").id);
    assert_vec3_near(dio_node_world_position(app, dio_app_camera(app)), 30, 0, 50, 1e-5);
    world_draw(world); // the tile is half as high as the view
    assert_grey(world_pixel(world, 0, 1.75), 1);
    assert_grey(world_pixel(world, 0, 2.25), 0);
    root = load_level(app, "a.dioscene", "lights", "off");
    assert_false(dio_light_has_type(app, find(app, root, "Sun"), DIO_LIGHT_DIRECTIONAL));
    assert_false(dio_light_has_type(app, find(app, root, "Bulb"), DIO_LIGHT_POINT));

    write_scene("b.dioscene", "{'file':'tile.glb','position':[300,0,0]}");
    load_level(app, "b.dioscene", NULL, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 1);
}

SET_TEST(in_2d_a_scene_stands_upright_as_one_model) {
    write_scene("a.dioscene", "{'file':'tile.glb','tint':'red'},"
                              "{'file':'tile.glb','position':[0,3,0],'tint':'#00FF00'}");
    DioModelOptions options = dio_model_options();
    options.space = DIO_SPACE_2D;
    options.size = 32; // pixels, for its 4 metres
    assert_true(dio_camera_use(app, dio_camera_create_2d(app, NULL, NULL), NULL));
    DioNode root = dio_scene_load(app, "a.dioscene", (DioNode){0}, &options, NULL);
    dio_node_set_position(app, root, (DioVec3){20, 40, 0});
    world_draw(world);
    assert_linear(world->pixels[40][20], 1, 0, 0);
    assert_linear(world->pixels[16][20], 0, 1, 0);
    assert_grey(world->pixels[28][20], 0);
}

SET_TEST(a_preload_reads_what_its_scenes_place_and_orders_the_levels) {
    write_scene("inner.dioscene", "{'file':'tile.glb','name':'T'}");
    write_scene("a.dioscene", "{'file':'inner.dioscene'}");
    write_scene("b.dioscene", "");
    const DioManifestEntry manifest[] = {{"one", .path = "a.dioscene"},
                                         {"two", .path = "b.dioscene"}};
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    assert_true(dio_preload(app, manifest, 2, DIO_STAGE_NONE, &options, NULL));
    while (dio_preload_progress(app) < 1) dio_app_step(app, tick);
    write_text("tile.glb", "it is not read again");
    write_text("inner.dioscene", "nor is this");
    load_level(app, "two", NULL, NULL);
    DioAsset tile = dio_model_asset(app, find(app, dio_level_previous(app, NULL, NULL), "T"));
    assert_true(tile.id != 0 && dio_level_next(app, NULL, NULL).id != 0);
    assert_string_equal(dio_level_name(app), "two");
    assert_string_equal(world->log, "");
    assert_true(dio_asset_unload(dio_app_assets(app), "one", NULL));
    assert_false(dio_asset_is_valid(dio_app_assets(app), tile));
}

SET_TEST(a_reload_changes_only_the_items_that_changed) {
#define STILL "{'name':'Still','file':'tile.glb'},{'name':'Coin','file':'tile.glb'},"
    write_scene("inner.dioscene", "");
    write_scene("a.dioscene", STILL "{'name':'Moved','file':'inner.dioscene'},{'name':'Gone'},"
                                    "{'name':'Red','file':'tile.glb','position':[-2,0,0],"
                                    " 'children':[{'name':'Child'}]}");
    char seen[256] = "";
    assert_true(dio_factory_set(app, "Foe", note_object, seen, NULL, NULL));
    DioNode root = load_level(app, "a.dioscene", "solid", "all");
    DioNode still = find(app, root, "Still"), moved = find(app, root, "Moved");
    DioNode child = find(app, root, "Child");
    dio_node_set_position(app, still, (DioVec3){0, 3, 0});
    dio_node_destroy(app, find(app, root, "Coin"));

    write_scene("a.dioscene", STILL "{'name':'Moved','file':'inner.dioscene','position':[2,0,0]},"
                                    "{'name':'Red','file':'tile.glb','position':[-2,0,0],"
                                    " 'tint':'red','children':[{'name':'Child'}]},"
                                    "{'name':'Orc','properties':{'class':'Foe'}}");
    reload(app, "a.dioscene");
    write_scene("inner.dioscene", "{'file':'tile.glb'}");
    reload(app, "inner.dioscene");
    assert_int_equal(dio_level_current(app).id, root.id);
    assert_vec3_near(dio_node_position(app, still), 0, 3, 0, 0);
    assert_vec3_near(dio_node_position(app, moved), 2, 0, 0, 0);
    assert_int_equal(dio_node_parent(app, child).id, find(app, root, "Red").id);
    assert_true(!dio_node_find(app, root, "Coin").id && !dio_node_find(app, root, "Gone").id);
    assert_string_equal(seen, "Orc 0 - at 0");
    assert_true(is_solid_at(app, 2) && is_solid_at(app, -2) && !is_solid_at(app, 0));
    world_draw(world);
    assert_linear(world_pixel(world, -2, 0), 1, 0, 0);
    assert_grey(world_pixel(world, 2, 0), 1);

    write_scene("inner.dioscene", "{'file':'a.dioscene'}");
    reload(app, "inner.dioscene");
    assert_contains(world->log, "a.dioscene -> inner.dioscene -> a.dioscene");
    assert_true(is_solid_at(app, 2));
}

SET_TEST(a_reloaded_model_keeps_its_nodes_and_gets_its_overrides) {
    write_scene("a.dioscene", "{'name':'M','file':'tile.glb','overrides':["
                              "{'target':'Top/Face','tint':'red','properties':{'kind':'b'}},"
                              "{'target':'Top/New','tint':'#00FF00'}]}");
    DioNode root = spawn(app, "a.dioscene"), model = find(app, root, "M");
    DioNode face = find(app, root, "Face");
    dio_node_set_position(app, model, (DioVec3){0, 2, 0});
    GltfBuilder builder = {0};
    add_square(&builder, 0.5f);
    write_model("tile.glb",
                gltf_finish(&builder, "%s",
                            "'scenes':[{'nodes':[0]}],'nodes':[{'name':'Top','children':[1,2]},"
                            "{'name':'New','mesh':0,'translation':[2,0,0]},"
                            "{'name':'Face','mesh':0,'extras':{'hp':4}}],"
                            "'meshes':[{'primitives':[" SQUARE "]}],'materials':[{" UNLIT "}]"));
    reload(app, "tile.glb");
    assert_string_equal(dio_node_extras(app, face), "{\"hp\":4,\"kind\":\"b\"}");
    world_draw(world);
    assert_linear(world_pixel(world, 0, 2), 1, 0, 0);
    assert_linear(world_pixel(world, 2, 2), 0, 1, 0);
}

SET_TEST(the_frozen_scene_still_opens) {
    static const char path[] = SOURCE_DIR "/tests/frozen/sample.dioscene";
    DioNode root = spawn(app, path), hero = find(app, root, "Camp/Hero");
    assert_vec3_near(dio_node_world_position(app, hero), 1, 0, -2, 1e-5);
    assert_string_equal(dio_clip_name(app, hero), "Step");
    assert_false(dio_clip_is_playing(app, hero));
    assert_near(dio_node_property_number(app, hero, "hp", 0), 12, 0);
    assert_false(dio_node_is_visible(app, find(app, hero, "Trees")));
    DioLightOptions light = dio_light_options();
    assert_true(dio_light_get_options(app, find(app, hero, "Eye"), &light, NULL));
    assert_true(light.intensity == 3 && light.range == 7);
    assert_true(dio_light_has_type(app, find(app, root, "Sun"), DIO_LIGHT_DIRECTIONAL));
    DioCameraOptions camera = dio_camera_options();
    assert_true(dio_camera_get_options(app, find(app, root, "View"), &camera, NULL));
    assert_near(camera.field_of_view, 0.5, 0);
    if (strstr(world->log, "sample.dioscene")) fail_msg("%s", world->log);
    dio_app_step(app, tick);
    assert_int_equal(dio_effect_particle_count(app, find(app, root, "Fireworks")), 3);

    DioSceneFile *scene = dio_scene_file_open(dio_app_assets(app), path, NULL);
    assert_string_equal(dio_scene_file_text(scene, NULL), read_text(path));
    dio_scene_file_destroy(scene);
}

SET_TEST(an_override_on_a_mesh_that_merge_static_took_is_reported) {
    copy_file(SOURCE_DIR "/tests/import/project/exports/yard_1.glb", "yard.glb");
    write_text("yard.glb.meta", "{'version':1,'settings':{'merge_static':true}}");
    write_scene("a.dioscene",
                "{'file':'yard.glb','overrides':[{'target':'House','visible':false},"
                "{'target':'Spawn','position':[1,0,0]},{'target':'Well','tint':'red'}]}");
    DioSceneFile *scene = open_scene(app, "a.dioscene");
    assert_string_equal(problems_of(scene), "option-idle ");
    assert_int_equal(dio_scene_file_problem(scene, 0)->override, 2);
    dio_scene_file_destroy(scene);
}

SET_TEST(r6_a_copy_that_is_placed_before_its_import_stays_the_copy) {
    write_text("diorama.json", "{'version':1}");
    assert_true(dio_import(path_of("tile.glb"), NULL, NULL));
    copy_file(path_of("tile.glb"), "slab.glb");
    copy_file(path_of("tile.glb.meta"), "slab.glb.meta");
    write_scene("a.dioscene", "");
    DioSceneFile *scene = open_scene(app, "a.dioscene");
    DioId item = place(scene, DIO_SCENE_ROOT, "slab.glb");
    assert_true(dio_scene_file_save(scene, NULL, NULL));
    dio_scene_file_destroy(scene);
    assert_true(dio_import(path_of("slab.glb"), NULL, NULL));
    scene = open_scene(app, "a.dioscene");
    assert_contains(dio_scene_file_find(scene, item)->path, "slab.glb");
    dio_scene_file_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        set_test(an_override_on_a_mesh_that_merge_static_took_is_reported),
        set_test(r6_a_copy_that_is_placed_before_its_import_stays_the_copy),
        set_test(transforms_add_up_through_items_and_scenes_under_any_node),
        set_test(overrides_change_one_copy_and_leave_the_others),
        set_test(clips_play_or_hold_and_joints_take_overrides),
        set_test(options_of_lights_and_cameras_lie_over_the_files),
        set_test(an_emitters_override_leaves_other_copies_of_the_effect_alone),
        set_test(a_broken_reference_names_both_files_and_spares_the_rest),
        set_test(r7_scenes_that_contain_each_other_give_an_error_that_shows_the_cycle),
        set_test(deep_and_exponential_nesting_is_refused),
        set_test(properties_lie_over_extras_and_reach_the_factories),
        set_test(solids_follow_the_nearest_property),
        set_test(a_trigger_leads_from_its_own_file_to_a_spawn_point),
        set_test(l10_a_level_is_seen_through_its_own_camera_and_takes_the_options),
        set_test(in_2d_a_scene_stands_upright_as_one_model),
        set_test(a_preload_reads_what_its_scenes_place_and_orders_the_levels),
        set_test(a_reload_changes_only_the_items_that_changed),
        set_test(a_reloaded_model_keeps_its_nodes_and_gets_its_overrides),
        set_test(the_frozen_scene_still_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
