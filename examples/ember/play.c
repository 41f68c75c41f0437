// The play: one stage, with one HUD, in which the dungeon gives way to the island.
#include "screens.h"

#include "dungeon.h"
#include "hud.h"
#include "island.h"
#include "sounds.h"

// The dungeon's map has the trigger that loads the island.
static void arrive(DioApp *app, const DioEvent *event, void *user) {
    Ember *game = user;
    game->place = dio_map_asset(app, event->level).id ? PLACE_DUNGEON : PLACE_ISLAND;
    // Without a GPU, the dungeon's lights are too slow at the window's resolution.
    dio_screen_set_pixelated(app,
                             game->place == PLACE_DUNGEON && dio_app_is_software_rendered(app));
    if (game->place == PLACE_DUNGEON) {
        play_music(app, "dungeon");
        dungeon_enter(app, event->level);
    } else {
        play_music(app, "island");
        island_enter(app, game);
    }
}

static void show_ending(DioApp *app, DioTimer timer, void *user) {
    (void)timer, (void)user;
    dio_stage_push(app, STAGE_ENDING, NULL, NULL);
}

static void finish(DioApp *app, const DioEvent *event, void *user) {
    Ember *game = user;
    if (game->outcome != OUTCOME_OPEN) return;
    game->outcome = event->id == EVENT_WON ? OUTCOME_WON : OUTCOME_LOST;
    dio_music_stop(app, 1);
    dio_timer_after(app, 1, show_ending, NULL, NULL, NULL);
}

void play_enter(DioApp *app, void *argument, void *user) {
    (void)argument;
    Ember *game = user;
    *game = (Ember){.hearts = MOST_HEARTS, .daylight = SECONDS_OF_DAYLIGHT};
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, arrive, game, NULL, NULL);
    dio_event_subscribe(app, EVENT_WON, finish, game, NULL, NULL);
    dio_event_subscribe(app, EVENT_LOST, finish, game, NULL, NULL);
    hud_create(app, game);
    dungeon_load(app, game);
}

void play_update(DioApp *app, float seconds, void *user) {
    (void)seconds;
    const Ember *game = user;
    if (game->outcome == OUTCOME_OPEN && dio_action_is_pressed(app, "pause"))
        dio_stage_push(app, STAGE_PAUSE, NULL, NULL);
}
