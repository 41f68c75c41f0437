// What is done with the files that a game finds: old, edited, damaged and newer ones.
#include "game.h"

#include "core/file.h"

#include <stdio.h>
#include <string.h>

#include <unistd.h>

static void write_values(Game *game, const char *values) {
    scratch_write_text(
        &game->scratch, SAVE,
        arena_format(&game->scratch.arena, "{\"version\":1,\"values\":{%s}}", values));
}

// This file is what players have on their disks, and must never be changed.
static const char *frozen_file(Game *game) {
    Bytes text;
    assert_true(file_read(SOURCE_DIR "/tests/frozen/player/save.json", &game->scratch.arena, &text,
                          &game->error));
    return (const char *)text.data;
}

static void register_frozen_keys(DioApp *app) {
    assert_true(dio_save_register_string(app, "name", "", NULL));
    assert_true(dio_save_register_int(app, "coins", 0, NULL));
    assert_true(dio_save_register_number(app, "best_time", 0, NULL));
    assert_true(dio_save_register_bool(app, "seen_tutorial", false, NULL));
}

GAME_TEST(a_version_1_file_opens) {
    scratch_write_text(&game->scratch, SAVE, frozen_file(game));
    register_frozen_keys(app);
    assert_string_equal(dio_save_get_string(app, "name", NULL), "Zoë \"the fox\"\n🦊");
    assert_true(dio_save_get_int(app, "coins", NULL) == 9007199254740993);
    assert_near(dio_save_get_number(app, "best_time", NULL), 61.25, 0);
    assert_true(dio_save_get_bool(app, "seen_tutorial", NULL));
    assert_string_equal(game->log, "");
}

GAME_TEST(what_is_written_is_the_documented_format) {
    register_frozen_keys(app);
    dio_save_set_bool(app, "seen_tutorial", true, NULL);
    dio_save_set_string(app, "name", "Zoë \"the fox\"\n🦊", NULL);
    dio_save_set_number(app, "best_time", 61.25, NULL);
    game_store(game, "coins", 9007199254740993);
    assert_string_equal(game_read(game, SAVE), frozen_file(game));
    assert_string_equal(game_read(game, BACKUP), frozen_file(game));
}

GAME_TEST(unknown_keys_are_kept_to_the_last_digit) {
    static const char *const kept[] = {"\"bag\": [1, {\"a\": \"]}\\\"\"}, [], null]",
                                       "\"huge\": 123456789012345678901234567890",
                                       "\"pi\": 3.14159265358979323846264338",
                                       "\"nothing\": null",
                                       "\"far\": -1E+999",
                                       "\"\\ud800\": \"\\udc00\"",
                                       "\"\": {}",
                                       "\"\\u00e9\": \"a\\u0000b\"",
                                       "\"coins\\u0000\": 1"};
    char text[512] = "{\"mods\": [\"x\"], \"version\": 1, \"values\": {\"exact\": 9007199254740993";
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++) {
        text_format(text + strlen(text), sizeof text - strlen(text), ",%s", kept[i]);
    }
    scratch_write_text(&game->scratch, SAVE, arena_format(&game->scratch.arena, "%s}}", text));
    for (int run = 0; run < 2; run++) {
        assert_true(game_integer(game, "exact") == 9007199254740993);
        assert_int_equal(game_integer(game, "coins"), run - 1);
        game_store(game, "coins", run);
        assert_string_equal(game->log, "");
        game_restart(game);
    }
    for (size_t i = 0; i < sizeof kept / sizeof *kept; i++)
        assert_contains(game_read(game, SAVE), kept[i]);
    assert_contains(game_read(game, SAVE), "\"mods\": [\"x\"]");
}

GAME_TEST(a_value_of_another_type_is_named_in_a_warning_and_kept_until_it_is_set) {
    static const char *const others[] = {
        "\"12\"", "1.5", "true", "null", "[1]", "9223372036854775808", "1e30"};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        const char *member = arena_format(&game->scratch.arena, "\"coins\": %s", others[i]);
        write_values(game, member);
        assert_int_equal(game_integer(game, "coins"), -1);
        assert_contains(game->log, "\"coins\" is not an integer");
        assert_contains(game->log, others[i]);
        game_store(game, "other", 1);
        assert_contains(game_read(game, SAVE), member);
        game_store(game, "coins", -1);
        assert_contains(game_read(game, SAVE), "\"coins\": -1");
        game_restart(game);
    }
}

GAME_TEST(a_file_from_another_editor_is_understood) {
    scratch_write_text(&game->scratch, SAVE,
                       "\xEF\xBB\xBF\r\n{\t\"values\" : {\"a\" :9007199254740993.0\r\n, "
                       "\"\\u0062\": 1E3,\"c\":2,\"d\":1,"
                       "\"d\":2},\"version\":1.0}");
    assert_true(game_integer(game, "a") == 9007199254740993);
    assert_int_equal(game_integer(game, "b"), 1000);
    assert_true(dio_save_register_number(app, "c", 0, NULL));
    assert_near(dio_save_get_number(app, "c", NULL), 2, 0);
    assert_int_equal(game_integer(game, "d"), 2);
    assert_contains(game->log, "\"d\" is there more than once");
    game_store(game, "d", 5);
    game_restart(game);
    assert_int_equal(game_integer(game, "d"), 5);
}

static void edit(Game *game, const char *name, const char *from, const char *to) {
    const char *text = game_read(game, name), *at = strstr(text, from);
    assert_non_null(at);
    scratch_write_text(&game->scratch, name,
                       arena_format(&game->scratch.arena, "%.*s%s%s", (int)(at - text), text, to,
                                    at + strlen(from)));
}

GAME_TEST(an_edit_by_hand_is_used_with_a_warning_and_deleting_it_goes_back) {
    game_store(game, "coins", 5);
    game_restart(game);
    edit(game, SAVE, "\"coins\": 5", "\"coins\": 999");
    assert_int_equal(game_integer(game, "coins"), 999);
    assert_contains(game->log, "changed outside the game");
    game_restart(game);
    assert_int_equal(unlink(scratch_path(&game->scratch, SAVE)), 0);
    assert_int_equal(game_integer(game, "coins"), 5);
    assert_contains(game->log, "to start afresh");
}

GAME_TEST(a_damaged_file_is_set_aside_over_nothing_and_the_backup_is_used) {
    static const struct {
        const char *bytes;
        size_t size;
    } damages[] = {
#define BYTES(text) {text, sizeof(text) - 1}
        BYTES(""),
        BYTES("\0\0\0\0"),
        BYTES("[]"),
        BYTES("{}"),
        BYTES("{\"version\": 1, \"values\": {\"a\": [1,]}}"),
        BYTES("{\"version\": 1, \"values\": {\"a\": 01}}"),
        BYTES("{\"version\": 1, \"values\": {}}\0}"),
        BYTES("{\"version\": 1, \"val"),
        BYTES("{\"version\": 1, \"values\": []}"),
        BYTES("{\"version\": \"1\", \"values\": {}}"),
        BYTES("{\"version\": 1, \"values\": {\"a\": \"\xFF\"}}"),
        BYTES("{\"version\": 1, \"values\": {\"a\": 1\0}}"),
        BYTES("{\"version\": 1, \"values\": {\"a\": true\0, \"b\": [1]}}")};
    enum { COUNT = sizeof damages / sizeof *damages };
    game_store(game, "coins", 5);
    for (int i = 0; i < COUNT; i++) {
        game_restart(game);
        scratch_write(&game->scratch, SAVE, damages[i].bytes, damages[i].size);
        assert_int_equal(game_integer(game, "coins"), 5);
        assert_contains(game->log, "1: the save is damaged, and the backup is used");
        assert_contains(game->log, arena_format(&game->scratch.arena, "damaged-%d\n", i + 1));
        assert_string_equal(game_read(game, SAVE), game_read(game, BACKUP));
    }
    for (int i = 0; i < COUNT; i++) {
        const char *name = arena_format(&game->scratch.arena, SAVE ".damaged-%d", i + 1);
        assert_memory_equal(game_read(game, name), damages[i].bytes, damages[i].size + 1);
    }
}

GAME_TEST(g11_a_file_cut_short_anywhere_gives_way_to_the_backup) {
    const char *whole = frozen_file(game);
    scratch_write_text(&game->scratch, BACKUP, whole);
    for (size_t size = 0; size < strlen(whole); size++) {
        scratch_write(&game->scratch, SAVE, whole, size);
        assert_true(game_integer(game, "coins") == 9007199254740993);
        game_restart(game);
    }
}

GAME_TEST(g11_a_backup_that_fails_its_checksum_is_not_trusted) {
    game_store(game, "coins", 5);
    game_restart(game);
    edit(game, BACKUP, "\"coins\": 5", "\"coins\": 4");
    scratch_write_text(&game->scratch, SAVE, "{");
    assert_int_equal(game_integer(game, "coins"), -1);
    assert_contains(game->log, "starts from its default");
    assert_contains(game_read(game, BACKUP ".damaged-1"), "\"coins\": 4");
    game_store(game, "coins", 6);
    game_restart(game);
    assert_int_equal(game_integer(game, "coins"), 6);
    assert_string_equal(game->log, "");
}

#define NEWER "{\"version\": 2, \"slots\": []}"

GAME_TEST(a_newer_file_is_refused_and_left_alone_while_the_game_runs_on) {
    scratch_write_text(&game->scratch, SAVE, NEWER);
    assert_false(dio_save_register_int(app, "coins", 3, error));
    assert_int_equal(error->code, DIO_ERROR_UNSUPPORTED);
    assert_contains(error->message, "save.json: it is a save of version 2");
    assert_int_equal(dio_save_get_int(app, "coins", NULL), 3);
    assert_false(dio_save_set_int(app, "coins", 4, error));
    assert_int_equal(dio_save_get_int(app, "coins", NULL), 4);
    assert_false(dio_save_flush(app, error));
    game_restart(game);
    assert_string_equal(game_read(game, SAVE), NEWER);
    assert_int_equal(game_count_files(game, "saves/save*"), 1);
}

GAME_TEST(a_newer_file_that_arrives_later_or_is_the_backup_is_not_overwritten) {
    game_store(game, "coins", 1);
    scratch_write_text(&game->scratch, BACKUP, NEWER);
    game_store(game, "coins", 2);
    assert_string_equal(game_read(game, BACKUP ".unread-1"), NEWER);
    scratch_write_text(&game->scratch, SAVE, NEWER);
    dio_save_set_int(app, "coins", 3, NULL);
    assert_false(dio_save_flush(app, error));
    assert_int_equal(error->code, DIO_ERROR_UNSUPPORTED);
    game_restart(game);
    assert_string_equal(game_read(game, SAVE), NEWER);
}

GAME_TEST(a_file_that_cannot_be_read_is_not_taken_for_a_new_game) {
    scratch_write_text(&game->scratch, SAVE "/inside", "");
    assert_false(dio_save_register_int(app, "coins", 3, error));
    assert_int_equal(error->code, DIO_ERROR_IO);
    assert_false(dio_save_set_int(app, "coins", 4, error));
    game_restart(game);
    assert_int_equal(game_count_files(game, "saves/save*"), 1);
}

GAME_TEST(a_save_past_64_mib_is_neither_written_nor_read) {
    enum { LENGTH = (64 << 20) / 6 + 1 }; // each is written as \u0001
    char *text = arena_zalloc(&game->scratch.arena, LENGTH + 1, 1);
    assert_non_null(text);
    memset(text, 1, LENGTH);
    game_store(game, "coins", 7);
    assert_true(dio_save_register_string(app, "diary", "", NULL));
    assert_true(dio_save_set_string(app, "diary", text, NULL));
    assert_false(dio_save_flush(app, error));
    assert_contains(error->message, "more than the 64 MiB");
    assert_contains(game_read(game, SAVE), "\"coins\": 7");
    assert_true(dio_save_set_string(app, "diary", "short", NULL));
    assert_true(dio_save_flush(app, NULL));

    game_restart(game);
    assert_int_equal(truncate(scratch_path(&game->scratch, SAVE), 65 << 20), 0);
    assert_false(dio_save_register_int(app, "coins", 0, error));
    assert_int_equal(error->code, DIO_ERROR_LIMIT);
}

GAME_TEST(a_vast_recording_is_not_read) {
    const char *path = scratch_write_text(&game->scratch, "input.json", "{");
    assert_int_equal(truncate(path, 257 << 20), 0);
    assert_false(dio_replay_play(app, path, error));
    assert_contains(error->message, "more than the 256 MiB");
}

GAME_TEST(files_that_vanish_while_the_game_runs_come_back_whole) {
    write_values(game, "\"unknown\": [7]");
    game_store(game, "coins", 1);
    assert_int_equal(
        rename(scratch_path(&game->scratch, "saves"), scratch_path(&game->scratch, "gone")), 0);
    game_store(game, "lives", 2);
    assert_contains(game_read(game, SAVE),
                    "\"coins\": 1,\n    \"lives\": 2,\n    \"unknown\": [7]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(a_version_1_file_opens),
        game_test(what_is_written_is_the_documented_format),
        game_test(unknown_keys_are_kept_to_the_last_digit),
        game_test(a_value_of_another_type_is_named_in_a_warning_and_kept_until_it_is_set),
        game_test(a_file_from_another_editor_is_understood),
        game_test(an_edit_by_hand_is_used_with_a_warning_and_deleting_it_goes_back),
        game_test(a_damaged_file_is_set_aside_over_nothing_and_the_backup_is_used),
        game_test(g11_a_file_cut_short_anywhere_gives_way_to_the_backup),
        game_test(g11_a_backup_that_fails_its_checksum_is_not_trusted),
        game_test(a_newer_file_is_refused_and_left_alone_while_the_game_runs_on),
        game_test(a_newer_file_that_arrives_later_or_is_the_backup_is_not_overwritten),
        game_test(a_file_that_cannot_be_read_is_not_taken_for_a_new_game),
        game_test(a_save_past_64_mib_is_neither_written_nor_read),
        game_test(a_vast_recording_is_not_read),
        game_test(files_that_vanish_while_the_game_runs_come_back_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
