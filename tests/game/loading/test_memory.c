// The allocations of loading and sound, counted and made to fail.
#include "game.h"
#include "support/allocations.h"

#include <string.h>

GAME_TEST(playing_what_is_loaded_allocates_nothing) {
    PRELOAD(game, DIO_STAGE_PLAY, ENTRY("beep", "beep.wav"),
            {"theme", DIO_ASSET_MUSIC, "beep.wav"});
    game_settle(game);
    dio_music_play(app, "theme", NULL, NULL);
    dio_sound_play(app, "beep.wav", NULL, NULL);
    dio_music_stop(app, 1);
    allocations = 0;
    for (int i = 0; i < 200; i++) {
        dio_voice_set_pan(app, dio_sound_play(app, i % 2 ? "beep" : "beep.wav", NULL, NULL), 1);
        dio_app_step(app, 0.01f);
    }
    assert_int_equal(allocations, 0);
}

static bool load_and_play(Game *game, DioApp *app, DioError *error) {
    DioAssets *assets = dio_app_assets(app);
    DioManifestEntry manifest[] = {ENTRY("story", "story.txt"),
                                   ENTRY("beep", "beep.wav"),
                                   {"theme", DIO_ASSET_MUSIC, "beep.wav"}};
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    DioLimits limits = dio_limits();
    if (!dio_assets_confine(assets, game->scratch.folder, error) ||
        !dio_assets_set_limits(assets, &limits, error) ||
        !dio_assets_set_folder(assets, DIO_ASSET_AUTO, game->scratch.folder, error) ||
        !dio_preload(app, manifest, 3, DIO_STAGE_NONE, &options, error)) {
        return false;
    }
    game_settle(game);
    return dio_asset_load(assets, "story", NULL, error).id &&
           dio_sound_play(app, "beep", NULL, error).id &&
           dio_sound_play(app, "theme", NULL, error).id &&
           dio_sound_play(app, "./beep.wav", NULL, error).id &&
           dio_music_play(app, "beep.wav", NULL, error);
}

GAME_TEST(each_allocation_can_fail_with_an_error_and_no_leak) {
    void *keeps_the_driver_loaded = NULL;
    world_set_up(&keeps_the_driver_loaded);
    long failures = 0;
    for (bool failed = true; failed; failures++) {
        app = world_reopen(game->world, 1, 1);
        game->world->log[0] = '\0';
        DioError error = {0};
        allocations = 0;
        doomed_allocation = failures + 1;
        bool done = load_and_play(game, app, &error);
        failed = allocations >= doomed_allocation;
        doomed_allocation = 0;
        assert_int_equal(error.code, done ? DIO_OK : DIO_ERROR_MEMORY);
        assert_int_equal(failed, !done || strstr(game->world->log, "out of memory"));
    }
    assert_true(failures > 15);
    world_tear_down(&keeps_the_driver_loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(playing_what_is_loaded_allocates_nothing),
        cmocka_unit_test_setup_teardown(each_allocation_can_fail_with_an_error_and_no_leak,
                                        game_set_up_alone, game_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
