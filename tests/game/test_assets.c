// Loading, sharing, reloading and inspecting assets.
#include "support/rigs.h"
#include "support/scratch.h"
#include "support/world.h"

#include "game/assets.h"

#include <stdlib.h>

static const char *save(Scratch *scratch, const char *name, GltfFile file) {
    const char *path = scratch_write(scratch, name, file.bytes, file.size);
    free(file.bytes);
    return path;
}

WORLD_TEST(one_file_is_one_asset_until_its_last_holder_goes) {
    Scratch scratch = {0};
    DioAssets *assets = dio_app_assets(app);
    const char *path = save(&scratch, "kit/arm.glb", arm_file(false));
    DioAsset asset = dio_asset_load(assets, path, NULL, NULL);
    DioNode first = dio_model_load(app, path, NULL, NULL);
    DioNode second = dio_model_load(app, scratch_path(&scratch, "kit/../kit/arm.glb"), NULL, NULL);
    assert_int_equal(dio_model_asset(app, second).id, asset.id);
    assert_string_equal(dio_node_name(app, first), "arm");
    assert_int_equal(world_draw(world)->mesh_draw_calls, 1);

    for (int too_often = 0; too_often < 5; too_often++) dio_asset_release(assets, asset);
    dio_node_destroy(app, first);
    assert_true(dio_asset_is_valid(assets, asset));
    dio_node_destroy(app, second);
    assert_false(dio_asset_is_valid(assets, asset));
    assert_null(dio_asset_info(assets, asset));
    DioError error;
    assert_int_equal(dio_model_spawn(app, asset, NULL, &error).id, 0);
    assert_contains(error.message, "released");
    scratch_remove(&scratch);
}

WORLD_TEST(a_reload_keeps_the_handle_and_a_failed_one_keeps_everything) {
    Scratch scratch = {0};
    DioAssets *assets = dio_app_assets(app);
    const char *path = save(&scratch, "thing.glb", square_file(1, UNLIT));
    DioNode old_model = dio_model_load(app, path, NULL, NULL);
    DioAsset asset = dio_model_asset(app, old_model);
    world_draw(world);
    DioLoadOptions options = dio_load_options();
    options.reload = true;
    DioError error;
    scratch_write_text(&scratch, "thing.glb", "half written");
    assert_int_equal(dio_asset_load(assets, path, &options, &error).id, 0);
    assert_int_equal(registry_get(&assets->registry, asset)->number, 1);

    save(&scratch, "thing.glb", arm_file(false));
    assert_int_equal(dio_asset_load(assets, path, &options, NULL).id, asset.id);
    assert_int_equal(registry_get(&assets->registry, asset)->number, 2);
    dio_model_spawn(app, asset, NULL, NULL);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 1);
    assert_grey(world_pixel(world, 2, 0), 1);
    dio_asset_release(assets, asset);
    dio_node_destroy(app, dio_app_world(app));
    assert_false(dio_asset_is_valid(assets, asset));
    scratch_remove(&scratch);
}

WORLD_TEST(each_scene_of_a_file_is_its_own_asset_and_notes_are_logged) {
    Scratch scratch = {0};
    DioAssets *assets = dio_app_assets(app);
    GltfBuilder b = {0};
    const char *path = save(&scratch, "two.glb",
                            gltf_finish(&b, "%s",
                                        "'scenes':[{'name':'Day','nodes':[0]},{'name':'Night','"
                                        "nodes':[1]}],'nodes':[{'name':'Sun'},{'name':'Moon'}]"));
    DioLoadOptions options = dio_load_options();
    options.scene = "Night";
    DioAsset day = dio_asset_load(assets, path, NULL, NULL),
             night = dio_asset_load(assets, path, &options, NULL);
    assert_string_equal(dio_asset_node(assets, day, 0)->name, "Sun");
    assert_string_equal(dio_asset_node(assets, night, 0)->name, "Moon");
    assert_string_equal(dio_asset_scene_name(assets, day, 1), "Night");
    assert_contains(world->log, "two.glb: ");
    assert_contains(world->log, "[other-scenes]");
    scratch_remove(&scratch);
}

WORLD_TEST(an_error_is_logged_only_when_there_is_none_to_fill) {
    DioError error;
    assert_int_equal(dio_model_load(app, "no such file.glb", NULL, &error).id, 0);
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_string_equal(world->log, "");
    dio_model_load(app, "no such\x1B file.glb", NULL, NULL);
    assert_contains(world->log, "2: no such? file.glb");
}

TEST(an_asset_lists_its_contents_without_an_app) {
    DioAssets *assets = dio_assets_create(NULL, NULL);
    DioAsset arm = load_file(assets, arm_file(true));
    const DioAssetInfo *info = dio_asset_info(assets, arm);
    assert_true(info->node_count == 5 && info->mesh_count == 2 && info->skin_count == 1 &&
                info->draw_calls == 2);
    const DioNodeInfo *hand = dio_asset_node(assets, arm, 2);
    assert_string_equal(hand->name, "Hand");
    assert_true(hand->is_joint && hand->parent == 1 && hand->mesh == -1);
    assert_int_equal(dio_asset_mesh(assets, arm, 0)->triangle_count, 2);
    assert_true(dio_asset_material(assets, arm, 0)->unlit);
    assert_near(
        dio_asset_clip(assets, arm, dio_asset_find_clip(assets, arm, "Reach", NULL))->duration, 2,
        0);
    assert_null(dio_asset_node(assets, arm, 5));
    assert_null(dio_asset_clip(assets, arm, -1));

    DioMat4 matrices[5];
    DioError error;
    assert_true(dio_asset_pose(assets, arm, "Swing", 1, matrices, 5, NULL));
    assert_near(matrices[3].m[13], 3, 1e-5);
    assert_false(dio_asset_pose(assets, arm, NULL, 0, matrices, 4, &error));
    assert_contains(error.message, "has 5 nodes");
    dio_assets_destroy(assets);
}

WORLD_TEST(m10_trim_clips_cuts_the_wait_and_makes_an_asset_of_its_own) {
    Scratch scratch = {0};
    DioAssets *assets = dio_app_assets(app);
    GltfBuilder b = {0};
    GLTF_FLOATS(&b, "SCALAR", 1, 3);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, 1, 0, 0);
    const char *path =
        save(&scratch, "late.glb",
             gltf_finish(&b, "%s",
                         "'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':1}],"
                         "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"));
    DioLoadOptions options = dio_load_options();
    assert_near(dio_asset_clip(assets, dio_asset_load(assets, path, &options, NULL), 0)->duration,
                3, 0);
    assert_contains(world->log, "trim_clips");
    assert_true(dio_options_set(&options, "trim_clips", "on", NULL));
    assert_near(dio_asset_clip(assets, dio_asset_load(assets, path, &options, NULL), 0)->duration,
                2, 0);
    scratch_remove(&scratch);
}

WORLD_TEST(a_file_that_fails_as_another_type_than_its_name_gives_says_so) {
    Scratch scratch = {0};
    DioError error;
    const char *effect = "{\"version\": 1, \"emitters\": []}";
    dio_model_load(app, scratch_write_text(&scratch, "sparks.diofx", effect), NULL, &error);
    assert_contains(error.message, "loaded as a model, but its name is that of an effect");
    dio_model_load(app, scratch_write_text(&scratch, "sparks.gltf", effect), NULL, &error);
    assert_contains(error.message, "sparks.gltf");
    assert_null(strstr(error.message, "its name is that of"));
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(one_file_is_one_asset_until_its_last_holder_goes),
        world_test(a_reload_keeps_the_handle_and_a_failed_one_keeps_everything),
        world_test(each_scene_of_a_file_is_its_own_asset_and_notes_are_logged),
        world_test(an_error_is_logged_only_when_there_is_none_to_fill),
        cmocka_unit_test(an_asset_lists_its_contents_without_an_app),
        world_test(m10_trim_clips_cuts_the_wait_and_makes_an_asset_of_its_own),
        world_test(a_file_that_fails_as_another_type_than_its_name_gives_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
