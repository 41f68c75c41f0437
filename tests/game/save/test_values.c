// Registering, getting and setting, and how a value reaches the disk.
#include "game.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

GAME_TEST(defaults_touch_nothing_and_registering_twice_is_harmless) {
    assert_true(dio_save_flush(app, NULL));
    assert_true(dio_save_register_int(app, "coins", 5, NULL));
    assert_true(dio_save_register_number(app, "volume", 0.5, NULL));
    assert_true(dio_save_register_bool(app, "hints", true, NULL));
    assert_true(dio_save_register_string(app, "name", "Ada", NULL));
    assert_true(dio_save_register_int(app, "coins", 6, NULL));
    assert_int_equal(dio_save_get_int(app, "coins", NULL), 5);
    assert_near(dio_save_get_number(app, "volume", NULL), 0.5, 0);
    assert_true(dio_save_get_bool(app, "hints", NULL));
    assert_string_equal(dio_save_get_string(app, "name", NULL), "Ada");
    dio_app_step(app, 1);
    assert_string_equal(game->log, "");
    game_restart(game);
    assert_int_equal(game_count_files(game, "saves"), 0);
}

GAME_TEST(a_stored_value_wins_even_if_it_was_once_the_default) {
    game_store(game, "coins", -1);
    game_restart(game);
    assert_true(dio_save_register_int(app, "coins", 7, NULL));
    assert_int_equal(dio_save_get_int(app, "coins", NULL), -1);
}

GAME_TEST(every_value_comes_back_exactly_in_any_locale) {
    static const int64_t integers[] = {INT64_MIN, INT64_MAX, (1LL << 53) + 1, 0};
    static const double numbers[] = {0.1 + 0.2, -DBL_MAX, 0x1p-1074, -0.0};
    static const char *const strings[] = {"", "\"\\/\b\f\n\r\t\x01\x7F", "é€🦊",
                                          "},\"x\":[\\"};
    scratch_enter_comma_locale(&game->scratch);
    for (int i = 0; i <= 4; i++) {
        assert_true(dio_save_register_int(app, "i", 1, NULL));
        assert_true(dio_save_register_number(app, "n", 1, NULL));
        assert_true(dio_save_register_bool(app, "b", false, NULL));
        assert_true(dio_save_register_string(app, "\"s\"\n", "?", NULL));
        if (i > 0) {
            double number = dio_save_get_number(app, "n", NULL);
            assert_memory_equal(&number, &numbers[i - 1], sizeof number);
            assert_true(dio_save_get_int(app, "i", NULL) == integers[i - 1]);
            assert_int_equal(dio_save_get_bool(app, "b", NULL), i % 2);
            assert_string_equal(dio_save_get_string(app, "\"s\"\n", NULL), strings[i - 1]);
        }
        dio_save_set_int(app, "i", integers[i % 4], NULL);
        dio_save_set_number(app, "n", numbers[i % 4], NULL);
        dio_save_set_bool(app, "b", i % 2 == 0, NULL);
        dio_save_set_string(app, "\"s\"\n", strings[i % 4], NULL);
        assert_string_equal(game->log, "");
        game_restart(game);
    }
    setlocale(LC_ALL, "C");
}

GAME_TEST(a_string_can_be_set_from_itself) {
    assert_true(dio_save_register_string(app, "name", "Lady Ada Lovelace", NULL));
    assert_true(dio_save_set_string(app, "name", dio_save_get_string(app, "name", NULL) + 5, NULL));
    assert_string_equal(dio_save_get_string(app, "name", NULL), "Ada Lovelace");
}

GAME_TEST(an_unknown_key_or_the_wrong_type_is_an_error_that_lists_the_keys) {
    assert_int_equal(dio_save_get_int(app, "coins", error), 0);
    assert_contains(error->message, "registered keys: none");
    game_integer(game, "lives");
    game_integer(game, "coins");
    assert_true(dio_save_register_string(app, "name", "", NULL));
    assert_false(dio_save_set_int(app, "coin", 1, error));
    assert_int_equal(error->code, DIO_ERROR_NOT_FOUND);
    assert_contains(error->message,
                    "\"coin\" is not registered; registered keys: lives, coins, name");
    assert_string_equal(dio_save_get_string(app, "coins", error), "");
    assert_contains(error->message, "registered as an integer; keys that hold a string: name");
    assert_false(dio_save_register_bool(app, "coins", true, error));
    assert_false(dio_save_set_number(app, "coins", 1, NULL));
    assert_contains(game->log, "2: dio_save_set_number: \"coins\"");
    assert_int_equal(game_integer(game, "coins"), -1);
}

GAME_TEST(null_nan_and_what_is_not_utf8_are_refused) {
    assert_false(dio_save_register_int(NULL, "a", 0, error));
    assert_false(dio_save_get_bool(NULL, "a", error));
    assert_false(dio_save_set_number(NULL, "a", 0, error));
    assert_false(dio_save_flush(NULL, error));
    assert_false(dio_save_register_int(app, NULL, 0, error));
    assert_false(dio_save_register_int(app, "", 0, error));
    assert_false(dio_save_register_string(app, "s", NULL, error));
    assert_false(dio_save_register_number(app, "n", NAN, error));
    assert_true(dio_save_register_number(app, "n", 1, NULL));
    assert_false(dio_save_set_number(app, "n", INFINITY, error));
    assert_true(dio_save_register_string(app, "s", "kept", NULL));
    assert_false(dio_save_set_string(app, NULL, "", error));
    assert_false(dio_save_set_string(app, "s", NULL, error));
    static const char *const bad[] = {"caf\xE9",      "\x80",         "\xC0\xAF",
                                      "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                                      "\xF0\x9F\xA6", "\xFF"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(dio_save_register_int(app, bad[i], 0, error));
        assert_false(dio_save_set_string(app, "s", bad[i], error));
        assert_contains(error->message, "not UTF-8");
    }
    assert_string_equal(dio_save_get_string(app, "s", NULL), "kept");
}

GAME_TEST(a_set_is_written_with_no_further_call_and_no_step) {
    game_integer(game, "coins");
    dio_save_set_int(app, "coins", 12, NULL);
    game_await(game, SAVE, "\"coins\": 12");
    dio_save_set_int(app, "coins", 13, NULL);
    game_await(game, BACKUP, "\"coins\": 13");
}

static void pay_slowly(DioApp *app, const DioEvent *event, void *user) {
    (void)event;
    dio_save_set_int(app, "coins", 0, NULL);
    usleep(300000); // longer than a set outside a step would wait
    assert_null(game_read(user, SAVE));
    dio_save_set_int(app, "swords", 1, NULL);
}

GAME_TEST(a_slow_step_is_written_when_it_ends_and_no_sooner) {
    game_integer(game, "coins");
    game_integer(game, "swords");
    dio_event_subscribe(app, DIO_EVENT_UPDATE, pay_slowly, game, NULL, NULL);
    dio_app_step(app, 0.1f);
    game_await(game, SAVE, "\"coins\": 0");
    assert_contains(game_read(game, SAVE), "\"swords\": 1");
}

static void note_exit(DioApp *app, void *user) {
    (void)user;
    dio_save_set_int(app, "exits", 1, NULL);
}

GAME_TEST(destroying_the_app_saves_even_what_the_last_stage_sets) {
    game_integer(game, "exits");
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.exit = note_exit}, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, 0);
    dio_app_destroy(app);
    game->app = NULL;
    assert_contains(game_read(game, SAVE), "\"exits\": 1");
}

static void destroy_app(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message;
    Game *game = user;
    dio_save_set_int(game->app, "coins", 3, NULL);
    dio_app_destroy(game->app);
    game->app = NULL;
}

GAME_TEST(a_log_callback_may_use_saves_and_destroy_the_app) {
    scratch_write_text(&game->scratch, SAVE, "{");
    dio_assets_on_log(dio_app_assets(app), destroy_app, game);
    assert_true(dio_save_register_int(app, "coins", 0, NULL));
    assert_null(game->app);
    assert_contains(game_read(game, SAVE), "\"coins\": 3");
}

static void assert_saved_in(Game *game, const char *title, const char *folder, const char *file) {
    DioApp *app = game_open_app(game, title, folder);
    assert_true(dio_save_register_int(app, "coins", 0, NULL));
    assert_int_equal(chdir("/"), 0);
    assert_true(dio_save_set_int(app, "coins", 1, NULL));
    dio_app_destroy(app);
    if (!game_read(game, file)) fail_msg("there is no %s", file);
}

// Last, as it leaves the environment changed.
GAME_TEST(the_folder_is_the_users_under_a_safe_name) {
    setenv("XDG_DATA_HOME", scratch_path(&game->scratch, "data"), 1);
    assert_saved_in(game, "Zoë: Part 2/3?", NULL, "data/Zoë_ Part 2_3_/save.json");
    assert_saved_in(game, "../up\xFF. ", NULL, "data/_up_/save.json");
    assert_saved_in(game, "..", NULL, "data/Diorama/save.json");
    setenv("XDG_DATA_HOME", "relative", 1);
    setenv("HOME", scratch_path(&game->scratch, "home"), 1);
    assert_saved_in(game, "Fox", NULL, "home/.local/share/Fox/save.json");
    assert_int_equal(chdir(scratch_path(&game->scratch, "")), 0);
    assert_saved_in(game, "Fox", "here/slot 1", "here/slot 1/save.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(defaults_touch_nothing_and_registering_twice_is_harmless),
        game_test(a_stored_value_wins_even_if_it_was_once_the_default),
        game_test(every_value_comes_back_exactly_in_any_locale),
        game_test(a_string_can_be_set_from_itself),
        game_test(an_unknown_key_or_the_wrong_type_is_an_error_that_lists_the_keys),
        game_test(null_nan_and_what_is_not_utf8_are_refused),
        game_test(a_set_is_written_with_no_further_call_and_no_step),
        game_test(a_slow_step_is_written_when_it_ends_and_no_sooner),
        game_test(destroying_the_app_saves_even_what_the_last_stage_sets),
        game_test(a_log_callback_may_use_saves_and_destroy_the_app),
        game_test(the_folder_is_the_users_under_a_safe_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
