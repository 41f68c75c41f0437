// Ember. For now: `ember [SECONDS PICTURE.png [RECORDING]]` starts on the island.
#include "hud.h"
#include "island.h"

#include <stdlib.h>

static void arrive(DioApp *app, const DioEvent *event, void *game) {
    (void)event;
    island_enter(app, game);
}

static void enter_play(DioApp *app, void *argument, void *user) {
    (void)argument;
    Ember *game = user;
    *game = (Ember){.place = PLACE_ISLAND, .hearts = MOST_HEARTS, .daylight = SECONDS_OF_DAYLIGHT};
    hud_create(app, game);
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, arrive, game, NULL, NULL);
    DioLevelOptions options = dio_level_options();
    options.spawn = "Arrival";
    options.solid = DIO_SOLID_MARKED;
    dio_level_load(app, "island/island.glb", &options, NULL);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 2;
    options.width = options.headless ? 640 : 1280;
    options.height = options.headless ? 360 : 720;
    options.screen_width = SCREEN_WIDTH;
    options.screen_height = SCREEN_HEIGHT;
    DioApp *app = dio_app_create("Ember", &options, NULL);
    if (!app) return 1;
    bool worked = dio_pack_mount(dio_app_assets(app), "ember.diopack", NULL, NULL);

    dio_action_bind(app, "move", "WASD, Arrows, Pad Left Stick, Pad Arrows", NULL);
    dio_action_bind(app, "swing", "Space, J, X, Pad A, Pad X", NULL);
    dio_action_bind(app, "dash", "Left Shift, Right Shift, K, Z, Pad B, Pad Right Bumper", NULL);

    Ember game = {0};
    dio_stage_set(app, STAGE_PLAY, &(DioStage){.enter = enter_play, .user = &game}, NULL);
    dio_stage_change(app, STAGE_PLAY, NULL, NULL, NULL);
    if (worked && options.headless) {
        if (argc > 3) dio_replay_play(app, argv[3], NULL);
        int steps = (int)(strtod(argv[1], NULL) * 60);
        for (int step = 0; step <= steps; step++) dio_app_step(app, 1 / 60.0f);
        worked = dio_app_screenshot(app, argv[2], NULL);
    } else if (worked) {
        dio_app_run(app);
    }
    dio_app_destroy(app);
    return worked ? 0 : 1;
}
