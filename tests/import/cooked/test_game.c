// Products that a game uses alone.
#include "kitchen.h"

#include "support/rigs.h"
#include "support/world.h"

#define RED UNLIT ",'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}"

static DioNode load_model(DioApp *app, const char *path) {
    DioError error;
    DioNode model = dio_model_load(app, path, NULL, &error);
    if (model.id == 0) fail_msg("%s", error.message);
    return model;
}

WORLD_TEST(a_prefab_rests_until_its_player_is_started) {
    Scratch scratch = {0};
    const char *path = cook(&scratch, write_source(&scratch, "arm.glb", arm_file(false)), NULL);
    DioNode arm = load_model(app, path);
    assert_false(dio_clip_is_playing(app, arm));
    world_draw(world);
    assert_grey(world_pixel(world, 2, 0), 1);
    assert_true(dio_clip_play(app, arm, NULL, NULL, NULL));
    assert_string_equal(dio_clip_name(app, arm), "Swing");
    dio_node_destroy(app, arm);

    edit(&scratch, "arm.dioprefab", "\"Swing\", \"playing\": false",
         "\"Reach\", \"playing\": true");
    const char *copy = scratch_write_text(&scratch, "other.dioprefab",
                                          (const char *)read_bytes(&scratch, path).data);
    arm = load_model(app, copy);
    assert_true(dio_clip_is_playing(app, arm));
    assert_string_equal(dio_clip_name(app, arm), "Reach");
    scratch_remove(&scratch);
}

// By name alone, the track of the second Leg would go to the first.
WORLD_TEST(a_clip_is_lent_by_its_paths_even_to_a_source_with_twin_siblings) {
    Scratch scratch = {0};
    const char *source = write_source(&scratch, "a.glb", sample_file());
    cook(&scratch, source, NULL);
    DioNode model = load_model(app, source);
    assert_true(dio_model_load_clips(app, model, scratch_path(&scratch, "a_Step.dioclip"), NULL));
    assert_true(dio_clip_play(app, model, "a_Step", NULL, NULL));
    assert_null(strstr(world->log, "left out, because"));
    assert_near(dio_morph_weight(app, model, "Smile"), 0.2, 1e-6);
    assert_vec3_near(dio_node_position(app, dio_node_find(app, model, "Leg")), 0, 0, 0, 0);
    scratch_remove(&scratch);
}

WORLD_TEST(a_clip_moves_a_model_with_another_hierarchy_by_name) {
    Scratch scratch = {0};
    const char *path = cook(&scratch, write_source(&scratch, "arm.glb", arm_file(false)), NULL);
    edit(&scratch, "arm.dioprefab", "\"name\": \"Rig\"", "\"name\": \"Armature\"");
    DioNode arm = load_model(app, path);
    assert_true(dio_model_load_clips(app, arm, scratch_path(&scratch, "arm_Swing.dioclip"), NULL));
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    assert_true(dio_clip_play(app, arm, "arm_Swing", &once, NULL));
    dio_clip_seek(app, arm, 1);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 2), 1);
    assert_grey(world_pixel(world, 2, 0), 0);
    scratch_remove(&scratch);
}

WORLD_TEST(a_material_goes_on_a_lone_mesh_and_comes_off_again) {
    Scratch scratch = {0};
    cook(&scratch, write_source(&scratch, "a.glb", square_file(1, RED)), NULL);
    DioNode square = load_model(app, scratch_path(&scratch, "a.diomesh"));
    const char *path = scratch_write_text(
        &scratch, "green.diomat", "{\"version\": 1, \"color\": [0, 0.5, 0], \"lit\": false}");
    assert_true(dio_node_load_asset_material(app, square, path, NULL));
    world_draw(world);
    assert_linear(world_pixel(world, 0.75, 0.75), 0, 0.5, 0);

    DioAsset green = dio_asset_load(dio_app_assets(app), path, NULL, NULL);
    dio_asset_release(dio_app_assets(app), green);
    assert_true(dio_node_set_asset_material(app, square, (DioAsset){0}, NULL));
    assert_true(dio_node_set_unlit(app, square, true, NULL));
    world_draw(world);
    assert_grey(world_pixel(world, 0.75, 0.75), 1);

    DioError error;
    assert_false(dio_node_set_asset_material(app, square, green, &error));
    assert_false(dio_node_load_asset_material(app, world->camera, path, &error));
    assert_contains(error.message, "a mesh, or above one");
    assert_false(dio_node_load_asset_material(app, square,
                                              SOURCE_DIR "/tests/frozen/sample.dioprefab", &error));
    assert_contains(error.message, "has 2 materials");

    green = dio_asset_load(dio_app_assets(app), path, NULL, NULL);
    assert_true(dio_node_set_asset_material(app, square, green, NULL));
    dio_asset_release(dio_app_assets(app), green);
    dio_node_destroy(app, square);
    dio_app_step(app, 1.0f / 60);
    assert_int_not_equal(dio_asset_type(dio_app_assets(app), green), DIO_ASSET_MODEL);
    scratch_remove(&scratch);
}

// Blended meshes are drawn last, so only the depth test can hide the green one behind the red.
WORLD_TEST(the_depth_state_of_a_material_is_followed) {
    static const char *const states[] = {"true", "false"};
    Scratch scratch = {0};
    DioNode front = world_spawn(world, square_file(1, RED)),
            back = world_spawn(world, square_file(2, RED));
    dio_node_set_position(app, back, (DioVec3){0, 0, -1});
    for (int i = 0; i < 2; i++) {
        const char *text = arena_format(&scratch.arena,
                                        "{\"version\": 1, \"color\": [0, 1, 0], \"lit\": false, "
                                        "\"blend\": \"alpha\", \"depth_test\": %s}",
                                        states[i]);
        const char *name = arena_format(&scratch.arena, "%s.diomat", states[i]);
        assert_true(dio_node_load_asset_material(app, back,
                                                 scratch_write_text(&scratch, name, text), NULL));
        world_draw(world);
        assert_linear(world_pixel(world, 0, 0), 1 - i, i, 0);
    }
    const char *path = scratch_write_text(
        &scratch, "ghost.diomat", "{\"version\": 1, \"lit\": false, \"depth_write\": false}");
    assert_true(
        dio_node_load_asset_material(app, back, scratch_path(&scratch, "true.diomat"), NULL));
    assert_true(dio_node_load_asset_material(app, front, path, NULL));
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0, 1, 0);
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_prefab_rests_until_its_player_is_started),
        world_test(a_clip_is_lent_by_its_paths_even_to_a_source_with_twin_siblings),
        world_test(a_clip_moves_a_model_with_another_hierarchy_by_name),
        world_test(a_material_goes_on_a_lone_mesh_and_comes_off_again),
        world_test(the_depth_state_of_a_material_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
