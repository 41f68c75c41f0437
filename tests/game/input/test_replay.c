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

// What was sent while the frozen recording was made: every type, and every field.
static const DioInputEvent frozen_events[] = {
    {.type = DIO_INPUT_RESIZE, .width = 96, .height = 48, .pixel_ratio = 2},
    {.type = DIO_INPUT_KEY_DOWN, .key = DIO_KEY_Q, .character = 'a'},
    {.type = DIO_INPUT_KEY_DOWN, .key = DIO_KEY_Q, .character = 'a', .repeat = true},
    {.type = DIO_INPUT_KEY_UP, .key = DIO_KEY_Q, .character = 'a'},
    {.type = DIO_INPUT_TEXT, .text = "Zoë \"100%\""},
    {.type = DIO_INPUT_POINTER_MOVE, .x = 10.5f, .y = 20.25f, .dx = -1, .dy = 0.1f},
    {.type = DIO_INPUT_POINTER_DOWN, .button = DIO_BUTTON_RIGHT, .x = 10.5f, .y = 20.25f},
    {.type = DIO_INPUT_POINTER_UP, .button = DIO_BUTTON_RIGHT, .x = 10.5f, .y = 20.25f},
    {.type = DIO_INPUT_WHEEL, .x = 10.5f, .y = 20.25f, .dy = -2},
    {.type = DIO_INPUT_POINTER_LEAVE},
    {.type = DIO_INPUT_FILE_DROP, .path = "/not UTF-8 \xFF/fox.glb"},
    {.type = DIO_INPUT_TOUCH_DOWN, .finger = 3, .x = 40, .y = 20},
    {.type = DIO_INPUT_TOUCH_MOVE, .finger = 3, .x = 42, .y = 20, .dx = 2},
    {.type = DIO_INPUT_TOUCH_UP, .finger = 3, .x = 42, .y = 20},
    {.type = DIO_INPUT_PAD_CONNECT, .player = 2, .text = "Second"},
    {.type = DIO_INPUT_PAD_CHANGE, .player = 2, .control = DIO_PAD_LEFT_STICK_Y, .value = -0.75f},
    {.type = DIO_INPUT_PAD_DISCONNECT, .player = 2},
    {.type = DIO_INPUT_BLUR},
    {.type = DIO_INPUT_FOCUS},
};

static bool texts_are_equal(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

// Events that the engine adds, such as the pointer's for a finger, come between them.
static void tick_off(DioApp *app, const DioInputEvent *got, void *user) {
    (void)app;
    size_t *seen = user;
    if (*seen == sizeof frozen_events / sizeof *frozen_events) return;
    const DioInputEvent *sent = &frozen_events[*seen];
    *seen += got->type == sent->type && got->key == sent->key && got->repeat == sent->repeat &&
             got->button == sent->button && got->x == sent->x && got->y == sent->y &&
             got->dx == sent->dx && got->dy == sent->dy && got->finger == sent->finger &&
             got->player == sent->player && got->control == sent->control &&
             got->value == sent->value && got->width == sent->width &&
             got->height == sent->height && got->pixel_ratio == sent->pixel_ratio &&
             got->character == sent->character && texts_are_equal(got->path, sent->path) &&
             texts_are_equal(got->text, sent->text);
}

WORLD_TEST(the_frozen_recording_replays_whole) {
    size_t seen = 0;
    dio_app_on_input(app, tick_off, &seen);
    assert_true(dio_replay_play(app, SOURCE_DIR "/tests/frozen/player/recording.json", NULL));
    run_steps(app, 3);
    assert_int_equal(seen, sizeof frozen_events / sizeof *frozen_events);
    assert_string_equal(dio_clipboard_text(app), "naïve");
    run_steps(app, 1);
    assert_false(dio_replay_is_playing(app));
    assert_near(dio_app_time(app), 3 * 0.25 + 0.125, 0);
    dio_app_on_input(app, NULL, NULL);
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
        world_test(the_frozen_recording_replays_whole),
        world_test(a_damaged_or_newer_recording_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
