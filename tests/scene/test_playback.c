// Models that play clips. rigs.h describes the arm.
#include "support/rigs.h"
#include "support/world.h"

#include "game/app.h"
#include "scene/model.h"

static DioVec3 center_of(DioApp *app, DioNode model, const char *name) {
    DioBounds bounds;
    assert_true(dio_node_bounds(app, dio_node_find(app, model, name), &bounds));
    return bounds_center(bounds);
}

// `radius` from the shoulder, `share` of the way through Swing.
#define assert_swung(point, radius, share)                                                         \
    assert_vec3_near(point, (radius)*cosf((share)*PI / 2), (radius)*sinf((share)*PI / 2), 0, 1e-3)

static void play(DioApp *app, DioNode model, const char *clip, float speed, bool loop) {
    DioClipOptions options = dio_clip_options();
    options.speed = speed;
    options.loop = loop;
    assert_true(dio_clip_play(app, model, clip, &options, NULL));
}

WORLD_TEST(nothing_plays_until_asked) {
    DioNode model = world_spawn(world, arm_file(false));
    dio_app_step(app, 0.5f);
    assert_swung(center_of(app, model, "Skin"), 2, 0);
    assert_null(dio_clip_name(app, model));
    assert_false(dio_clip_is_playing(app, model));
}

WORLD_TEST(a_clip_loops_by_default) {
    DioNode model = world_spawn(world, arm_file(false));
    assert_true(dio_clip_play(app, model, "Swing", NULL, NULL));
    dio_app_step(app, 2.25f);
    assert_string_equal(dio_clip_name(app, model), "Swing");
    assert_near(dio_clip_time(app, model), 0.25, 1e-6);
    assert_swung(center_of(app, model, "Skin"), 2, 0.25f);
    assert_true(dio_clip_is_playing(app, model));
}

WORLD_TEST(without_looping_the_last_pose_holds) {
    DioNode model = world_spawn(world, arm_file(true));
    play(app, model, "Swing", 2, false);
    dio_app_step(app, 0.25f);
    assert_swung(center_of(app, model, "Skin"), 2, 0.5f);
    dio_app_step(app, 3);
    assert_false(dio_clip_is_playing(app, model));
    dio_app_step(app, 0.3f);
    assert_swung(center_of(app, model, "Skin"), 2, 1);
    assert_swung(center_of(app, model, "Prop"), 3, 1);
}

WORLD_TEST(a_negative_speed_plays_from_the_end) {
    DioNode model = world_spawn(world, arm_file(false));
    play(app, model, "Swing", -1, true);
    assert_swung(center_of(app, model, "Skin"), 2, 1);
    dio_app_step(app, 1.25f);
    assert_swung(center_of(app, model, "Skin"), 2, 0.75f);
    play(app, model, "Swing", -1, false);
    dio_app_step(app, 1.25f);
    assert_swung(center_of(app, model, "Skin"), 2, 0);
    assert_false(dio_clip_is_playing(app, model));
}

WORLD_TEST(pause_seek_resume_and_stop) {
    DioNode model = world_spawn(world, arm_file(true));
    play(app, model, "Swing", 1, true);
    dio_clip_pause(app, model);
    dio_clip_seek(app, model, -0.5f);
    dio_app_step(app, 0.3f);
    assert_swung(center_of(app, model, "Prop"), 3, 0.5f);
    dio_clip_resume(app, model);
    dio_app_step(app, 0.25f);
    assert_swung(center_of(app, model, "Skin"), 2, 0.75f);
    dio_clip_stop(app, model);
    assert_swung(center_of(app, model, "Skin"), 2, 0);
    assert_swung(center_of(app, model, "Prop"), 3, 0);
}

WORLD_TEST(an_unknown_clip_lists_those_there_are) {
    DioNode model = world_spawn(world, arm_file(false));
    play(app, model, "Swing", 1, true);
    DioError error;
    assert_false(dio_clip_play(app, model, "Dance", NULL, &error));
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_contains(error.message,
                    "test.glb: no clip is called \"Dance\"; its clips are: Swing, Reach");
    assert_string_equal(dio_clip_name(app, model), "Swing");
}

WORLD_TEST(m8_a_prop_on_a_joint_moves) {
    DioNode model = world_spawn(world, arm_file(true));
    play(app, model, "Swing", 1, false);
    dio_app_step(app, 1);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 2), 1);
    assert_grey(world_pixel(world, 0, 3), 1);
    assert_grey(world_pixel(world, 3, 0), 0);
}

static GltfFile slider_file(const char *interpolation) {
    GltfBuilder b = {0};
    add_square(&b, 0.5f);
    GLTF_FLOATS(&b, "SCALAR", 0, 1, 2);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, 2, 0, 0, 4, 0, 0);
    char clip[256];
    text_format(
        clip, sizeof clip,
        "'animations':[{'name':'Slide','samplers':[{'input':4,'output':5,'interpolation':'%s'}],"
        "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]",
        interpolation);
    return finish_square(&b, UNLIT, clip);
}

WORLD_TEST(m8_a_clip_with_no_skin_moves_and_leaves_unkeyed_paths_to_the_game) {
    DioNode model = world_spawn(world, slider_file("LINEAR"));
    dio_node_set_position(app, model, (DioVec3){0, -2, 0});
    play(app, model, "Slide", 1, true);
    dio_node_set_scale(app, dio_node_find(app, model, "Square"), (DioVec3){1, 3, 1});
    dio_app_step(app, 1);
    world_draw(world);
    assert_grey(world_pixel(world, 2, -0.75), 1);
    assert_grey(world_pixel(world, 0, -2), 0);
}

WORLD_TEST(m11_what_the_next_clip_does_not_key_returns_to_rest) {
    for (int prop = 0; prop < 2; prop++) {
        DioNode model = world_spawn(world, arm_file(prop));
        play(app, model, "Swing", 1, true);
        dio_app_step(app, 0.7f);
        assert_swung(center_of(app, model, "Skin"), 2, 0.7f);
        play(app, model, "Reach", 1, true);
        dio_app_step(app, 1);
        assert_vec3_near(center_of(app, model, "Skin"), 51, 0, 0, 1e-4);
        if (prop) assert_vec3_near(center_of(app, model, "Prop"), 52, 0, 0, 1e-4);
    }
}

WORLD_TEST(a_joint_found_in_mid_clip_is_in_place_and_goes_on_moving) {
    DioNode model = world_spawn(world, arm_file(false));
    play(app, model, "Swing", 1, true);
    dio_app_step(app, 0.5f);
    DioNode hand = dio_node_find(app, model, "Hand");
    assert_swung(dio_node_world_position(app, hand), 2, 0.5f);
    dio_app_step(app, 0.25f);
    assert_swung(dio_node_world_position(app, hand), 2, 0.75f);
}

WORLD_TEST(the_skin_follows_a_joint_or_an_armature_that_the_game_moves) {
    DioNode model = world_spawn(world, arm_file(false));
    assert_swung(center_of(app, model, "Skin"), 2, 0);
    dio_node_set_position(app, dio_node_find(app, model, "Hand"), (DioVec3){5, 0, 0});
    assert_swung(center_of(app, model, "Skin"), 5, 0);
    play(app, model, "Swing", 1, true);
    dio_app_step(app, 0.5f);
    assert_swung(center_of(app, model, "Skin"), 5, 0.5f);
    dio_node_set_scale(app, dio_node_find(app, model, "Rig"), (DioVec3){2, 2, 2});
    assert_swung(center_of(app, model, "Skin"), 10, 0.5f);
}

static DioVec3 drawn_hand(DioApp *app, DioNode model, float blend) {
    scene_settle(&app->scene, blend);
    const Pose *pose = &model_at(&app->scene, app_slot(app, model))->pose;
    return affine_column(affine_at(pose->matrices, pose->rig->skins[0].joints[1]), 3);
}

WORLD_TEST(a_skeleton_is_posed_at_the_pictures_time) {
    for (int prop = 0; prop < 2; prop++) {
        DioNode model = world_spawn(world, arm_file(prop));
        play(app, model, "Swing", 1, true);
        dio_app_step(app, 0.4f);
        dio_app_step(app, 0.4f);
        assert_swung(drawn_hand(app, model, 0.25f), 2, 0.5f);
        assert_swung(drawn_hand(app, model, 0.5f), 2, 0.6f);
        dio_clip_pause(app, model);
        dio_app_step(app, 0.4f);
        assert_swung(drawn_hand(app, model, 0.5f), 2, 0.8f);
    }
}

static float drawn_x(DioApp *app, DioNode model, float blend) {
    scene_settle(&app->scene, blend);
    return app->scene.tree.worlds[app_slot(app, dio_node_find(app, model, "Square"))].m[0][3];
}

WORLD_TEST(cuts_and_the_wrap_of_a_loop_are_not_drawn_as_slides) {
    DioNode smooth = world_spawn(world, slider_file("LINEAR"));
    DioNode stepped = world_spawn(world, slider_file("STEP"));
    play(app, smooth, "Slide", 1, true);
    play(app, stepped, "Slide", 1, true);
    dio_app_step(app, 1.5f);
    assert_near(drawn_x(app, smooth, 0.5f), 1.5, 1e-5);
    assert_near(drawn_x(app, stepped, 0.5f), 2, 0);
    dio_app_step(app, 0.75f);
    assert_near(drawn_x(app, smooth, 0.5f), 0.5, 1e-5);
}

WORLD_TEST(a_clip_of_no_length_holds_its_pose) {
    GltfBuilder b = {0};
    add_square(&b, 1);
    GLTF_FLOATS(&b, "SCALAR", 0);
    GLTF_FLOATS(&b, "VEC3", 3, 0, 0);
    DioNode model = world_spawn(
        world,
        finish_square(&b, "",
                      "'animations':[{'name':'Pose','samplers':[{'input':4,'output':5}],"
                      "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]"));
    play(app, model, "Pose", 1, true);
    dio_app_step(app, 0.3f);
    assert_near(dio_clip_time(app, model), 0, 0);
    assert_vec3_near(center_of(app, model, "Square"), 3, 0, 0, 0);
}

WORLD_TEST(a_part_can_outlive_its_model) {
    DioNode model = world_spawn(world, arm_file(true));
    DioAsset asset = dio_model_asset(app, model);
    play(app, model, "Swing", 1, true);
    DioNode prop = dio_node_find(app, model, "Prop");
    dio_node_set_parent(app, prop, dio_app_world(app), NULL);
    dio_node_destroy(app, model);
    dio_app_step(app, 0.5f);
    world_draw(world);
    assert_grey(world_pixel(world, 1, 0), 1);
    assert_string_equal(dio_node_name(app, prop), "Prop");
    dio_node_destroy(app, prop);
    assert_false(dio_asset_is_valid(dio_app_assets(app), asset));
}

WORLD_TEST(many_models_each_keep_their_own_time_on_any_thread_count) {
    enum { COUNT = 200 };
    DioVec3 alone[COUNT];
    for (int threads = 1; threads <= 3; threads++) {
        app = world_reopen(world, 1, threads);
        DioAsset asset = load_file(dio_app_assets(app), arm_file(false));
        DioNode models[COUNT];
        for (int i = 0; i < COUNT; i++) {
            models[i] = dio_model_spawn(app, asset, NULL, NULL);
            if (i % 3 == 0) dio_node_find(app, models[i], "Hand");
            play(app, models[i], "Swing", (float)i / COUNT, true);
        }
        dio_app_step(app, 1);
        for (int i = 0; i < COUNT; i++) {
            DioVec3 hand = drawn_hand(app, models[i], 1);
            if (threads == 1) alone[i] = hand;
            assert_swung(hand, 2, (float)i / COUNT);
            assert_vec3_near(hand, alone[i].x, alone[i].y, alone[i].z, 0);
        }
    }
}

WORLD_TEST(a_clip_writes_its_still_channels_in_every_step_too) {
    GltfBuilder b = {0};
    GLTF_FLOATS(&b, "SCALAR", 0, 1);
    GLTF_FLOATS(&b, "VEC3", 3, 0, 0, 3, 0, 0);
    add_square(&b, 1);
    gltf_add_accessor(&b, "VEC4", GLTF_U8, (uint8_t[16]){0}, 16);
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    DioNode model =
        world_spawn(world, gltf_finish(&b, "%s",
                                       "'nodes':[{'name':'Bone'},{'name':'Skin','mesh':0,'skin':0}]"
                                       ",'skins':[{'joints':[0]}],'meshes':[{'primitives':[{"
                                       "'attributes':{'POSITION':2,'JOINTS_0':6,'WEIGHTS_0':7},'"
                                       "indices':5}]}],'animations':[{'name':'Still',"
                                       "'samplers':[{'input':0,'output':1}],'channels':[{'sampler':"
                                       "0,'target':{'node':0,'path':'translation'}}]}]"));
    play(app, model, "Still", 1, true);
    DioNode bone = dio_node_find(app, model, "Bone");
    for (int step = 0; step < 3; step++) {
        dio_app_step(app, 0.1f);
        dio_node_set_position(app, bone,
                              vec3_add(dio_node_position(app, bone), (DioVec3){0, 1, 0}));
        assert_vec3_near(center_of(app, model, "Skin"), 3, 1, 0, 1e-6);
    }
}

WORLD_TEST(measuring_one_model_poses_no_other_and_leaves_the_picture_alone) {
    DioNode measured = world_spawn(world, arm_file(true)),
            other = world_spawn(world, arm_file(false));
    play(app, measured, "Swing", 1, true);
    play(app, other, "Swing", 1, true);
    dio_app_step(app, 0.5f);
    assert_swung(center_of(app, measured, "Skin"), 2, 0.5f);
    assert_true(model_at(&app->scene, app_slot(app, other))->stale_skeletons[0]);
    assert_swung(drawn_hand(app, measured, 0.5f), 2, 0.25f);
    assert_swung(center_of(app, measured, "Skin"), 2, 0.5f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(nothing_plays_until_asked),
        world_test(a_clip_loops_by_default),
        world_test(without_looping_the_last_pose_holds),
        world_test(a_negative_speed_plays_from_the_end),
        world_test(pause_seek_resume_and_stop),
        world_test(an_unknown_clip_lists_those_there_are),
        world_test(m8_a_prop_on_a_joint_moves),
        world_test(m8_a_clip_with_no_skin_moves_and_leaves_unkeyed_paths_to_the_game),
        world_test(m11_what_the_next_clip_does_not_key_returns_to_rest),
        world_test(a_joint_found_in_mid_clip_is_in_place_and_goes_on_moving),
        world_test(the_skin_follows_a_joint_or_an_armature_that_the_game_moves),
        world_test(a_skeleton_is_posed_at_the_pictures_time),
        world_test(cuts_and_the_wrap_of_a_loop_are_not_drawn_as_slides),
        world_test(a_clip_of_no_length_holds_its_pose),
        world_test(a_part_can_outlive_its_model),
        world_test(many_models_each_keep_their_own_time_on_any_thread_count),
        world_test(a_clip_writes_its_still_channels_in_every_step_too),
        world_test(measuring_one_model_poses_no_other_and_leaves_the_picture_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
