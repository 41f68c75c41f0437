// The ready-made effects, side by side at dusk. Drag to look round. Given a path, it writes a PNG
// and opens no window.
#include <diorama/diorama.h>

static DioNode add_effect(DioApp *app, const char *path, DioVec3 position) {
    DioNode effect = dio_effect_load(app, path, NULL, NULL);
    dio_node_set_position(app, effect, position);
    dio_effect_restart(app, effect); // so that it is pre-warmed where it now stands
    return effect;
}

static void play_again(DioApp *app, DioNode effect, void *user) {
    (void)user;
    dio_effect_play(app, effect);
}

static bool add_effects(DioApp *app) {
    DioNode flowers = add_effect(app, "examples/effects/flower.diofx", (DioVec3){-0.6f, 0, 2.6f});
    dio_effect_on_done(app, flowers, play_again, NULL, NULL);
    return flowers.id &&
           add_effect(app, "examples/effects/fire.diofx", (DioVec3){-3, 0, 1.4f}).id &&
           add_effect(app, "examples/effects/sparks.diofx", (DioVec3){2, 0, 2.2f}).id &&
           add_effect(app, "examples/effects/beam.diofx", (DioVec3){-1, 1.2f, -1.5f}).id &&
           add_effect(app, "examples/effects/rain.diofx", (DioVec3){4.5f, 0, -3.5f}).id &&
           add_effect(app, "examples/effects/flock.diofx", (DioVec3){-5, 2, -14}).id;
}

static void add_scenery(DioApp *app) {
    DioNode ground = dio_mesh_spawn_plane(app, (DioVec3){0, -0.01f, 0}, (DioVec2){200, 200},
                                          dio_color_from_hex(0x181E28), NULL);
    dio_node_set_unlit(app, ground, true, NULL);
    DioNode camera = dio_camera_create(app, NULL, NULL);
    DioOrbitOptions orbit = dio_orbit_options();
    orbit.center.y = 1.3f;
    orbit.pitch = 0.13f;
    orbit.min_pitch = 0;
    orbit.distance = 7.5f;
    dio_camera_orbit(app, camera, (DioNode){0}, &orbit, NULL);
    DioSkyOptions sky = dio_sky_options();
    sky.top = dio_color_from_hex(0x101830);
    sky.horizon = sky.bottom = dio_color_from_hex(0x443C58);
    dio_camera_set_sky(app, camera, &sky, NULL);
    DioFogOptions fog = dio_fog_options();
    fog.near_distance = 16;
    fog.far_distance = 100;
    dio_camera_set_fog(app, camera, &fog, NULL);
    DioBloomOptions bloom = dio_bloom_options();
    bloom.intensity = 0.3f;
    dio_camera_set_bloom(app, camera, &bloom, NULL);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 1;
    options.cast_ground_shadow = false;
    DioApp *app = dio_app_create("Effects", &options, NULL);
    if (!app) return 1;
    add_scenery(app);
    bool done = add_effects(app);
    if (argc > 1) {
        for (int step = 0; step < 200; step++) dio_app_step(app, 1.0f / 60);
        done = done && dio_app_screenshot(app, argv[1], NULL);
    } else if (done) {
        dio_app_run(app);
    }
    dio_app_destroy(app);
    return done ? 0 : 1;
}
