// Ember's screens and rules, played by the bot through input events alone.
#include "bot.h"

#include "game.h"
#include "support/check.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 180, FADE = 45 };

typedef struct Sitting {
    Scratch scratch;
    Ember game;
    Bot bot;
    int complaints;
} Sitting;

static void complain(DioLogLevel level, const char *message, void *user) {
    (void)level;
    if (strstr(message, "[audio-silent]")) return;
    print_error("%s\n", message);
    ((Sitting *)user)->complaints++;
}

static int set_up(void **state) { return (*state = calloc(1, sizeof(Sitting))) ? 0 : 1; }

static int tear_down(void **state) {
    Sitting *sitting = *state;
    dio_app_destroy(sitting->bot.app);
    scratch_remove(&sitting->scratch);
    int complaints = sitting->complaints;
    free(sitting);
    return complaints;
}

#define assert_screen(bot, name)                                                                   \
    assert_string_equal(game_screen_name((bot)->app, (bot)->game), name)

static Bot *open_title(void **state, Device device) {
    Sitting *sitting = *state;
    Bot *bot = &sitting->bot;
    *bot = bot_start(&sitting->game, device, WIDTH, scratch_path(&sitting->scratch, "saves"));
    dio_assets_on_log(dio_app_assets(bot->app), complain, sitting);
    bot_wait(bot, FADE);
    assert_screen(bot, "title");
    return bot;
}

static void choose(Bot *bot, int32_t index) {
    for (int32_t i = 0; i < index; i++) bot_tap(bot, DOWN);
    bot_tap(bot, CHOOSE);
    bot_wait(bot, FADE);
}

static Bot *open_dungeon(void **state, Device device) {
    Bot *bot = open_title(state, device);
    choose(bot, 0);
    assert_screen(bot, "dungeon");
    return bot;
}

static DioVec2 place_of(Bot *bot, const char *name) {
    DioNode node = dio_node_find(bot->app, dio_level_current(bot->app), name);
    assert_int_not_equal(node.id, 0);
    return dio_node_world_position_2d(bot->app, node);
}

static void wait_for_ending(Bot *bot, int32_t seconds) {
    for (int32_t i = 0; i < seconds && dio_stage_current(bot->app) != STAGE_ENDING; i++)
        bot_wait(bot, 60);
    bot_wait(bot, 80);
}

// Whether the picture has a menu's bar, which is 140 by 24 units with lettering on it.
static bool draws_a_menu(Bot *bot) {
    static uint8_t pixels[WIDTH * HEIGHT][4];
    assert_true(dio_app_read_pixels(bot->app, pixels[0], sizeof pixels, NULL));
    int count = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) count += memcmp(pixels[i], "\xB8\x48\x30", 3) == 0;
    return count > 300;
}

static void a_gamepad_plays_from_the_title_to_the_win_and_round_again(void **state) {
    Bot *bot = open_title(state, GAMEPAD);
    assert_true(draws_a_menu(bot));
    choose(bot, 0);
    DioNode goal = dio_node_find(bot->app, dio_app_world(bot->app), "Goal");
    assert_false(dio_node_is_visible(bot->app, goal));
    assert_true(bot_escape(bot));
    bot_wait(bot, 1);
    assert_true(dio_node_is_visible(bot->app, goal)); // the same HUD
    assert_true(bot->game->score >= 750);             // for the key and the gate

    bot_wait(bot, FADE);
    bot_tap(bot, PAUSE);
    float daylight = bot->game->daylight;
    bot_wait(bot, 30);
    assert_screen(bot, "pause");
    assert_true(bot->game->daylight == daylight);
    bot_tap(bot, PAUSE);

    for (Chase chase = {0}; bot->game->outcome == OUTCOME_OPEN;) bot_chase_birds(bot, &chase);
    bot_steer(bot, (DioVec2){0});
    wait_for_ending(bot, 2);
    assert_screen(bot, "win");
    assert_true(draws_a_menu(bot));
    int32_t best = bot->game->score;
    assert_int_equal(dio_save_get_int(bot->app, BEST_SCORE, NULL), best);

    choose(bot, 0);
    assert_screen(bot, "dungeon");
    assert_int_equal(bot->game->score, 0);
    assert_false(draws_a_menu(bot));
    assert_true(bot_escape(bot));
    for (int i = 0; i < 4 * SECONDS_OF_DAYLIGHT; i++) dio_app_step(bot->app, 0.25f);
    wait_for_ending(bot, 3);
    assert_screen(bot, "lose");
    assert_true(bot->game->hearts > 0 && bot->game->score < best);
    assert_int_equal(dio_save_get_int(bot->app, BEST_SCORE, NULL), best);
    choose(bot, 1);
    assert_screen(bot, "title");
}

static void check_the_pause_menu(Bot *bot) {
    DioVec2 start = place_of(bot, "Fox");
    bot_steer(bot, (DioVec2){1, 0});
    bot_wait(bot, 20);
    bot_tap(bot, PAUSE);
    DioVec2 held = place_of(bot, "Fox");
    assert_true(held.x > start.x + 20);
    bot_wait(bot, 30);
    assert_screen(bot, "pause");
    assert_true(draws_a_menu(bot));
    assert_true(dio_audio_volume(bot->app, DIO_VOLUME_MUSIC) < 1);
    assert_true(place_of(bot, "Fox").x == held.x);

    bot_steer(bot, (DioVec2){0});
    choose(bot, 0); // on a pad that is the button that dashes, which it must not do
    assert_screen(bot, "dungeon");
    assert_true(dio_audio_volume(bot->app, DIO_VOLUME_MUSIC) == 1);
    assert_near(place_of(bot, "Fox").x, held.x, 6);

    bot_tap(bot, PAUSE);
    choose(bot, 1);
    assert_screen(bot, "dungeon");
    assert_near(place_of(bot, "Fox").x, start.x, 0.01);

    bot_tap(bot, PAUSE);
    bot_tap(bot, UP); // round to the last
    choose(bot, 0);
    assert_screen(bot, "title");
    bot_tap(bot, UP);
    bot_tap(bot, CHOOSE);
    assert_false(dio_app_step(bot->app, 0));
}

static void the_keyboard_pauses_resumes_restarts_and_quits(void **state) {
    check_the_pause_menu(open_dungeon(state, KEYBOARD));
}

static void so_does_a_gamepad(void **state) { check_the_pause_menu(open_dungeon(state, GAMEPAD)); }

// At a place in screen units.
static void click(Bot *bot, float x, float y) {
    DioInputEvent event = {.x = x * WIDTH / SCREEN_WIDTH, .y = y * WIDTH / SCREEN_WIDTH};
    const DioInputType types[] = {DIO_INPUT_POINTER_MOVE, DIO_INPUT_POINTER_DOWN,
                                  DIO_INPUT_POINTER_UP};
    for (int32_t i = 0; i < COUNT(types); i++) {
        event.type = types[i];
        event.button = DIO_BUTTON_LEFT;
        assert_true(dio_input_send(bot->app, &event, NULL));
        bot_wait(bot, 1);
    }
    bot_wait(bot, FADE);
}

static void the_pointer_works_the_menus(void **state) {
    Bot *bot = open_title(state, KEYBOARD);
    click(bot, 100, 166);
    assert_screen(bot, "title");
    click(bot, 380, 166); // Play, beside its lettering
    assert_screen(bot, "dungeon");
    bot_tap(bot, PAUSE);
    bot_wait(bot, FADE);
    click(bot, 320, 209); // Give up
    assert_screen(bot, "title");
}

static void the_gate_holds_without_the_key(void **state) {
    Bot *bot = open_dungeon(state, KEYBOARD);
    assert_true(bot_walk_to(bot, "Gate", 14));
    bot_steer(bot, (DioVec2){0, -1});
    bot_wait(bot, 30);
    bot_tap(bot, JUMP);
    bot_wait(bot, 120);
    assert_screen(bot, "dungeon");
    assert_true(place_of(bot, "Fox").y > place_of(bot, "Gate").y);
}

static void the_pause_menu_may_open_during_the_fade_to_the_island(void **state) {
    Bot *bot = open_dungeon(state, KEYBOARD);
    assert_true(bot_walk_to(bot, "Key", 0) && bot_walk_to(bot, "Gate", 14));
    bot_steer(bot, (DioVec2){0, -1});
    for (int i = 0; i < 300 && !dio_level_is_changing(bot->app); i++) bot_wait(bot, 1);
    assert_true(dio_level_is_changing(bot->app));
    bot_steer(bot, (DioVec2){0});
    bot_tap(bot, PAUSE);
    bot_wait(bot, 120);
    assert_screen(bot, "pause");
    assert_true(bot->game->daylight == SECONDS_OF_DAYLIGHT);
    bot_tap(bot, PAUSE);
    bot_wait(bot, 120);
    assert_screen(bot, "island");
    assert_true(bot->game->daylight < SECONDS_OF_DAYLIGHT);
    DioVec2 start = place_of(bot, "Hero");
    bot_steer(bot, (DioVec2){1, 0});
    bot_wait(bot, 30);
    assert_true(place_of(bot, "Hero").x > start.x + 1);
}

static void a_fox_that_stands_and_takes_it_loses(void **state) {
    Bot *bot = open_dungeon(state, KEYBOARD);
    assert_true(bot_walk_to(bot, "Skeleton", 60));
    for (int i = 0; i < 600 && bot->game->hearts == MOST_HEARTS; i++) bot_wait(bot, 1);
    assert_int_equal(bot->game->hearts, MOST_HEARTS - 1);
    bot_wait(bot, 1);
    assert_true(dio_app_is_frozen(bot->app));
    wait_for_ending(bot, 30);
    assert_screen(bot, "lose");
    assert_int_equal(bot->game->hearts, 0);
    assert_true(draws_a_menu(bot));
}

int main(void) {
#define SITTING(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)
    const struct CMUnitTest tests[] = {
        SITTING(a_gamepad_plays_from_the_title_to_the_win_and_round_again),
        SITTING(the_keyboard_pauses_resumes_restarts_and_quits),
        SITTING(so_does_a_gamepad),
        SITTING(the_pointer_works_the_menus),
        SITTING(the_gate_holds_without_the_key),
        SITTING(the_pause_menu_may_open_during_the_fade_to_the_island),
        SITTING(a_fox_that_stands_and_takes_it_loses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
