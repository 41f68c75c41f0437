#include "game.h"

#include "screens.h"
#include "widgets.h"

DioAppOptions game_options(void) {
    DioAppOptions options = dio_app_options();
    options.width = 2 * SCREEN_WIDTH;
    options.height = 2 * SCREEN_HEIGHT;
    options.screen_width = SCREEN_WIDTH;
    options.screen_height = SCREEN_HEIGHT;
    options.background = NIGHT;
    options.cast_ground_shadow = false; // the island has real ones
    return options;
}

static void bind_controls(DioApp *app) {
    dio_action_bind(app, "move", "WASD, Arrows, Pad Left Stick, Pad Arrows", NULL);
    dio_action_bind(app, "swing", "J, X, Pad X, Pad B", NULL);
    dio_action_bind(app, "dash", "Space, K, Z, Pad A", NULL); // in the dungeon
    dio_action_bind(app, "jump", "Space, K, Z, Pad A", NULL); // on the island
    dio_action_bind(app, "orbit turn", "Q/E/F/R, Pad Right Stick", NULL);
    dio_action_bind(app, "pause", "Escape, P, Pad Start", NULL);
    dio_action_bind(app, "up", "W, Up, Pad Up, Pad Left Stick Up", NULL);
    dio_action_bind(app, "down", "S, Down, Pad Down, Pad Left Stick Down", NULL);
    dio_action_bind(app, "choose", "Enter, Space, Pad A", NULL);
}

static void watch_keys(DioApp *app, const DioInputEvent *event, void *user) {
    (void)user;
    if (event->type == DIO_INPUT_KEY_DOWN && event->key == DIO_KEY_F11 && !event->repeat)
        switch_full_screen(app);
}

bool game_start(DioApp *app, Ember *game) {
    bind_controls(app);
    dio_app_on_input(app, watch_keys, NULL);
    dio_save_register_int(app, BEST_SCORE, 0, NULL);

    DioStage title = {.enter = title_enter};
    DioStage play = {.enter = play_enter, .update = play_update, .user = game};
    DioStage pause = {.enter = pause_enter, .update = pause_update, .exit = pause_exit};
    DioStage ending = {.enter = ending_enter, .user = game};
    dio_stage_set(app, STAGE_TITLE, &title, NULL);
    dio_stage_set(app, STAGE_PLAY, &play, NULL);
    dio_stage_set(app, STAGE_PAUSE, &pause, NULL);
    dio_stage_set(app, STAGE_ENDING, &ending, NULL);

    DioTransitionOptions fade = dio_transition_options();
    fade.type = DIO_TRANSITION_FADE;
    fade.color = NIGHT;
    fade.duration = 0.3f;
    dio_stage_set_transition(app, &fade, NULL);
    return dio_stage_change(app, STAGE_TITLE, NULL, NULL, NULL);
}

const char *game_screen_name(const DioApp *app, const Ember *game) {
    switch (dio_stage_current(app)) {
    case STAGE_TITLE: return "title";
    case STAGE_PLAY: return game->place == PLACE_DUNGEON ? "dungeon" : "island";
    case STAGE_PAUSE: return "pause";
    case STAGE_ENDING: return game->outcome == OUTCOME_WON ? "win" : "lose";
    default: return "none";
    }
}
