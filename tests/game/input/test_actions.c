// Bindings, and what each step and frame is told of them.
#include "hands.h"

#include <math.h>
#include <string.h>

static Diary diary, other;

static void start(DioApp *app, const char *controls) {
    diary = other = (Diary){0};
    must_bind(app, "jump", controls);
    watch_jump(app, &diary, false);
}

WORLD_TEST(controls_read_back_in_their_standard_spelling) {
    static const char *const cases[][2] = {
        {" space,pad_a ,MOUSELEFT", "Space, Pad A, Mouse Left"},
        {"a/d, pad 2 left stick left/pad 2 left stick right", "A/D, Pad 2 Left Stick X"},
        {"A/D/S/W, Arrows, Pad Arrows, Pad Right Stick",
         "WASD, Arrows, Pad Arrows, Pad Right Stick"},
        {"Pad Left Stick X/Pad Left Stick Up/Pad Left Stick Down",
         "Pad Left Stick Left/Pad Left Stick Right/Pad Left Stick Up/Pad Left Stick Down"},
        {"Wheel Down/Wheel Up", "Wheel Down/Wheel Up"},
        {"Comma, Slash, Key 300", "Comma, Slash, Key 300"},
        {"  ", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        must_bind(app, "it", cases[i][0]);
        assert_string_equal(dio_action_controls(app, "it"), cases[i][1]);
        must_bind(app, "it", dio_action_controls(app, "it"));
        assert_string_equal(dio_action_controls(app, "it"), cases[i][1]);
    }
}

// The numbers are from the keyboard page of the USB HID Usage Tables.
WORLD_TEST(key_names_match_their_usages) {
    static const struct {
        int usage;
        const char *name;
    } keys[] = {{0x1D, "Z"},         {0x27, "0"},          {0x31, "Backslash"},
                {0x39, "Caps Lock"}, {0x45, "F12"},        {0x48, "Pause"},
                {0x4E, "Page Down"}, {0x52, "Up"},         {0x58, "Keypad Enter"},
                {0x62, "Keypad 0"},  {0xE7, "Right Super"}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        SEND(app, KEY_DOWN, .key = (DioKey)keys[i].usage);
        run_steps(app, 1);
        assert_string_equal(dio_control_pressed(app, 0), keys[i].name);
    }
}

WORLD_TEST(g12_a_wrong_name_is_an_error_that_offers_the_right_ones) {
    static const char *const cases[][2] = {
        {"Spcae", "Space"},     {"Enter, shift", "Left Shift, Right Shift"},
        {"Pad 9 A", "Pad A"},   {"A,,B", "Comma and Slash"},
        {"A/B/C", "3 direct"},  {"Space, WASD", "is a stick"},
        {"WASD/WASD", "has 8"}, {"Pad 1 Left Stick Click and a great deal more", "no control"}};
    must_bind(app, "jump", "Space");
    DioError error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_false(dio_action_bind(app, "jump", cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
        assert_contains(error.message, "\"jump\"");
    }
    assert_string_equal(dio_action_controls(app, "jump"), "Space");

    must_bind(app, "fire", "X");
    assert_false(dio_action_is_down(app, "jmup"));
    assert_contains(world->log, "\"jmup\"; the actions are: jump, fire");
    world->log[0] = '\0';
    assert_false(dio_action_is_pressed(app, "jmup"));
    assert_string_equal(world->log, "");
}

WORLD_TEST(g10_taps_within_a_step_each_arrive_once) {
    start(app, "Space, Enter");
    tap(app, DIO_KEY_SPACE);
    tap(app, DIO_KEY_SPACE);
    tap(app, DIO_KEY_ENTER);
    run_steps(app, 7);
    assert_diary(&diary, "PRPRPR.");

    SEND(app, KEY_DOWN, .key = DIO_KEY_SPACE);
    SEND(app, KEY_DOWN, .key = DIO_KEY_SPACE, .repeat = true);
    tap(app, DIO_KEY_ENTER);
    run_steps(app, 3);
    SEND(app, KEY_UP, .key = DIO_KEY_SPACE);
    SEND(app, KEY_DOWN, .key = DIO_KEY_ENTER);
    run_steps(app, 3);
    assert_diary(&diary, "PddRPd");
}

WORLD_TEST(g10_frames_of_zero_or_three_steps_deliver_each_press_once) {
    start(app, "Space");
    tap(app, DIO_KEY_SPACE);
    run_frame(app, 0);
    assert_false(dio_action_is_pressed(app, "jump"));
    run_frame(app, 0);
    run_frame(app, 3);
    assert_diary(&diary, "PR.");
    assert_true(dio_action_is_pressed(app, "jump") && dio_action_is_released(app, "jump"));
    run_frame(app, 0);
    assert_false(dio_action_is_pressed(app, "jump") || dio_action_is_released(app, "jump"));

    tap(app, DIO_KEY_SPACE);
    tap(app, DIO_KEY_SPACE);
    int presses = 0;
    for (int frame = 0; frame < 4; frame++) {
        run_frame(app, 3);
        presses += dio_action_is_pressed(app, "jump");
    }
    assert_int_equal(presses, 2);
    assert_diary(&diary, "PRPR........");
}

static void freeze(DioApp *app, DioTimer timer, void *user) {
    (void)timer, (void)user;
    dio_app_freeze(app, 2 * STEP);
}

WORLD_TEST(g10_a_press_in_a_freeze_arrives_once_it_ends) {
    start(app, "Space");
    watch_jump(app, &other, true);
    dio_app_freeze(app, 3 * STEP);
    tap(app, DIO_KEY_SPACE);
    run_steps(app, 6);
    assert_diary(&diary, "PR.");
    assert_diary(&other, "...PR.");
}

WORLD_TEST(g10_a_press_in_the_step_that_freezes_is_kept) {
    start(app, "Space");
    dio_timer_after(app, 0, freeze, NULL, NULL, NULL);
    tap(app, DIO_KEY_SPACE);
    run_steps(app, 6);
    assert_diary(&diary, "PR..");
}

static void resume_on_jump(DioApp *app, const DioEvent *event, void *user) {
    (void)event, (void)user;
    if (dio_action_is_pressed(app, "jump")) dio_app_resume(app);
}

WORLD_TEST(g10_the_press_that_ends_a_pause_does_not_reach_the_game_too) {
    DioSubscriptionOptions options = dio_subscription_options();
    options.runs_when_paused = true;
    dio_event_subscribe(app, DIO_EVENT_UPDATE, resume_on_jump, NULL, &options, NULL);
    start(app, "Space");
    dio_app_pause(app);
    tap(app, DIO_KEY_SPACE);
    run_steps(app, 3);
    assert_diary(&diary, "dR.");
}

static void play(DioApp *app, float seconds, void *user) {
    write_jump(app, seconds, user);
    if (dio_action_is_pressed(app, "jump")) dio_stage_push(app, DIO_STAGE_MENU, NULL, NULL);
}

static void menu(DioApp *app, float seconds, void *user) {
    write_jump(app, seconds, user);
    if (dio_action_is_pressed(app, "jump")) dio_stage_pop(app, NULL);
}

static void enter_menu(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    assert_false(dio_action_is_pressed(app, "jump"));
}

static void draw_menu(DioApp *app, float blend, void *user) {
    (void)blend;
    enter_menu(app, NULL, user);
}

WORLD_TEST(g10_the_press_that_pushes_a_menu_does_not_pop_it) {
    diary = other = (Diary){0};
    must_bind(app, "jump", "Escape");
    DioStage beneath = {.update = play, .user = &diary, .runs_when_paused = true};
    DioStage above = {.enter = enter_menu, .update = menu, .draw = draw_menu, .user = &other};
    dio_stage_set(app, DIO_STAGE_PLAY, &beneath, NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &above, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    run_steps(app, 1);
    SEND(app, KEY_DOWN, .key = DIO_KEY_ESCAPE);
    run_frame(app, 3);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_MENU);
    SEND(app, KEY_UP, .key = DIO_KEY_ESCAPE);
    tap(app, DIO_KEY_ESCAPE);
    run_steps(app, 4);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_PLAY);
    assert_diary(&diary, "P....R."); // covered, it reads as idle
    assert_diary(&other, "ddRP");
}

WORLD_TEST(rebinding_to_the_key_just_pressed_is_not_a_press) {
    start(app, "Space");
    SEND(app, KEY_DOWN, .key = DIO_KEY_J);
    run_steps(app, 1);
    must_bind(app, "jump", dio_control_pressed(app, 0));
    run_steps(app, 1);
    assert_null(dio_control_pressed(app, 0));
    tap(app, DIO_KEY_SPACE);
    SEND(app, KEY_UP, .key = DIO_KEY_J);
    run_steps(app, 3);
    assert_diary(&diary, ".ddR.");

    move_pad(app, 3, DIO_PAD_RIGHT_STICK_Y, 0.9f);
    run_steps(app, 1);
    assert_string_equal(dio_control_pressed(app, 0), "Pad Right Stick Up");
    assert_string_equal(dio_control_pressed(app, 3), "Pad 3 Right Stick Up");
    assert_null(dio_control_pressed(app, 2));
}

static void assert_vector(DioApp *app, const char *action, double x, double y) {
    run_steps(app, 2);
    assert_near(dio_action_vector(app, action).x, x, 1e-6);
    assert_near(dio_action_vector(app, action).y, y, 1e-6);
    assert_near(dio_action_vector_2d(app, action).x, x, 1e-6);
    assert_near(dio_action_vector_2d(app, action).y, -y, 1e-6);
}

WORLD_TEST(keys_make_axes_and_diagonals_of_unit_length) {
    must_bind(app, "move", "WASD, Arrows");
    must_bind(app, "steer", "A/D");
    SEND(app, KEY_DOWN, .key = DIO_KEY_A);
    SEND(app, KEY_DOWN, .key = DIO_KEY_UP);
    assert_vector(app, "move", -sqrt(0.5), sqrt(0.5));
    assert_near(dio_action_value(app, "move"), 1, 1e-6);
    assert_near(dio_action_value(app, "steer"), -1, 0);
    SEND(app, KEY_DOWN, .key = DIO_KEY_D);
    assert_vector(app, "move", 0, 1);
    assert_false(dio_action_is_down(app, "steer"));
}

WORLD_TEST(a_sticks_dead_zone_is_round_and_keeps_its_direction) {
    must_bind(app, "move", "Pad Left Stick");
    move_pad(app, 1, DIO_PAD_LEFT_STICK_X, 0.14f);
    move_pad(app, 1, DIO_PAD_LEFT_STICK_Y, 0.14f);
    assert_vector(app, "move", 0, 0);
    move_pad(app, 1, DIO_PAD_LEFT_STICK_X, -0.18f);
    move_pad(app, 1, DIO_PAD_LEFT_STICK_Y, 0.24f);
    double length = (0.3 - 0.2) / (1 - 0.2);
    assert_vector(app, "move", -0.6 * length, 0.8 * length);
    assert_true(dio_action_set_dead_zone(app, "move", 0, NULL));
    assert_vector(app, "move", -0.18, 0.24);
    move_pad(app, 1, DIO_PAD_LEFT_STICK_X, 1);
    move_pad(app, 1, DIO_PAD_LEFT_STICK_Y, -1);
    assert_vector(app, "move", sqrt(0.5), -sqrt(0.5));
}

WORLD_TEST(a_trembling_trigger_presses_once) {
    start(app, "Pad Right Trigger");
    dio_action_set_dead_zone(app, "jump", 0, NULL);
    static const float travel[] = {0.45f, 0.51f, 0.45f, 0.52f, 0.3f};
    for (size_t i = 0; i < 5; i++) {
        move_pad(app, 2, DIO_PAD_RIGHT_TRIGGER, travel[i]);
        run_steps(app, 1);
        assert_near(dio_action_value(app, "jump"), travel[i], 1e-6);
    }
    assert_diary(&diary, ".PddR");
}

WORLD_TEST(each_notch_of_the_wheel_is_a_press) {
    start(app, "Wheel Up");
    SEND(app, WHEEL, .dy = 1.5f);
    SEND(app, WHEEL, .dy = 0.5f);
    run_steps(app, 1);
    assert_near(dio_pointer_wheel(app).y, 2, 0);
    run_steps(app, 4);
    assert_near(dio_pointer_wheel(app).y, 0, 0);
    assert_diary(&diary, "PRPR.");
}

WORLD_TEST(losing_the_focus_releases_everything_and_silences_the_pads) {
    start(app, "Space, Pad A, Mouse Left");
    watch_jump(app, &other, true);
    SEND(app, KEY_DOWN, .key = DIO_KEY_SPACE);
    move_pad(app, 1, DIO_PAD_A, 1);
    SEND(app, TOUCH_DOWN, .finger = 1);
    SEND(app, BLUR, .x = 0);
    move_pad(app, 2, DIO_PAD_A, 1);
    run_steps(app, 3);
    assert_true(dio_app_is_paused(app));
    assert_false(dio_finger_is_down(app, 1, NULL));
    assert_diary(&other, "PR.");
    SEND(app, FOCUS, .x = 0);
    run_steps(app, 1);
    assert_diary(&diary, ".");
}

WORLD_TEST(only_the_first_finger_is_the_pointer) {
    start(app, "Mouse Left");
    SEND(app, TOUCH_DOWN, .finger = 1, .x = 5, .y = 6);
    SEND(app, TOUCH_DOWN, .finger = 2, .x = 20, .y = 30);
    SEND(app, TOUCH_MOVE, .finger = 1, .x = 8, .y = 6, .dx = 3);
    run_steps(app, 1);
    assert_near(dio_pointer_position(app).x, 5, 0);
    run_steps(app, 1);
    assert_near(dio_pointer_motion(app).x, 3, 0);
    DioVec2 second;
    assert_true(dio_finger_is_down(app, 2, &second) && second.x == 20 && second.y == 30);
    SEND(app, TOUCH_UP, .finger = 1, .x = 8, .y = 6);
    SEND(app, TOUCH_DOWN, .finger = 1, .x = 1, .y = 1); // while the second is still down
    run_steps(app, 3);
    assert_diary(&diary, "PdR..");
}

static void echo(DioApp *app, const DioInputEvent *event, void *user) {
    diary_add(user, "%s ", event->text);
    send_event(app, *event);
}

static void destroy_app(DioApp *app, const DioInputEvent *event, void *world) {
    (void)event;
    dio_app_destroy(app);
    ((World *)world)->app = NULL;
}

WORLD_TEST(the_raw_callback_may_send_events_and_destroy_the_app) {
    diary = (Diary){0};
    dio_app_on_input(app, echo, &diary);
    char text[] = "é";
    SEND(app, TEXT, .text = text);
    text[0] = '\0';
    run_steps(app, 2);
    assert_diary(&diary, "é é ");
    dio_app_on_input(app, destroy_app, world);
    tap(app, DIO_KEY_A);
    run_steps(app, 1);
    assert_null(world->app);
}

WORLD_TEST(bad_arguments_are_refused) {
    const DioInputEvent bad[] = {{.type = (DioInputType)99},
                                 {.type = DIO_INPUT_KEY_DOWN},
                                 {.type = DIO_INPUT_KEY_UP, .key = (DioKey)512},
                                 {.type = DIO_INPUT_POINTER_DOWN},
                                 {.type = DIO_INPUT_POINTER_MOVE, .x = NAN},
                                 {.type = DIO_INPUT_TOUCH_UP, .finger = 11},
                                 {.type = DIO_INPUT_PAD_CONNECT},
                                 {DIO_INPUT_PAD_CHANGE, .player = 1, .control = DIO_PAD_A, -1},
                                 {.type = DIO_INPUT_RESIZE},
                                 {.type = DIO_INPUT_TEXT}};
    DioError error;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_false(dio_input_send(app, &bad[i], &error));
        assert_int_equal(error.code, DIO_ERROR_ARGUMENT);
    }
    must_bind(app, "jump", "Space");
    assert_false(dio_input_send(app, NULL, &error) || dio_input_send(NULL, bad, &error));
    assert_false(dio_action_bind(app, NULL, "A", &error) ||
                 dio_action_bind(app, "a", NULL, &error));
    assert_false(dio_action_set_dead_zone(app, "jump", NAN, &error));
    assert_false(dio_action_set_dead_zone(app, NULL, 0, &error));
    assert_false(dio_action_is_down(app, NULL) || dio_action_is_pressed(NULL, "jump"));
    assert_false(dio_cursor_set(app, (DioCursor)-1, &error) || dio_finger_is_down(app, 0, NULL));
    assert_true(!dio_pad_name(app, 9) && !dio_pad_name(NULL, 1) && !dio_control_pressed(NULL, 0));
    assert_false(dio_replay_record(app, NULL, &error) || dio_replay_play(NULL, "a", &error));
    assert_false(dio_replay_stop(NULL, &error) || dio_replay_is_playing(NULL));
    assert_string_equal(dio_clipboard_text(NULL), "");
    assert_near(dio_pointer_position(NULL).x + dio_pointer_motion(NULL).x, 0, 0);
}

static void add_wheel(DioApp *app, const DioEvent *event, void *total) {
    (void)event;
    *(float *)total += dio_pointer_wheel(app).y;
}

WORLD_TEST(g10_a_release_and_the_wheel_outlast_a_freeze) {
    float notches = 0;
    start(app, "Space");
    dio_event_subscribe(app, DIO_EVENT_UPDATE, add_wheel, &notches, NULL, NULL);
    tap(app, DIO_KEY_SPACE);
    run_steps(app, 1);
    dio_timer_after(app, 0, freeze, NULL, NULL, NULL);
    run_steps(app, 1);
    SEND(app, WHEEL, .dy = 2);
    run_steps(app, 4);
    assert_diary(&diary, "PR..");
    assert_near(notches, 2, 0);
}

WORLD_TEST(presses_kept_by_a_freeze_do_not_reach_the_next_stage) {
    start(app, "Space");
    dio_app_freeze(app, 2 * STEP);
    for (int i = 0; i < 4; i++) tap(app, DIO_KEY_SPACE);
    dio_stage_change(app, DIO_STAGE_DEFAULT, NULL, NULL, NULL);
    run_steps(app, 5);
    tap(app, DIO_KEY_SPACE);
    run_steps(app, 2);
    assert_diary(&diary, "...PR");
}

static void resume_on_any_key(DioApp *app, const DioInputEvent *event, void *user) {
    (void)user;
    if (event->type == DIO_INPUT_KEY_DOWN) dio_app_resume(app);
}

WORLD_TEST(g10_nor_does_a_press_that_the_raw_callback_resumes_with) {
    start(app, "Space");
    dio_app_on_input(app, resume_on_any_key, NULL);
    dio_app_pause(app);
    tap(app, DIO_KEY_SPACE);
    run_steps(app, 3);
    assert_diary(&diary, "dR.");
}

WORLD_TEST(the_vector_of_buttons_is_a_mistake_that_is_logged_once) {
    must_bind(app, "move", "WASD");
    must_bind(app, "steer", "A/D");
    dio_action_vector(app, "move");
    dio_action_vector_2d(app, "steer");
    assert_string_equal(world->log, "");
    must_bind(app, "move", "W, A, S, D");
    dio_action_vector(app, "move");
    assert_contains(world->log, "\"move\" is bound to buttons");
    size_t logged = strlen(world->log);
    dio_action_vector_2d(app, "move");
    assert_int_equal(strlen(world->log), logged);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(controls_read_back_in_their_standard_spelling),
        world_test(key_names_match_their_usages),
        world_test(g12_a_wrong_name_is_an_error_that_offers_the_right_ones),
        world_test(g10_taps_within_a_step_each_arrive_once),
        world_test(g10_frames_of_zero_or_three_steps_deliver_each_press_once),
        world_test(g10_a_press_in_a_freeze_arrives_once_it_ends),
        world_test(g10_a_press_in_the_step_that_freezes_is_kept),
        world_test(g10_the_press_that_ends_a_pause_does_not_reach_the_game_too),
        world_test(g10_the_press_that_pushes_a_menu_does_not_pop_it),
        world_test(rebinding_to_the_key_just_pressed_is_not_a_press),
        world_test(keys_make_axes_and_diagonals_of_unit_length),
        world_test(a_sticks_dead_zone_is_round_and_keeps_its_direction),
        world_test(a_trembling_trigger_presses_once),
        world_test(each_notch_of_the_wheel_is_a_press),
        world_test(losing_the_focus_releases_everything_and_silences_the_pads),
        world_test(only_the_first_finger_is_the_pointer),
        world_test(the_raw_callback_may_send_events_and_destroy_the_app),
        world_test(bad_arguments_are_refused),
        world_test(g10_a_release_and_the_wheel_outlast_a_freeze),
        world_test(presses_kept_by_a_freeze_do_not_reach_the_next_stage),
        world_test(g10_nor_does_a_press_that_the_raw_callback_resumes_with),
        world_test(the_vector_of_buttons_is_a_mistake_that_is_logged_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
