// Input in a real window: xdotool's keys and mouse, SDL's virtual gamepads, and pushed touches.
#include "desktop.h"
#include "toy.h"

#include "platform/clock.h"
#include "support/scratch.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE 60 // seconds; only a test that is failing waits this long
#define WINDOW "search --onlyvisible --name ^InputTest$ "

#define RUN_UNTIL(condition)                                                                       \
    for (double deadline = clock_seconds() + PATIENCE; dio_app_frame(app), !(condition);) {        \
        if (clock_seconds() > deadline) fail_msg("gave up waiting for %s", #condition);            \
        clock_sleep(1);                                                                            \
    }

static Toy toy, replayed;

static DioApp *open_window(World *world) {
    dio_app_destroy(world->app);
    xdotool("mousemove 700 500");
    DioAppOptions options = dio_app_options();
    options.width = options.height = WORLD_PIXELS;
    options.samples = options.threads = 1;
    options.vsync = false;
    DioApp *app = world->app = dio_app_create("InputTest", &options, NULL);
    assert_non_null(app);
    DioCameraOptions lens = dio_camera_options();
    lens.projection = DIO_PROJECTION_ORTHOGRAPHIC;
    lens.height = 8;
    lens.far_plane = 100;
    dio_node_set_position(app, dio_camera_create(app, &lens, NULL), (DioVec3){0, 0, 10});
    toy_start(&toy, world);
    return app;
}

// There is no window manager to do this.
static void place_and_focus(DioApp *app) {
    xdotool(WINDOW "windowmove 0 0 windowfocus");
    RUN_UNTIL(SDL_GetKeyboardFocus() != NULL)
}

static bool has_seen(const char *text) { return strstr(toy.diary.text, text) != NULL; }

static SDL_Joystick *plug_in(Uint16 product, const char *name) {
    SDL_VirtualJoystickDesc pad = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                   .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                   .naxes = SDL_CONTROLLER_AXIS_MAX,
                                   .nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
                                   .vendor_id = 0xD10,
                                   .product_id = product,
                                   .name = name};
    SDL_Joystick *joystick = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&pad));
    assert_non_null(joystick);
    return joystick;
}

static void unplug(SDL_Joystick *joystick) {
    SDL_JoystickID instance = SDL_JoystickInstanceID(joystick);
    SDL_JoystickClose(joystick);
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == instance) SDL_JoystickDetachVirtual(device);
    }
}

static void push_finger(Uint32 type, SDL_FingerID finger, float x, float y) {
    SDL_Event event = {.tfinger = {.type = type, .touchId = 7, .fingerId = finger, .x = x, .y = y}};
    assert_int_equal(SDL_PushEvent(&event), 1);
}

WORLD_TEST(g10_a_recorded_window_run_replays_headless_with_the_same_result) {
    Scratch scratch = {0};
    const char *path = scratch_path(&scratch, "run.json");
    app = open_window(world);
    assert_true(dio_replay_record(app, path, NULL));
    RUN_UNTIL(toy.steps > 2)
    assert_false(dio_app_is_paused(app));
    place_and_focus(app);

    // All before the next frame; and different keys, since SDL takes so quick a second for a
    // repeat.
    xdotool("key --delay 0 space Return Tab");
    RUN_UNTIL(toy.jumps >= 3)
    xdotool("mousemove 33 30 click 1");
    RUN_UNTIL(has_seen("S:click") && toy.jumps >= 4)
    assert_true(dio_clipboard_set_text(app, "schön", NULL));
    xdotool("key v keydown d");
    RUN_UNTIL(has_seen("paste,schön") && dio_action_is_down(app, "move"))

    SDL_Window *rival = SDL_CreateWindow("Rival", 300, 300, 32, 32, 0);
    xdotool("search --onlyvisible --name ^Rival$ windowfocus");
    RUN_UNTIL(dio_app_is_paused(app) && !dio_action_is_down(app, "move"))
    xdotool("keyup d " WINDOW "windowfocus windowsize 120 90");
    int32_t width = 0, height = 0;
    RUN_UNTIL((dio_app_size(app, &width, &height), width == 120) && !dio_app_is_paused(app))
    SDL_DestroyWindow(rival);

    SDL_Joystick *pad = plug_in(1, "First");
    RUN_UNTIL(dio_pad_name(app, 1))
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, -23456);
    RUN_UNTIL(dio_action_is_down(app, "move"))
    assert_int_equal(toy.jumps, 4);
    assert_true(dio_replay_stop(app, NULL));
    unplug(pad);

    app = world_reopen(world, 1, 1);
    toy_start(&replayed, world);
    assert_true(dio_replay_play(app, path, NULL));
    while (dio_replay_is_playing(app)) run_steps(app, 1);
    assert_same_run(&toy, &replayed);
    scratch_remove(&scratch);
}

WORLD_TEST(gamepads_keep_their_players_when_plugged_in_again) {
    app = open_window(world);
    must_bind(app, "one", "Pad 1 B");
    must_bind(app, "two", "Pad 2 Left Stick");
    SDL_Joystick *first = plug_in(1, "First"), *second = plug_in(2, "Second");
    RUN_UNTIL(dio_pad_name(app, 1) && dio_pad_name(app, 2))
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_B, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, -32768);
    RUN_UNTIL(dio_action_is_down(app, "one") && dio_action_is_down(app, "two"))
    assert_near(dio_action_vector(app, "two").y, 1, 1e-6);

    unplug(first);
    RUN_UNTIL(!dio_pad_name(app, 1) && !dio_action_is_down(app, "one"))
    assert_true(dio_action_is_down(app, "two"));
    unplug(second);
    RUN_UNTIL(!dio_pad_name(app, 2) && !dio_action_is_down(app, "two"))

    second = plug_in(2, "Second");
    RUN_UNTIL(dio_pad_name(app, 1) || dio_pad_name(app, 2))
    assert_null(dio_pad_name(app, 1));
    first = plug_in(3, "Spare");
    RUN_UNTIL(dio_pad_name(app, 1))
    assert_string_equal(dio_pad_name(app, 1), "Spare");
    assert_string_equal(dio_pad_name(app, 2), "Second");
    unplug(first);
    unplug(second);
}

WORLD_TEST(a_touch_is_one_click_although_sdl_also_makes_a_mouse_of_it) {
    app = open_window(world);
    SDL_Event echo = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                 .which = SDL_TOUCH_MOUSEID,
                                 .button = SDL_BUTTON_RIGHT,
                                 .state = SDL_PRESSED}};
    must_bind(app, "echo", "Mouse Right");
    must_bind(app, "press", "Mouse Left");
    SDL_PushEvent(&echo);
    push_finger(SDL_FINGERDOWN, 900, 0.5f, 0.5f);
    push_finger(SDL_FINGERDOWN, 17, 0.125f, 0.75f);
    DioVec2 second = {0, 0};
    RUN_UNTIL(dio_finger_is_down(app, 2, &second))
    assert_true(second.x == 8 && second.y == 48 && dio_pointer_position(app).x == 32);
    assert_true(dio_action_is_down(app, "press") && !dio_action_is_down(app, "echo"));
    push_finger(SDL_FINGERUP, 900, 0.5f, 0.5f);
    RUN_UNTIL(has_seen("S:leave1") && toy.jumps > 0)
    run_steps(app, 5);
    assert_int_equal(toy.jumps, 1);
    assert_true(dio_finger_is_down(app, 2, NULL) && !dio_action_is_down(app, "press"));
}

WORLD_TEST(tools_get_text_drops_the_wheel_and_cursors) {
    app = open_window(world);
    place_and_focus(app);
    xdotool("key q space");
    RUN_UNTIL(toy.jumps == 1)
    assert_false(has_seen(",q,"));
    dio_input_set_typing(app, true);
    xdotool("type Q");
    RUN_UNTIL(has_seen(",Q,"))

    SDL_Event drop = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("/a/fox.glb")}};
    SDL_PushEvent(&drop);
    RUN_UNTIL(has_seen("/a/fox.glb"))
    must_bind(app, "zoom", "Wheel Up");
    xdotool("mousemove 5 5 click 4");
    RUN_UNTIL(dio_action_is_pressed(app, "zoom"))

    for (int cursor = DIO_CURSOR_LOCKED; cursor >= DIO_CURSOR_ARROW; cursor--) {
        assert_true(dio_cursor_set(app, (DioCursor)cursor, NULL));
        assert_int_equal(SDL_GetRelativeMouseMode(), cursor == DIO_CURSOR_LOCKED);
        assert_int_equal(SDL_ShowCursor(SDL_QUERY), cursor != DIO_CURSOR_HIDDEN);
        bool has_shape = cursor > DIO_CURSOR_ARROW && cursor < DIO_CURSOR_HIDDEN;
        assert_int_equal(SDL_GetCursor() != SDL_GetDefaultCursor(), has_shape);
    }
}

static void keep_key(DioApp *app, const DioInputEvent *event, void *last) {
    (void)app;
    if (event->key != DIO_KEY_NONE) *(DioInputEvent *)last = *event;
}

WORLD_TEST(a_key_has_its_place_and_the_character_of_the_layout) {
    app = open_window(world);
    place_and_focus(app);
    DioInputEvent last = {0};
    dio_app_on_input(app, keep_key, &last);
    xdotool("keydown shift keydown z");
    RUN_UNTIL(last.key == DIO_KEY_Z)
    xdotool("keyup z keyup shift");
    assert_int_equal(last.character, 'z');
    RUN_UNTIL(last.key == DIO_KEY_LEFT_SHIFT && last.type == DIO_INPUT_KEY_UP)
    assert_int_equal(last.character, 0);

    // As a French layout and a Russian one send them; the keypad's Enter; and one with no
    // character.
    const struct {
        SDL_Keysym sent;
        int32_t character;
    } keys[] = {{{.scancode = SDL_SCANCODE_Q, .sym = SDLK_a}, 'a'},
                {{.scancode = SDL_SCANCODE_A, .sym = 0x444}, 0x444},
                {{.scancode = SDL_SCANCODE_KP_ENTER, .sym = SDLK_KP_ENTER}, '\r'},
                {{.scancode = SDL_SCANCODE_F1, .sym = SDLK_F1}, 0}};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        SDL_Event event = {
            .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym = keys[i].sent}};
        assert_int_equal(SDL_PushEvent(&event), 1);
        RUN_UNTIL((int)last.key == (int)keys[i].sent.scancode)
        assert_int_equal(last.character, keys[i].character);
    }
    dio_app_on_input(app, NULL, NULL);
}

WORLD_TEST(the_pointer_keeps_to_a_virtual_resolution_through_a_resize_and_full_screen) {
    app = open_window(world);
    assert_true(dio_screen_set_resolution(app, 100, 50, DIO_SCALING_INTEGER, NULL));
    place_and_focus(app);
    xdotool(WINDOW "windowsize 340 200");
    RUN_UNTIL(dio_screen_area(app).width == 300)
    xdotool("mousemove 50 85"); // the screen starts at (20, 25)
    RUN_UNTIL(dio_pointer_position(app).x == 10 && dio_pointer_position(app).y == 20)

    assert_true(dio_screen_set_fullscreen(app, true, NULL));
    assert_true(dio_screen_is_fullscreen(app));
    RUN_UNTIL(dio_screen_area(app).width == 800)
    xdotool("mousemove 400 140"); // and now at (0, 100)
    RUN_UNTIL(dio_pointer_position(app).x == 50 && dio_pointer_position(app).y == 5)
    assert_true(dio_screen_set_fullscreen(app, false, NULL));
    assert_false(dio_screen_is_fullscreen(app)); // only a window manager would restore the size
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(g10_a_recorded_window_run_replays_headless_with_the_same_result),
        world_test(gamepads_keep_their_players_when_plugged_in_again),
        world_test(a_touch_is_one_click_although_sdl_also_makes_a_mouse_of_it),
        world_test(tools_get_text_drops_the_wheel_and_cursors),
        world_test(a_key_has_its_place_and_the_character_of_the_layout),
        world_test(the_pointer_keeps_to_a_virtual_resolution_through_a_resize_and_full_screen),
    };
    // A real pad on this machine must not take a player's place.
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0d10/0x0001,0x0d10/0x0002,0x0d10/0x0003",
           1);
    return cmocka_run_group_tests(tests, desktop_start, desktop_stop);
}
