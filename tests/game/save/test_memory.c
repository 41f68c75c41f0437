// The allocations of saves, counted and made to fail.
#include "game.h"

#include "support/allocations.h"

#include <string.h>

// The writer's thread, which does allocate, has nothing to do until the step ends.
static void change_values(DioApp *app, const DioEvent *event, void *counted) {
    (void)event;
    for (int i = 0; i < 100; i++) {
        dio_save_set_int(app, "score", dio_save_get_int(app, "score", NULL) + 1, NULL);
        dio_save_set_string(app, "place", i % 2 ? "cave" : "beach", NULL);
    }
    *(long *)counted = allocations;
}

GAME_TEST(getting_and_setting_allocate_nothing) {
    assert_true(dio_save_register_string(app, "place", "", NULL));
    assert_true(dio_save_set_string(app, "place", "beach", NULL));
    game_store(game, "score", 0);
    dio_app_step(app, 0.01f);
    allocations = 0;
    for (int i = 0; i < 100; i++) {
        dio_save_set_int(app, "score", 0, NULL);
        dio_save_set_string(app, "place", "beach", NULL);
        dio_app_step(app, 0.01f);
    }
    assert_int_equal(allocations, 0);

    long counted = -1;
    DioSubscription changer =
        dio_event_subscribe(app, DIO_EVENT_UPDATE, change_values, &counted, NULL, NULL);
    allocations = 0;
    dio_app_step(app, 0.01f);
    dio_subscription_cancel(app, changer);
    assert_int_equal(counted, 0);
}

static bool rename_player(DioApp *app, DioError *error) {
    if (!dio_save_register_string(app, "name", "", error)) return false;
    assert_string_equal(dio_save_get_string(app, "name", NULL), "old\n");
    return dio_save_set_string(app, "name", "a name that needs more room", error) &&
           dio_save_flush(app, error);
}

GAME_TEST(each_allocation_can_fail_and_a_good_save_is_never_taken_for_damaged) {
    long doomed = 1;
    for (bool reached = true; reached; doomed++) {
        scratch_write_text(&game->scratch, SAVE,
                           "{\"version\": 1, \"values\": {\"name\": \"old\\n\", \"other\": [1]}}");
        allocations = 0;
        doomed_allocation = doomed;
        if (!rename_player(app, error)) assert_int_equal(error->code, DIO_ERROR_MEMORY);
        reached = allocations >= doomed;
        doomed_allocation = 0;
        game_restart(game);
        const char *text = game_read(game, SAVE);
        assert_true(strstr(text, "old") || strstr(text, "more room"));
        assert_contains(text, "\"other\": [1]");
        assert_int_equal(game_count_files(game, "saves/*.json.*"), 0);
    }
    assert_true(doomed > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(getting_and_setting_allocate_nothing),
        game_test(each_allocation_can_fail_and_a_good_save_is_never_taken_for_damaged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
