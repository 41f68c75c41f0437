#include "island.h"

#include "birds.h"
#include "hero.h"
#include "hud.h"
#include "island_beacon.h"
#include "island_sunset.h"
#include "sounds.h"

#include <math.h>

#define FINALE_SECONDS 2.5f
enum { POINTS_FOR_A_BIRD = 20 };

typedef struct Island {
    Ember *game;
    DioNode camera;
    Hero hero;
    Birds birds;
    Sunset sunset;
    Beacon beacon;
    float evening; // from 0 to 1, at sundown
} Island;

static Island island;

static DioNode add_camera(DioApp *app, DioNode level, DioNode hero) {
    DioCameraOptions lens = dio_camera_options();
    lens.field_of_view = 0.9f;
    if (dio_app_is_software_rendered(app)) {
        lens.max_rows = 432;
        lens.samples = 1;
    }
    DioNode camera = dio_camera_create(app, &lens, NULL);
    dio_node_set_parent(app, camera, level, NULL);
    dio_camera_use(app, camera, NULL);

    DioOrbitOptions orbit = dio_orbit_options();
    orbit.center.y = 1.9f;
    orbit.yaw = 0;
    orbit.pitch = 0.45f;
    orbit.min_pitch = 0.1f;
    orbit.max_pitch = 0.9f;
    orbit.distance = 18;
    orbit.min_distance = 5;
    orbit.max_distance = 18;
    orbit.damping = 4;
    orbit.center_damping = 7;
    orbit.controls = true;
    orbit.wall_mask = ISLAND_GROUND; // and not the props, which turn see-through
    dio_camera_orbit(app, camera, hero, &orbit, NULL);

    // It swoops down from there as the level is revealed.
    dio_orbit_set_goal(app, camera, (DioOrbit){orbit.center, .pitch = 0.25f, .distance = 8.5f},
                       NULL);
    return camera;
}

// A swing that takes several birds is worth more for each.
static void catch_birds(DioApp *app) {
    DioVec3 middle = hero_middle(app, &island.hero);
    int32_t caught = birds_catch(app, &island.birds, middle, HERO_REACH);
    if (caught == 0) return;
    int32_t before = island.hero.caught_in_swing, now = before + caught;
    island.hero.caught_in_swing = now;
    island.game->birds += caught;
    hud_award(app, island.game, POINTS_FOR_A_BIRD * (now * now - before * before), middle);
    beacon_add_birds(app, &island.beacon, caught);
    play_sound(app, "catch", 1 + 0.5f * (float)island.game->birds / BIRDS_TO_WIN);
    dio_camera_shake(app, island.camera, 0.06f + 0.03f * (float)caught, 0.25f, NULL);
    if (before == 0) dio_app_freeze(app, 0.07f);
}

static void announce_win(DioApp *app, DioTween tween, void *user) {
    (void)tween, (void)user;
    dio_event_emit(app, EVENT_WON, NULL, NULL);
}

// Dusk comes early, to show the fire at its best.
static void win(DioApp *app) {
    hero_finish(app, &island.hero, "Cheer");
    beacon_light(app, &island.beacon, island.camera, island.hero.node);
    DioTweenOptions dusk = dio_tween_options();
    dusk.easing = DIO_EASE_SINUSOIDAL_IN_OUT;
    dusk.on_done = announce_win;
    dio_tween_float(app, &island.evening, fmaxf(island.evening, 0.8f), FINALE_SECONDS, &dusk, NULL);
}

static void lose(DioApp *app) {
    hero_finish(app, &island.hero, "Droop");
    dio_event_emit(app, EVENT_LOST, NULL, NULL);
}

static void update(DioApp *app, DioNode level, float seconds, void *user) {
    (void)level;
    Ember *game = user;
    sunset_show(app, &island.sunset, island.evening);
    if (island.hero.is_finished) return;
    game->daylight = fmaxf(game->daylight - seconds, 0);
    island.evening = 1 - game->daylight / SECONDS_OF_DAYLIGHT;
    if (hero_is_swinging(&island.hero)) catch_birds(app);
    if (game->birds >= BIRDS_TO_WIN) {
        win(app);
    } else if (game->daylight == 0) {
        lose(app);
    }
}

void island_enter(DioApp *app, Ember *game) {
    DioNode level = dio_level_current(app);
    island = (Island){.game = game};
    hero_create(app, &island.hero, level, dio_level_spawn_point(app));
    island.camera = add_camera(app, level, island.hero.node);
    island.sunset = sunset_create(app, level, island.camera);
    island.birds = birds_create(app, level, island.hero.node, island.hero.lantern);
    island.beacon = beacon_create(app, level);
    dio_node_on_update(app, level, update, game, NULL);
    hud_say(app, "Swing at the ember-birds. Light the beacon before sunset!");
}
