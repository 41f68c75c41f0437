#include "island_beacon.h"

#include "sounds.h"

static DioNode add_effect(DioApp *app, DioNode parent, const char *file, bool play) {
    DioEffectOptions options = dio_effect_options();
    options.play = play;
    DioNode effect = dio_effect_load(app, file, &options, NULL);
    dio_node_set_parent(app, effect, parent, NULL);
    return effect;
}

Beacon beacon_create(DioApp *app, DioNode level) {
    DioNode bowl = dio_node_find(app, level, "Beacon");
    return (Beacon){add_effect(app, bowl, "island/roost.diofx", true),
                    add_effect(app, bowl, "island/beacon.diofx", false)};
}

void beacon_add_birds(DioApp *app, const Beacon *beacon, int32_t count) {
    dio_effect_burst(app, beacon->birds, NULL, count, NULL);
}

static void add_firelight(DioApp *app, DioNode fire) {
    DioLightOptions glow = dio_light_options();
    glow.color = dio_color_from_hex(0xFFA850);
    glow.intensity = 3;
    glow.range = 20;
    DioNode light = dio_light_create(app, DIO_LIGHT_POINT, &glow, NULL);
    dio_node_set_parent(app, light, fire, NULL);
    dio_node_set_position(app, light, (DioVec3){0, 1, 3});
}

void beacon_light(DioApp *app, const Beacon *beacon, DioNode camera, DioNode hero) {
    play_sound(app, "beacon", 1);
    dio_effect_play(app, beacon->fire);
    add_firelight(app, beacon->fire);
    beacon_add_birds(app, beacon, 160);

    DioNode spot = dio_node_find(app, dio_level_current(app), "Finale");
    dio_node_set_position(app, hero, dio_node_world_position(app, spot));
    dio_node_set_rotation(app, hero, dio_node_rotation(app, spot));
    dio_node_snap(app, hero);

    // The camera starts close to the hero, and draws back to take in the tower.
    DioOrbitOptions orbit = dio_orbit_options();
    orbit.center.y = 1.2f;
    orbit.yaw = 0.5f;
    orbit.pitch = 0.05f;
    orbit.distance = 4;
    orbit.damping = orbit.center_damping = 0.9f;
    orbit.controls = orbit.avoid_walls = false;
    dio_camera_orbit(app, camera, hero, &orbit, NULL);
    dio_orbit_set_goal(app, camera,
                       (DioOrbit){{0, 4.6f, 0}, .yaw = 0.1f, .pitch = 0.02f, .distance = 15}, NULL);
    dio_camera_flash(app, camera, dio_color_from_hex(0xFFE8B0), 0.7f, NULL);
}
