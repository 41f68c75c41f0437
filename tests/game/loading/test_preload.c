// Preloading, and the hand-over from the loading stage.
#include "game.h"

#include <string.h>

static void use_fades(DioApp *app) {
    DioTransitionOptions fade = dio_transition_options();
    fade.type = DIO_TRANSITION_FADE;
    fade.duration = 1;
    dio_stage_set_transition(app, &fade, NULL);
}

// Makes `count` models that are all read, since each is a file of its own.
static DioManifestEntry *many_models(Game *game, int count) {
    DioManifestEntry *manifest = ARENA_NEW(&game->scratch.arena, DioManifestEntry, (size_t)count);
    for (int i = 0; i < count; i++) {
        manifest[i].path = arena_format(&game->scratch.arena, "%d.glb", i);
        game_write_model(game, manifest[i].path, square_file(1, UNLIT));
    }
    return manifest;
}

GAME_TEST(g8_the_loading_screen_gives_way_to_the_next_stage) {
    game->options.argument = &game;
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("arm", "arm.glb"), ENTRY("beep", "beep.wav"),
            ENTRY(NULL, "story.txt"), ENTRY("square", "square.glb"));
    assert_near(dio_preload_progress(app), 0, 0);
    dio_app_step(app, 0);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_LOADING);
    game_settle(game);
    assert_string_equal(game->journal, "arm, beep, story.txt, square, done 0, play");
    assert_ptr_equal(game->argument, &game);
    dio_level_load(app, "square", NULL, NULL);
    world_draw(game->world);
    for (int y = -31; y < 32; y++) {
        assert_grey(world_pixel(game->world, 0, y / 8.0), y >= -8 && y < 8);
    }
    assert_string_equal(game->world->log, "");
}

GAME_TEST(g8_with_an_empty_manifest_or_no_next_stage) {
    assert_true(dio_preload(app, NULL, 0, DIO_STAGE_PLAY, &game->options, NULL));
    game_settle(game);
    assert_string_equal(game->journal, "done 0, play");
    assert_true(dio_preload(app, NULL, 0, DIO_STAGE_NONE, NULL, NULL));
    game_settle(game);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_DEFAULT);
}

GAME_TEST(g8_when_the_files_are_in_before_a_transition_lets_the_loading_stage_enter) {
    use_fades(app);
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("arm", "arm.glb"));
    game_asset(game, "arm");
    dio_app_step(app, 0.1f);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_NONE);
    game_settle(game);
    assert_string_equal(game->journal, "arm, done 0, play");
}

GAME_TEST(g8_a_game_that_goes_elsewhere_is_not_dragged_back) {
    for (int steps_first = 0; steps_first < 4; steps_first++) {
        if (steps_first == 2) use_fades(app);
        game->journal[0] = '\0';
        PRELOAD(game, DIO_STAGE_PLAY, ENTRY("arm", "arm.glb"));
        if (steps_first % 2) dio_app_step(app, 0.5f);
        dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
        game_settle(game);
        assert_int_equal(dio_stage_current(app), DIO_STAGE_MENU);
        assert_contains(game->journal, "done 0");
        assert_null(strstr(game->journal, "play"));
    }
}

GAME_TEST(g8_the_hand_over_waits_for_a_pushed_stage_to_be_popped) {
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("arm", "arm.glb"));
    dio_stage_push(app, DIO_STAGE_MENU, NULL, NULL);
    game_settle(game);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_MENU);
    dio_stage_pop(app, NULL);
    dio_app_step(app, 0);
    dio_app_step(app, 0);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_PLAY);
}

GAME_TEST(g8_the_built_in_screen_leaves_even_if_the_game_went_to_it_by_itself) {
    game->options.background = true;
    PRELOAD(game, DIO_STAGE_NONE, ENTRY("arm", "arm.glb"));
    dio_stage_change(app, DIO_STAGE_LOADING, NULL, NULL, NULL);
    game_settle(game);
    dio_app_step(app, 0);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_DEFAULT);
    dio_stage_push(app, DIO_STAGE_LOADING, NULL, NULL);
    dio_app_step(app, 0);
    dio_app_step(app, 0);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_DEFAULT);
}

static void preload_on_entry(DioApp *app, void *argument, void *user) {
    (void)app, (void)argument;
    game_note(user, "loading");
    PRELOAD((Game *)user, DIO_STAGE_PLAY, ENTRY("arm", "arm.glb"));
}

GAME_TEST(g8_a_games_own_loading_stage_may_start_the_preload_during_a_pause) {
    dio_stage_set(app, DIO_STAGE_LOADING, &(DioStage){.enter = preload_on_entry, .user = game},
                  NULL);
    dio_stage_change(app, DIO_STAGE_LOADING, NULL, NULL, NULL);
    dio_app_pause(app);
    game_settle(game);
    assert_string_equal(game->journal, "loading, arm, done 0, play");
}

static void go_to_menu(DioApp *app, int32_t failures, void *user) {
    (void)user;
    if (failures > 0) dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
}

GAME_TEST(a_change_in_on_done_goes_instead_of_the_next_stage) {
    game->options.on_done = go_to_menu;
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("lost", "lost.glb"));
    game_settle(game);
    assert_string_equal(game->journal, "!lost, menu");
}

static void preload_more(DioApp *app, int32_t failures, void *user) {
    (void)app, (void)failures;
    Game *game = user;
    game->options.on_done = NULL;
    PRELOAD(game, DIO_STAGE_MENU, ENTRY("square", "square.glb"));
}

GAME_TEST(preloads_share_one_loading_stage_and_the_last_names_the_next) {
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("arm", "arm.glb"));
    game->options.on_done = preload_more;
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("beep", "beep.wav"));
    game_settle(game);
    assert_string_equal(game->journal, "arm, done 0, beep, square, menu");
}

GAME_TEST(a_background_preload_changes_no_stage_and_its_progress_only_rises) {
    dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
    game->options.background = true;
    game->options.on_asset = NULL;
    dio_preload(app, many_models(game, 100), 100, DIO_STAGE_NONE, &game->options, NULL);
    while (!strstr(game->journal, "done")) {
        float before = dio_preload_progress(app);
        assert_true(before < 1);
        dio_app_step(app, 0);
        assert_true(dio_preload_progress(app) >= before);
        assert_int_equal(dio_stage_current(app), DIO_STAGE_MENU);
    }
    assert_near(dio_preload_progress(app), 1, 0);
}

GAME_TEST(a_failure_names_the_asset_and_the_rest_still_load) {
    scratch_write_text(&game->scratch, "torn.glb", "glTF");
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("lost", "lost.wav"), ENTRY("arm", "arm.glb"),
            ENTRY("boss", "torn.glb"), ENTRY("twin", "torn.glb"));
    game_settle(game);
    assert_string_equal(game->journal, "!lost, arm, !boss, !twin, done 3, play");
    assert_contains(game->last_failure.message, "asset \"twin\": ");
    assert_contains(game->last_failure.message, "torn.glb");
    assert_contains(game->world->log, "2: asset \"lost\": ");
    DioError error;
    assert_int_equal(dio_model_load(app, "boss", NULL, &error).id, 0);
    assert_contains(error.message, "asset \"boss\": ");

    game_write_model(game, "torn.glb", square_file(1, UNLIT));
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("boss", "torn.glb"));
    assert_true(dio_model_load(app, "boss", NULL, NULL).id != 0);
}

GAME_TEST(while_input_is_recorded_loading_takes_a_fixed_number_of_steps) {
    assert_true(dio_replay_record(app, scratch_path(&game->scratch, "input"), NULL));
    dio_app_step(app, 0);
    dio_preload(app, many_models(game, 100), 100, DIO_STAGE_PLAY, NULL, NULL);
    game_asset(game, "50.glb");
    dio_app_step(app, 0);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_LOADING);
    assert_near(dio_preload_progress(app), 0, 0);
    dio_app_step(app, 0);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_PLAY);
}

static void destroy_app(DioApp *app, const char *name, DioAsset asset, const DioError *error,
                        void *user) {
    (void)asset, (void)error;
    game_note(user, name);
    dio_app_destroy(app);
    ((Game *)user)->world->app = NULL;
}

GAME_TEST(the_app_can_be_destroyed_in_a_callback_while_it_loads) {
    game->options.on_asset = destroy_app;
    dio_preload(app, many_models(game, 50), 50, DIO_STAGE_PLAY, &game->options, NULL);
    while (game->world->app) dio_app_step(app, 0);
    assert_string_equal(game->journal, "0.glb");
}

GAME_TEST(the_app_can_be_destroyed_as_loading_starts) {
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("beep", "beep.wav"));
    dio_preload(app, many_models(game, 50), 50, DIO_STAGE_PLAY, &game->options, NULL);
    dio_app_destroy(app);
    game->world->app = NULL;
    assert_string_equal(game->journal, "");
}

GAME_TEST(wrong_arguments_start_nothing) {
    DioError error;
    DioManifestEntry manifest[] = {ENTRY("arm", "arm.glb"), ENTRY("arm", "square.glb")};
    assert_false(dio_preload(app, manifest, 2, DIO_STAGE_PLAY, NULL, &error));
    assert_contains(error.message, "entries 0 and 1 are both called \"arm\"");
    assert_false(dio_preload(app, manifest, 1, DIO_STAGE_SCORE, NULL, &error));
    assert_contains(error.message, "DIO_STAGE_PLAY");
    assert_false(dio_preload(app, manifest, 1, DIO_STAGE_LOADING, NULL, &error));
    assert_false(dio_preload(app, manifest, -1, DIO_STAGE_PLAY, NULL, &error));
    assert_false(dio_preload(app, NULL, 1, DIO_STAGE_PLAY, NULL, &error));
    assert_false(dio_preload(NULL, manifest, 1, DIO_STAGE_PLAY, NULL, &error));
    game->options.background = true;
    assert_false(dio_preload(app, manifest, 1, DIO_STAGE_PLAY, &game->options, &error));
    manifest[0].type = (DioAssetType)99;
    assert_false(dio_preload(app, manifest, 1, DIO_STAGE_PLAY, NULL, &error));
    manifest[1].path = NULL;
    assert_false(dio_preload(app, manifest + 1, 1, DIO_STAGE_PLAY, NULL, &error));
    assert_false(dio_stage_is_changing(app) || dio_asset_unload(game->assets, "arm", &error));
    assert_near(dio_preload_progress(app) + dio_preload_progress(NULL), 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(g8_the_loading_screen_gives_way_to_the_next_stage),
        game_test(g8_with_an_empty_manifest_or_no_next_stage),
        game_test(g8_when_the_files_are_in_before_a_transition_lets_the_loading_stage_enter),
        game_test(g8_a_game_that_goes_elsewhere_is_not_dragged_back),
        game_test(g8_the_hand_over_waits_for_a_pushed_stage_to_be_popped),
        game_test(g8_the_built_in_screen_leaves_even_if_the_game_went_to_it_by_itself),
        game_test(g8_a_games_own_loading_stage_may_start_the_preload_during_a_pause),
        game_test(a_change_in_on_done_goes_instead_of_the_next_stage),
        game_test(preloads_share_one_loading_stage_and_the_last_names_the_next),
        game_test(a_background_preload_changes_no_stage_and_its_progress_only_rises),
        game_test(a_failure_names_the_asset_and_the_rest_still_load),
        game_test(while_input_is_recorded_loading_takes_a_fixed_number_of_steps),
        game_test(the_app_can_be_destroyed_in_a_callback_while_it_loads),
        game_test(the_app_can_be_destroyed_as_loading_starts),
        game_test(wrong_arguments_start_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
