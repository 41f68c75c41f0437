// Has the bot play Ember with the keyboard, and records that.
//
//     ember_recorder RECORDING SAVE_FOLDER
#include "bot.h"

#include <stdio.h>

// Another compiler or processor rounds in its own way, and the birds then fly a little differently.
enum { SPARE_BIRDS = 9, SPARE_HEARTS = 2 };

static int fail(Bot *bot, const char *reason) {
    fprintf(stderr, "ember_recorder: %s, so the recording is not fit to keep\n", reason);
    dio_app_destroy(bot->app);
    return 1;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    Ember game;
    Bot bot = bot_start(&game, KEYBOARD, 2 * SCREEN_WIDTH, argv[2]);
    if (!dio_replay_record(bot.app, argv[1], NULL)) return fail(&bot, "it cannot record");
    bot_wait(&bot, 60);
    bot_tap(&bot, CHOOSE);
    bot_wait(&bot, 50);
    if (!bot_escape(&bot)) return fail(&bot, "the bot did not get out of the dungeon");
    if (game.hearts <= SPARE_HEARTS) return fail(&bot, "the bot was hurt too often");

    // Its catches are kept from the game, so that it plays on past the point at which a replay
    // wins.
    int32_t birds = 0;
    for (Chase chase = {0}; birds < BIRDS_TO_WIN + SPARE_BIRDS; game.birds = 0) {
        if (game.daylight < 10) return fail(&bot, "the bot caught too few birds");
        bot_chase_birds(&bot, &chase);
        birds += game.birds;
    }
    printf("%d birds, %d hearts and %.0f s of daylight, in %d steps\n", birds, game.hearts,
           game.daylight, bot.steps);
    bot_steer(&bot, (DioVec2){0});
    bot_wait(&bot, 5 * 60); // for the finale and the win screen
    bool is_written = dio_replay_stop(bot.app, NULL);
    dio_app_destroy(bot.app);
    return is_written ? 0 : 1;
}
