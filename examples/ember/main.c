// Ember: take the key, pass the gate, and catch the ember-birds before the sun sets.
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: ember [--record FILE | --replay FILE] [--picture FILE.png [--seconds N]]\n"
    "With --picture it opens no window, and draws the game after the replay or the seconds.\n";

typedef struct Arguments {
    const char *record, *replay, *picture, *seconds;
} Arguments;

static bool read_arguments(int argc, char **argv, Arguments *arguments) {
    for (int i = 1; i < argc; i += 2) {
        const char **value = strcmp(argv[i], "--record") == 0    ? &arguments->record
                             : strcmp(argv[i], "--replay") == 0  ? &arguments->replay
                             : strcmp(argv[i], "--picture") == 0 ? &arguments->picture
                             : strcmp(argv[i], "--seconds") == 0 ? &arguments->seconds
                                                                 : NULL;
        if (!value || i + 1 == argc) return false;
        *value = argv[i + 1];
    }
    return true;
}

// Plays as fast as it can, and tells where it got to.
static bool take_picture(DioApp *app, const Ember *game, const Arguments *arguments) {
    if (arguments->replay && !arguments->seconds) {
        while (dio_replay_is_playing(app) && dio_app_step(app, 1 / 60.0f)) {}
    } else {
        double steps = 60 * (arguments->seconds ? strtod(arguments->seconds, NULL) : 2);
        for (int step = 0; step < steps && dio_app_step(app, 1 / 60.0f); step++) {}
    }
    printf("Screen: %s. Score: %d. Best: %d.\n", game_screen_name(app, game), game->score,
           (int)dio_save_get_int(app, BEST_SCORE, NULL));
    return dio_app_screenshot(app, arguments->picture, NULL);
}

int main(int argc, char **argv) {
    Arguments arguments = {0};
    if (!read_arguments(argc, argv, &arguments)) {
        fputs(usage, stderr);
        return 2;
    }
    DioAppOptions options = game_options();
    options.headless = arguments.picture != NULL;
    DioApp *app = dio_app_create("Ember", &options, NULL);
    if (!app) return 1;

    Ember game = {0};
    bool worked = dio_app_open_assets(app, "assets", NULL) && game_start(app, &game);
    if (worked && arguments.record) worked = dio_replay_record(app, arguments.record, NULL);
    if (worked && arguments.replay) worked = dio_replay_play(app, arguments.replay, NULL);
    if (worked && arguments.picture) {
        worked = take_picture(app, &game, &arguments);
    } else if (worked) {
        dio_app_run(app);
    }
    dio_app_destroy(app);
    return worked ? 0 : 1;
}
