// Cross-fades, subtrees that play by themselves, and morph weights set by hand.
#include "village.h"

#include "game/app.h"
#include "scene/playback.h"

// The body sees `level`. It runs with the joints in the pose alone, and again with them as nodes.
#define VILLAGE_TEST(name)                                                                         \
    static void name##_in(World *, DioApp *, DioNode);                                             \
    WORLD_TEST(name) {                                                                             \
        for (int as_nodes = 0; as_nodes < 2; as_nodes++) {                                         \
            DioNode level = world_spawn(world, village_file());                                    \
            if (as_nodes) dio_node_find(app, level, "Hand");                                       \
            name##_in(world, app, level);                                                          \
            dio_node_destroy(app, level);                                                          \
        }                                                                                          \
    }                                                                                              \
    static void name##_in(__attribute__((unused)) World *world, DioApp *app, DioNode level)

#define assert_body(x, y) assert_vec3_near(center_of(app, level, "Body"), x, y, 0, 1e-4)
#define assert_flag(x, y) assert_vec3_near(center_of(app, level, "Flag"), x, (y)-3, 0, 1e-4)
#define assert_blades(angle)                                                                       \
    assert_near(dio_node_angle(app, dio_node_find(app, level, "Blades")), angle, 1e-3)

static const Model *model_of(const DioApp *app, DioNode node) {
    return model_at(&app->scene, app_slot(app, node));
}

static DioVec3 drawn_hand(DioApp *app, DioNode level, float blend) {
    scene_settle(&app->scene, blend);
    const Pose *pose = &model_of(app, level)->pose;
    return affine_column(affine_at(pose->matrices, pose->rig->skins[0].joints[1]), 3);
}

VILLAGE_TEST(both_clips_run_through_a_fade_and_then_only_the_new_one) {
    play(app, level, "Right", 0);
    dio_app_step(app, 0.25f);
    play(app, level, "Up", 2);
    assert_string_equal(dio_clip_name(app, level), "Up");
    assert_body(1, 0);
    dio_app_step(app, 0.5f);
    assert_body(3 * 0.75f, 2 * 0.25f);
    dio_app_step(app, 0.75f); // both have looped
    assert_body(2 * 0.375f, 1 * 0.625f);
    dio_app_step(app, 1.25f);
    assert_body(0, 2);
    dio_app_step(app, 0.25f);
    assert_body(0, 3);
    assert_false(model_of(app, level)->is_mixed);
}

VILLAGE_TEST(a_fade_that_interrupts_another_starts_from_what_shows) {
    play(app, level, "Right", 0);
    play(app, level, "Up", 1);
    dio_app_step(app, 0.5f);
    assert_body(1, 1);
    play(app, level, "Wave", 0.5f);
    assert_body(1, 1);
    dio_app_step(app, 0.25f);
    assert_body(0.5f * 0.25f * 3, 0.5f * 0.75f * 3 + 0.5f * 1);
    dio_app_step(app, 0.25f);
    assert_body(0, 2);
}

VILLAGE_TEST(changing_clips_in_every_step_never_jumps_and_leaves_nothing_behind) {
    static const char *const clips[] = {"Right", "Up", "Wave"};
    play(app, level, "Slide", 0);
    dio_clip_seek(app, level, 0.5f);
    for (int i = 0; i < 40; i++) {
        DioVec3 before = center_of(app, level, "Body");
        play(app, level, clips[i % 3], 0.2f);
        dio_clip_seek(app, level, 0.5f);
        dio_clip_set_speed(app, level, 0);
        // A step is a twentieth of the fade, and the poses are under 3 m apart.
        assert_true(vec3_length(vec3_sub(center_of(app, level, "Body"), before)) < 3 / 20.0f);
        dio_app_step(app, 0.01f);
    }
    for (int i = 0; i < 30; i++) dio_app_step(app, 0.01f);
    assert_body(2, 0);
    assert_vec3_near(center_of(app, level, "Blades"), 0, 0, -1, 1e-6);
}

VILLAGE_TEST(m11_joints_nodes_and_weights_that_the_new_clip_does_not_key_fade_to_rest) {
    play(app, level, "All", 0);
    dio_app_step(app, 0.5f);
    dio_clip_pause(app, level);
    play(app, level, "Wave", 0.5f);
    dio_app_step(app, 0.25f);
    assert_body(1, 0.5f);
    assert_blades(PI / 8);
    assert_flag(0, 0.25f);
    dio_app_step(app, 0.5f);
    assert_body(0, 3);
    assert_blades(0);
    assert_flag(0, 0);
}

VILLAGE_TEST(a_clip_fades_in_from_rest_and_out_to_it) {
    play(app, level, "All", 1);
    dio_app_step(app, 0.5f);
    assert_body(1, 0);
    dio_app_step(app, 0.75f);
    for (int i = 0; i < 2; i++) {
        dio_clip_fade_out(app, level, 1); // the second changes nothing
        dio_app_step(app, 0.25f);
    }
    assert_null(dio_clip_name(app, level));
    assert_body(1.5f, 0);
    assert_flag(0, 0.375f);
    for (int i = 0; i < 3; i++) dio_app_step(app, 0.5f), world_draw(world);
    assert_body(0, 0);
    assert_blades(0);
    assert_int_equal(app->scene.awake_models.count, 0);
    dio_clip_fade_out(app, level, -1);
    assert_contains(world->log, "dio_clip_fade_out: -1 is not a time");
}

VILLAGE_TEST(a_cut_ends_a_fade_and_a_pause_holds_one) {
    play(app, level, "All", 0);
    play(app, level, "Up", 1);
    dio_app_step(app, 0.5f);
    dio_clip_pause(app, level);
    dio_app_step(app, 0.3f);
    assert_body(1, 1);
    play(app, level, "Wave", 0);
    assert_body(0, 0);
    assert_blades(0);
}

VILLAGE_TEST(the_next_clip_fades_in_over_the_last_pose) {
    DioClipOptions options = dio_clip_options();
    options.next = "Up";
    options.fade = 0.5f;
    dio_clip_play(app, level, "Right", &options, NULL);
    for (int i = 0; i < 3; i++) dio_app_step(app, 0.25f);
    dio_app_step(app, 0.5f);
    assert_body(2, 0.5f);
    dio_app_step(app, 0.25f);
    assert_body(0, 2);
}

WORLD_TEST(a_fade_is_drawn_between_steps) {
    DioNode level = world_spawn(world, village_file());
    play(app, level, "Right", 0);
    play(app, level, "Up", 1);
    dio_app_step(app, 0.5f);
    assert_vec3_near(drawn_hand(app, level, 0.5f), 0.75f, 0.25f, 0, 1e-5);
    dio_clip_pause(app, level);
    dio_app_step(app, 0.5f);
    assert_vec3_near(drawn_hand(app, level, 0.5f), 1, 1, 0, 1e-5);
}

static void count_call(DioApp *app, DioNode node, void *user) {
    assert_string_equal(dio_node_name(app, node), "Windmill");
    ++*(int *)user;
}

VILLAGE_TEST(the_hero_windmill_and_flag_each_keep_their_own_time) {
    DioNode hero = dio_node_find(app, level, "Hero"), flag = dio_node_find(app, level, "Flag");
    int calls = 0;
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    once.speed = 2;
    once.on_done = count_call;
    once.user = &calls;
    play(app, flag, "All", 0);
    dio_app_step(app, 0.25f);
    assert_body(0, 0);
    assert_true(dio_clip_play(app, dio_node_find(app, level, "Windmill"), "All", &once, NULL));
    play(app, hero, "Right", 0);
    dio_app_step(app, 0.25f);
    assert_body(1, 0);
    assert_blades(PI / 4);
    assert_flag(0, 0.5f);
    dio_clip_pause(app, flag);
    dio_app_step(app, 0.5f);
    assert_int_equal(calls, 1);
    assert_blades(PI / 2);
    assert_null(dio_clip_name(app, level));
    world_draw(world);
    assert_grey(world_pixel(world, 3, 0), 1);
    assert_grey(world_pixel(world, 0, -2.25), 1);
    assert_grey(world_pixel(world, 0, -3.25), 0);
    dio_clip_stop(app, hero);
    assert_body(0, 0);
    assert_flag(0, 0.5f);
}

VILLAGE_TEST(an_inner_clip_plays_over_an_outer_one_and_gives_way_to_it) {
    DioNode hero = dio_node_find(app, level, "Hero");
    play(app, hero, "Wave", 0);
    play(app, level, "All", 0);
    dio_app_step(app, 0.25f);
    assert_body(1, 1);
    play(app, hero, "Up", 0);
    dio_app_step(app, 0.25f);
    assert_body(0, 1);
    assert_blades(PI / 4);
    dio_clip_fade_out(app, hero, 0.5f);
    dio_app_step(app, 0.25f);
    assert_body(1.5f, 1);
}

VILLAGE_TEST(the_game_moves_a_hero_that_its_clip_keys_in_place) {
    DioNode hero = dio_node_find(app, level, "Hero");
    play(app, hero, "All", 0);
    dio_node_set_position(app, hero, (DioVec3){0, 7, 0});
    dio_app_step(app, 0.5f);
    assert_body(2, 7);
}

VILLAGE_TEST(g12_a_subtree_has_the_clips_that_reach_it) {
    DioNode windmill = dio_node_find(app, level, "Windmill");
    assert_int_equal(dio_clip_count(app, windmill), 3);
    assert_string_equal(dio_clip_name_at(app, windmill, 1), "Slide");
    DioError error;
    assert_false(dio_clip_play(app, windmill, "Wave", NULL, &error));
    assert_contains(error.message,
                    "moves \"Windmill\" or anything under it; its clips are: Spin, Slide, All");
    assert_false(dio_clip_play(app, dio_node_find(app, level, "Body"), "Wave", NULL, &error));
    assert_contains(error.message, "play it on a node above");
}

VILLAGE_TEST(a_subtree_is_paused_destroyed_and_kept_by_itself) {
    DioNode hero = dio_node_find(app, level, "Hero"), flag = dio_node_find(app, level, "Flag");
    DioNode windmill = dio_node_find(app, level, "Windmill");
    play(app, hero, "Right", 0);
    play(app, windmill, "Spin", 1);
    play(app, flag, "Flap", 0);
    dio_node_set_runs_when_paused(app, flag, true);
    dio_app_pause(app);
    dio_app_step(app, 0.25f);
    dio_app_resume(app);
    assert_body(0, 0);
    dio_node_destroy(app, windmill);
    dio_app_step(app, 0.25f);
    assert_flag(0, 0.5f);
    dio_node_set_parent(app, hero, dio_app_world(app), NULL);
    dio_node_destroy(app, level);
    dio_app_step(app, 0.5f);
    assert_vec3_near(center_of(app, hero, "Body"), 3, 0, 0, 1e-5);
    dio_node_destroy(app, hero);
}

VILLAGE_TEST(a_morph_weight_is_held_against_clips_until_it_is_released) {
    DioNode other = dio_model_spawn(app, dio_model_asset(app, level), NULL, NULL);
    assert_true(dio_morph_set_weight(app, level, "Stretch", 2, NULL));
    world_draw(world);
    assert_grey(world_pixel(world, 2, -3), 1);
    assert_near(dio_morph_weight(app, other, "Stretch"), 0, 0);
    play(app, level, "Flap", 0);
    dio_app_step(app, 0.5f);
    assert_flag(2, 0.5f);
    assert_true(dio_morph_set_weight_at(app, level, 0, -1, NULL));
    assert_flag(2, -1);
    assert_true(dio_morph_clear_weight(app, level, "Lift", NULL));
    assert_near(dio_morph_weight_at(app, level, 0), 0.5, 1e-6);
    assert_near(dio_morph_weight(app, level, "Stretch"), 2, 0);
    assert_true(dio_morph_clear_weight(app, level, NULL, NULL));
    assert_flag(0, 0.5f);
    assert_false(model_of(app, level)->is_mixed);
    dio_node_destroy(app, other);
}

VILLAGE_TEST(morph_targets_are_listed_and_wrong_ones_are_refused) {
    assert_int_equal(dio_morph_count(app, level), 2);
    assert_string_equal(dio_morph_name_at(app, level, 0), "Lift");
    assert_string_equal(dio_morph_name_at(app, level, 1), "Stretch");
    assert_null(dio_morph_name_at(app, level, -1));
    assert_int_equal(dio_morph_count(NULL, level), 0);
    DioError error;
    assert_false(dio_morph_set_weight(app, level, "Smile", 1, &error));
    assert_contains(error.message,
                    "no morph target called \"Smile\"; its targets are: Lift, Stretch");
    assert_false(dio_morph_set_weight(app, dio_node_find(app, level, "Hero"), "Lift", 1, &error));
    assert_contains(error.message, "it has none");
    assert_false(dio_morph_set_weight_at(app, level, 2, 1, &error));
    assert_contains(error.message, "no morph target 2; it has 2");
    assert_false(dio_morph_set_weight(app, level, "Lift", NAN, &error));
    assert_int_equal(error.code, DIO_ERROR_ARGUMENT);
    assert_flag(0, 0);
}

static void act_at_random(DioApp *app, DioNode level, uint32_t dice) {
    static const char *const parts[] = {"", "Hero", "Windmill", "Blades", "Flag"};
    const char *part = parts[dice % 5];
    DioNode node = part[0] ? dio_node_find(app, level, part) : level;
    uint32_t clips = (uint32_t)dio_clip_count(app, node);
    float amount = (float)(dice / 5 % 4) * 0.3f;
    DioClipOptions options = dio_clip_options();
    options.fade = amount;
    options.loop = dice >> 8 & 1;
    options.next = dice >> 9 & 1 ? dio_clip_name_at(app, node, 0) : NULL;
    switch ((dice >> 16) % 12) {
    case 0: dio_clip_fade_out(app, node, amount); break;
    case 1: dio_clip_pause(app, node); break;
    case 2: dio_clip_resume(app, node); break;
    case 3: dio_clip_seek(app, node, amount); break;
    case 4: dio_clip_set_speed(app, node, 4 * amount - 1.2f); break;
    case 5: dio_morph_set_weight(app, level, "Stretch", amount, NULL); break;
    case 6: dio_morph_clear_weight(app, level, NULL, NULL); break;
    default:
        dio_clip_play(app, node, dio_clip_name_at(app, node, (int32_t)((dice >> 10) % clips)),
                      &options, NULL);
    }
}

// The fresh level is posed from scratch each time; the others trust what they kept, and one has its
// joints as nodes.
WORLD_TEST(whatever_is_played_the_pose_is_the_same_however_it_was_kept) {
    DioNode fresh = world_spawn(world, village_file()), levels[2];
    for (int i = 0; i < 2; i++)
        levels[i] = dio_model_spawn(app, dio_model_asset(app, fresh), NULL, NULL);
    dio_node_find(app, levels[1], "Hand");
    Model *model = model_at(&app->scene, app_slot(app, fresh));
    uint64_t seed = 1;
    for (int turn = 0; turn < 20000; turn++) {
        seed = seed * 6364136223846793005U + 1442695040888963407U;
        uint32_t dice = (uint32_t)(seed >> 32), deed = (uint32_t)(seed >> 24) % 8;
        if (deed < 3) dio_app_step(app, (float)(dice % 5) * 0.07f);
        if (deed == 3) scene_settle(&app->scene, (float)(dice % 4) / 3);
        for (int i = 0; deed > 3 && deed < 7 && i < 3; i++) {
            act_at_random(app, i == 2 ? fresh : levels[i], dice);
        }
        if (deed < 7) continue;
        playback_repose(&app->scene, model);
        DioVec3 body = center_of(app, fresh, "Body"), flag = center_of(app, fresh, "Flag");
        playback_repose(&app->scene, model);
        playback_sample_now(model);
        Transform blades = lane_read(model->pose.locals, model->rig->nodes[5].lane);
        for (int i = 0; i < 2; i++) {
            assert_vec3_near(center_of(app, levels[i], "Body"), body.x, body.y, 0, 1e-4);
            assert_vec3_near(center_of(app, levels[i], "Flag"), flag.x, flag.y, 0, 1e-4);
            DioNode node = dio_node_find(app, levels[i], "Blades");
            assert_vec3_near(dio_node_position(app, node), blades.position.x, 0, blades.position.z,
                             1e-4);
            assert_near(fabsf(dio_node_rotation(app, node).z), fabsf(blades.rotation.z), 1e-4);
        }
    }
    assert_string_equal(world->log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(both_clips_run_through_a_fade_and_then_only_the_new_one),
        world_test(a_fade_that_interrupts_another_starts_from_what_shows),
        world_test(changing_clips_in_every_step_never_jumps_and_leaves_nothing_behind),
        world_test(m11_joints_nodes_and_weights_that_the_new_clip_does_not_key_fade_to_rest),
        world_test(a_clip_fades_in_from_rest_and_out_to_it),
        world_test(a_cut_ends_a_fade_and_a_pause_holds_one),
        world_test(the_next_clip_fades_in_over_the_last_pose),
        world_test(a_fade_is_drawn_between_steps),
        world_test(the_hero_windmill_and_flag_each_keep_their_own_time),
        world_test(an_inner_clip_plays_over_an_outer_one_and_gives_way_to_it),
        world_test(the_game_moves_a_hero_that_its_clip_keys_in_place),
        world_test(g12_a_subtree_has_the_clips_that_reach_it),
        world_test(a_subtree_is_paused_destroyed_and_kept_by_itself),
        world_test(a_morph_weight_is_held_against_clips_until_it_is_released),
        world_test(morph_targets_are_listed_and_wrong_ones_are_refused),
        world_test(whatever_is_played_the_pose_is_the_same_however_it_was_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
