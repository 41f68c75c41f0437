// Recordings and their files. test_window.c replays one from a real window.
#include "toy.h"

#include "support/scratch.h"

#include <locale.h>
#include <string.h>

static Toy played, replayed;

static void record_a_run(World *world, const char *path) {
    DioApp *app = world->app;
    toy_start(&played, world);
    assert_true(dio_replay_record(app, path, NULL));
    SEND(app, PAD_CONNECT, .player = 1, .text = "A \"pad\"");
    move_pad(app, 1, DIO_PAD_LEFT_STICK_X, 1.0f / 3);
    click(app, 32.1f, 31.7f);
    for (int i = 0; i < 9; i++) dio_app_step(app, 0.01f * (float)(i / 2 % 3));
    SEND(app, RESIZE, .width = 80, .height = 40);
    SEND(app, FILE_DROP, .path = "/not UTF-8 \xFF\\%41\n");
    SEND(app, TOUCH_DOWN, .finger = 3, .x = 40, .y = 20);
    dio_clipboard_set_text(app, "naïve", NULL);
    tap(app, DIO_KEY_V);
    run_steps(app, 3);
    SEND(app, BLUR, .x = 0);
    run_steps(app, 3);
    SEND(app, FOCUS, .x = 0);
    SEND(app, KEY_DOWN, .key = DIO_KEY_D);
    run_steps(app, 3);
    assert_int_equal(played.jumps, 1);
    assert_contains(played.diary.text, "paste,naïve");
}

WORLD_TEST(a_replay_is_the_same_run_whatever_else_is_pressed) {
    Scratch scratch = {0};
    scratch_enter_comma_locale(&scratch);
    const char *path = scratch_path(&scratch, "run.json");
    record_a_run(world, path);
    app = world_reopen(world, 1, 1); // which writes the recording
    toy_start(&replayed, world);
    assert_true(dio_replay_play(app, path, NULL));
    while (dio_replay_is_playing(app)) {
        tap(app, DIO_KEY_SPACE);
        dio_app_step(app, 5);
    }
    assert_same_run(&played, &replayed);

    tap(app, DIO_KEY_SPACE);
    run_steps(app, 2);
    assert_int_equal(replayed.jumps, 2);
    assert_false(dio_action_is_down(app, "move") || dio_pad_name(app, 1));

    app = world_reopen(world, 1, 1);
    toy_start(&replayed, world);
    replayed.quits_with_replay = true;
    assert_true(dio_replay_play(app, path, NULL));
    dio_app_run(app);
    assert_same_run(&played, &replayed);
    setlocale(LC_ALL, "C");
    scratch_remove(&scratch);
}

WORLD_TEST(a_recording_holds_what_was_so_before_it_began) {
    Scratch scratch = {0};
    const char *path = scratch_path(&scratch, "run.json");
    SEND(app, RESIZE, .width = 30, .height = 20);
    SEND(app, PAD_CONNECT, .player = 2, .text = "Second");
    SEND(app, POINTER_MOVE, .x = 7, .y = 8);
    SEND(app, BLUR, .x = 0);
    run_steps(app, 1);
    assert_true(dio_replay_record(app, path, NULL));
    DioError error;
    assert_false(dio_replay_play(app, path, &error));
    assert_contains(error.message, "a recording is under way");
    run_steps(app, 5);
    assert_true(dio_replay_stop(app, NULL));

    app = world_reopen(world, 1, 1);
    assert_true(dio_replay_play(app, path, NULL));
    int32_t width = 0, height = 0;
    dio_app_size(app, &width, &height);
    assert_true(width == 30 && height == 20);
    run_steps(app, 1);
    assert_string_equal(dio_pad_name(app, 2), "Second");
    assert_true(dio_app_is_paused(app) && dio_pointer_position(app).y == 8);
    assert_true(dio_replay_stop(app, NULL));
    run_steps(app, 1);
    assert_false(dio_replay_is_playing(app) || dio_app_is_paused(app) || dio_pad_name(app, 2));
    scratch_remove(&scratch);
}

#define HEAD "{\"format\":\"diorama-input\",\"version\":"

WORLD_TEST(a_damaged_or_newer_recording_is_refused) {
    static const struct {
        const char *text, *complaint;
        DioErrorCode code;
    } cases[] = {
        {HEAD "2}", "version 2", DIO_ERROR_UNSUPPORTED},
        {HEAD "1,\"entries\":[{\"steps\":1,", "line 1", DIO_ERROR_INVALID},
        {"[1]", "not a recording", DIO_ERROR_INVALID},
        {HEAD "1}", "entries", DIO_ERROR_INVALID},
        {HEAD "1,\"entries\":[{\"steps\":0,\"seconds\":1}]}", "entries[0]", DIO_ERROR_INVALID},
        {HEAD "1,\"entries\":[{\"steps\":1,\"seconds\":-1}]}", "at least 0", DIO_ERROR_INVALID},
        {HEAD "1,\"entries\":[{\"type\":\"sneeze\"}]}", "sneeze", DIO_ERROR_INVALID},
        {HEAD "1,\"entries\":[{\"type\":\"key_up\",\"key\":900}]}", "key cannot be 900",
         DIO_ERROR_INVALID},
    };
    Scratch scratch = {0};
    DioError error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *path = scratch_write_text(&scratch, "bad.json", cases[i].text);
        assert_false(dio_replay_play(app, path, &error));
        assert_contains(error.message, "bad.json");
        assert_contains(error.message, cases[i].complaint);
        assert_int_equal(error.code, cases[i].code);
        assert_false(dio_replay_is_playing(app));
    }
    assert_false(dio_replay_play(app, scratch_path(&scratch, "none.json"), &error));
    assert_false(dio_replay_record(app, scratch_path(&scratch, "bad.json/run.json"), &error));
    assert_contains(error.message, "run.json");
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_replay_is_the_same_run_whatever_else_is_pressed),
        world_test(a_recording_holds_what_was_so_before_it_began),
        world_test(a_damaged_or_newer_recording_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
