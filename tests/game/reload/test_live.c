// From a file that is saved to what the game shows.
#include "studio.h"

#include <diorama/scene_file.h>

#include <stdio.h>
#include <string.h>

#define SQUARE_OF(size) ((Export){.nodes = "{'name':'Body','mesh':0}", .half = (size)})

static float half_width(DioApp *app, DioNode model) {
    DioBounds box = {0};
    dio_node_bounds(app, model, &box);
    return (box.max.x - box.min.x) / 2;
}

WORLD_TEST(r1_a_half_written_file_keeps_the_last_good_and_a_renamed_one_is_taken) {
    save_model("box.glb", SQUARE_OF(1));
    DioNode box = dio_model_load(app, "box.glb", NULL, NULL);
    assert_true(dio_app_set_live_reload(app, true, NULL));
    dio_app_pause(app);
    save_text("box.glb", "glTF");
    await_log(world, "the last good version stays in use");
    assert_contains(world->log, "box.glb");
    assert_near(half_width(app, box), 1, 0);

    save_model("box.tmp", SQUARE_OF(2));
    assert_int_equal(rename(scratch_path(&studio, "box.tmp"), scratch_path(&studio, "box.glb")), 0);
    await_reloads(app, 1);
    assert_near(half_width(app, box), 2, 0);

    dio_app_set_live_reload(app, false, NULL);
    save_model("box.glb", SQUARE_OF(3));
    dio_app_set_live_reload(app, true, NULL);
    await_reloads(app, 2);
    assert_near(half_width(app, box), 3, 0);
}

WORLD_TEST(all_that_refers_to_an_image_follows_it_even_if_it_was_missing) {
    dio_app_set_live_reload(app, true, NULL);
    save_text("card.mtl", "newmtl m\nKd 1 1 1\nmap_Kd tiles.png\n");
    save_text("card.obj", "mtllib card.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0.5 0.5\n"
                          "f 1/1 2/1 3/1\n");
    save_map("cave.tmx", "<layer id='1' width='4' height='4'><data encoding='csv'>"
                         "1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>");
    save_text("story.txt", "Once");
    DioNode card = dio_model_load(app, "card.obj", NULL, NULL);
    dio_node_set_unlit(app, card, true, NULL);
    DioAssets *assets = dio_app_assets(app);
    DioAsset story = dio_asset_load(assets, "story.txt", NULL, NULL);
    dio_map_load(app, "cave.tmx", NULL, NULL);
    dio_app_step(app, 0);

    save_text("story.txt", "Twice");
    SAVE_IMAGE("tiles.png", 0x0000FF, 0x00FF00, 0xFF0000);
    await_reloads(app, 2);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0, 1, 0);
    dio_node_destroy(app, world->camera);
    dio_node_destroy(app, card);
    world_draw(world);
    assert_linear(world->pixels[8][8], 0, 0, 1);
    assert_string_equal(dio_asset_bytes(assets, story, NULL, NULL), "Once");
}

WORLD_TEST(a_prefabs_source_is_imported_again_and_ids_keep_a_renamed_node) {
    const char *source = scratch_path(&studio, "art/box.glb");
    save_model("art/box.glb", SQUARE_OF(1));
    DioImportOptions options = dio_import_options();
    options.output = scratch_path(&studio, "cooked");
    assert_true(dio_import(source, &options, NULL));
    DioNode box = dio_model_load(app, "cooked/box.dioprefab", NULL, NULL);
    DioNode body = find(app, box, "Body");
    save_model("art/box.glb", (Export){.nodes = "{'name':'Hull','mesh':0}", .half = 1});
    dio_app_set_live_reload(app, true, NULL);
    await_reloads(app, 1);
    assert_string_equal(dio_node_name(app, body), "Hull");

    DioImportSettings settings = dio_import_settings();
    settings.scale = 3;
    assert_true(dio_import_settings_save(source, &settings, NULL));
    while (half_width(app, box) == 1) await_reloads(app, reloads + 1);
    assert_near(half_width(app, body), 3, 1e-6);

    save_text("art/box.glb", "glTF");
    await_log(world, "art/box.glb");
    await_log(world, "the last good version stays in use");
    assert_near(half_width(app, body), 3, 1e-6);
}

WORLD_TEST(a_source_that_is_loaded_directly_keeps_a_renamed_node_by_the_ids_in_its_meta) {
    save_model("box.glb", SQUARE_OF(1));
    assert_true(dio_import(scratch_path(&studio, "box.glb"), NULL, NULL));
    DioNode body = find(app, dio_model_load(app, "box.glb", NULL, NULL), "Body");
    save_model("box.glb", (Export){.nodes = "{'name':'Hull','mesh':0}", .half = 1});
    reload(app, "box.glb");
    assert_string_equal(dio_node_name(app, body), "Hull");
}

WORLD_TEST(a_material_file_reaches_the_prefab_the_scene_and_the_node_that_use_it) {
    save_model("box.glb", SQUARE_OF(0.5f));
    assert_true(dio_import(scratch_path(&studio, "box.glb"), NULL, NULL));
    save_text("paint.diomat", "{'version':1,'lit':false,'color':[1,0,0]}");
    save_text("tile.dioprefab",
              "{'version':1,'materials':[{'file':'paint.diomat'}],'meshes':['box.diomesh'],"
              "'shapes':[{'parts':[{'mesh':0,'material':0}]}],"
              "'nodes':[{'shape':0,'position':[-2,0,0]}]}");
    save_text("yard.dioscene", "{'version':1,'items':[{'file':'box.glb','position':[2,0,0],"
                               "'material':'paint.diomat'}]}");
    dio_model_load(app, "tile.dioprefab", NULL, NULL);
    dio_scene_load(app, "yard.dioscene", (DioNode){0}, NULL, NULL);
    DioNode box = dio_model_load(app, "box.glb", NULL, NULL);
    assert_true(dio_node_load_asset_material(app, box, "paint.diomat", NULL));
    dio_app_set_live_reload(app, true, NULL);
    world_draw(world);
    for (int x = -2; x <= 2; x += 2) assert_linear(world_pixel(world, x, 0), 1, 0, 0);

    SAVE_IMAGE("skin.png", 0x00FF00);
    save_text("paint.diomat", "{'version':1,'lit':false,'maps':{'color':{'image':'skin.png'}}}");
    await_reloads(app, 2);
    world_draw(world);
    for (int x = -2; x <= 2; x += 2) assert_linear(world_pixel(world, x, 0), 0, 1, 0);

    SAVE_IMAGE("skin.png", 0x0000FF);
    await_reloads(app, 4);
    save_text("paint.diomat", "{'version':1,'lit'");
    await_log(world, "the last good version stays in use");
    world_draw(world);
    for (int x = -2; x <= 2; x += 2) assert_linear(world_pixel(world, x, 0), 0, 0, 1);
}

static void save_effect(int size) {
    save_text("bits.diofx",
              "{'version':1,'emitters':[{'name':'bits','rate':0,'lifetime':100,'speed':0,'size':%d,"
              "'model':'box.glb'}]}",
              size);
}

WORLD_TEST(a_scene_and_an_effect_follow_their_own_files_and_their_models) {
    save_model("box.glb", SQUARE_OF(0.25f));
    save_effect(1);
    DioSceneFile *scene =
        dio_scene_file_create(dio_app_assets(app), scratch_path(&studio, "yard.dioscene"), NULL);
    DioId item;
    assert_true(
        dio_scene_file_place(scene, (DioId){{0}}, scratch_path(&studio, "box.glb"), &item, NULL) &&
        dio_scene_file_set(scene, item, NULL, "position", "0,3,0", NULL) &&
        dio_scene_file_save(scene, NULL, NULL));
    DioNode yard = dio_scene_load(app, "yard.dioscene", dio_app_world(app), NULL, NULL);
    DioNode placed = dio_scene_find_node(app, yard, item, NULL);
    DioNode bits = dio_effect_load(app, "bits.diofx", NULL, NULL);
    assert_true(dio_effect_burst(app, bits, "bits", 1, NULL));
    dio_app_step(app, 0.1f);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 1);
    assert_grey(world_pixel(world, 0.375, 0), 0);

    dio_app_set_live_reload(app, true, NULL);
    save_model("box.glb", SQUARE_OF(0.5f));
    await_reloads(app, 1);
    dio_app_step(app, 0.1f);
    world_draw(world);
    assert_grey(world_pixel(world, 0.375, 0), 1);
    assert_grey(world_pixel(world, 0.375, 3), 1);

    save_effect(2);
    assert_true(dio_scene_file_set(scene, item, NULL, "position", "0,-3,0", NULL) &&
                dio_scene_file_save(scene, NULL, NULL));
    dio_scene_file_destroy(scene);
    await_reloads(app, 3);
    assert_vec3_near(dio_node_position(app, placed), 0, -3, 0, 0);
    dio_effect_burst(app, bits, "bits", 1, NULL);
    dio_app_step(app, 0.1f);
    world_draw(world);
    assert_grey(world_pixel(world, 0.875, 0), 1);
}

// The next result for a source. `seen` gets a bit for each type of event on the way.
static const DioImportResult *await_result(DioImportWatch *watch, const char *source,
                                           unsigned *seen) {
    for (;;) {
        const DioWatchEvent *event = dio_import_watch_next(watch, 60);
        assert_non_null(event);
        assert_null(event->error);
        *seen |= 1U << event->type;
        if (event->result && strstr(event->path, source)) return event->result;
    }
}

WORLD_TEST(r1_a_watched_folder_outlasts_a_failed_first_import_and_follows_moves) {
    static const char obj[] =
        "mtllib ../shared/paint.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    save_text("game/box.glb", "glTF");
    save_text("game/diorama.json", "{'version':1}");
    save_text("shared/paint.mtl", "newmtl m\nKd 1 0 0\n");
    DioImportWatch *watch = dio_import_watch_start(scratch_path(&studio, "game"), NULL, NULL);
    unsigned seen = 0;
    assert_contains(await_result(watch, "box.glb", &seen)->error->message, "box.glb");
    save_model("game/box.glb", SQUARE_OF(2));
    const DioImportResult *result = await_result(watch, "box.glb", &seen);
    while (result->error) result = await_result(watch, "box.glb", &seen);
    DioId id = result->id;
    assert_near(half_width(app, dio_model_load(app, result->prefab, NULL, NULL)), 2, 0);

    save_text("game/card.obj", "%s", obj);
    assert_int_equal(await_result(watch, "card.obj", &seen)->status, DIO_IMPORT_COOKED);
    save_text("shared/paint.mtl", "newmtl m\nKd 0 0.5 0\n");
    assert_int_equal(await_result(watch, "card.obj", &seen)->status, DIO_IMPORT_COOKED);

    rename(scratch_path(&studio, "game/box.glb.meta"),
           scratch_path(&studio, "game/crate.glb.meta"));
    rename(scratch_path(&studio, "game/box.glb"), scratch_path(&studio, "game/crate.glb"));
    assert_true(dio_id_equal(await_result(watch, "crate.glb", &seen)->id, id));
    remove(scratch_path(&studio, "game/card.obj"));
    assert_int_equal(await_result(watch, "card.obj", &seen)->status, DIO_IMPORT_MISSING);
    for (int type = DIO_WATCH_NEW; type <= DIO_WATCH_IMPORTED; type++)
        assert_true(seen >> type & 1);
    dio_import_watch_destroy(watch);

    DioError error;
    assert_null(dio_import_watch_start(scratch_path(&studio, "absent"), NULL, &error));
    assert_contains(error.message, "absent");
    assert_null(dio_import_watch_next(NULL, 0));
}

static void end_everything(DioApp *app, const DioEvent *event, void *user) {
    (void)event, (void)user;
    dio_node_destroy(app, dio_app_world(app));
    dio_app_set_live_reload(app, false, NULL);
}

WORLD_TEST(the_event_may_destroy_what_was_reloaded_and_turn_live_reload_off) {
    save_model("a.glb", SQUARE_OF(1));
    save_model("b.glb", SQUARE_OF(1));
    DioAsset a = dio_model_asset(app, dio_model_load(app, "a.glb", NULL, NULL));
    dio_model_load(app, "b.glb", NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_ASSET_RELOADED, end_everything, NULL, NULL, NULL);
    save_model("a.glb", (Export){.nodes = "{}"});
    save_model("b.glb", (Export){.nodes = "{}"});
    dio_app_set_live_reload(app, true, NULL);
    await_reloads(app, 1);
    assert_int_equal(reloads, 1);
    assert_false(dio_asset_is_valid(dio_app_assets(app), a));
    DioError error;
    assert_false(dio_app_set_live_reload(NULL, true, &error));
}
int main(void) {
    const struct CMUnitTest tests[] = {
        reload_test(r1_a_half_written_file_keeps_the_last_good_and_a_renamed_one_is_taken),
        reload_test(all_that_refers_to_an_image_follows_it_even_if_it_was_missing),
        reload_test(a_prefabs_source_is_imported_again_and_ids_keep_a_renamed_node),
        reload_test(a_source_that_is_loaded_directly_keeps_a_renamed_node_by_the_ids_in_its_meta),
        reload_test(a_material_file_reaches_the_prefab_the_scene_and_the_node_that_use_it),
        reload_test(a_scene_and_an_effect_follow_their_own_files_and_their_models),
        reload_test(r1_a_watched_folder_outlasts_a_failed_first_import_and_follows_moves),
        reload_test(the_event_may_destroy_what_was_reloaded_and_turn_live_reload_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
