// A robot gathers gems. With `--screenshot FILE.png` it walks by itself for a moment, with no
// window, and saves a picture.
#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

#define TITLE "@TITLE@"
#define SPEED 4.0f         // metres a second
#define MEADOW_RADIUS 5.0f // metres
#define GEM_COUNT 5

typedef struct Game {
    DioNode robot, label;
    DioRandom random;
    int score;
} Game;

static const DioVec3 up = {0, 1, 0};

static void walk(DioApp *app, DioNode robot, float seconds, void *user) {
    (void)user;
    if (dio_action_is_pressed(app, "quit")) dio_app_quit(app);
    DioVec2 stick = dio_action_vector(app, "move");
    if (stick.x == 0 && stick.y == 0) {
        dio_clip_stop(app, robot);
        return;
    }
    dio_clip_switch(app, robot, "Walk", NULL, NULL);

    DioVec3 way = {stick.x, 0, -stick.y}; // the camera looks along -Z
    DioVec3 at = dio_vec3_add(dio_node_position(app, robot), dio_vec3_scale(way, SPEED * seconds));
    if (dio_vec3_length(at) > MEADOW_RADIUS)
        at = dio_vec3_scale(dio_vec3_normalize(at), MEADOW_RADIUS);
    dio_node_set_position(app, robot, at);
    dio_node_turn_towards(app, robot, way, 15, seconds);
}

static void show_score(DioApp *app, const Game *game) {
    char text[32];
    snprintf(text, sizeof text, "Gems: %d", game->score);
    dio_text_set_string(app, game->label, text, NULL);
}

static void place_gem(DioApp *app, Game *game, DioNode gem) {
    float angle = dio_random_float(&game->random, 0, 2 * DIO_PI);
    float distance = dio_random_float(&game->random, 2, MEADOW_RADIUS);
    dio_node_set_position(app, gem, (DioVec3){distance * sinf(angle), 0, distance * cosf(angle)});
    dio_node_snap(app, gem); // or it would be drawn on its way there
}

static void update_gem(DioApp *app, DioNode gem, float seconds, void *user) {
    Game *game = user;
    dio_node_rotate(app, gem, up, 2 * seconds);
    DioVec3 at = dio_node_position(app, gem), robot = dio_node_position(app, game->robot);
    if (dio_vec3_distance(at, robot) > 0.7f) return;

    game->score++;
    show_score(app, game);
    dio_sound_play(app, "chime.wav", NULL, NULL);
    place_gem(app, game, gem);
}

static void add_camera_and_lights(DioApp *app) {
    DioNode camera = dio_camera_create(app, NULL, NULL);
    dio_node_set_position(app, camera, (DioVec3){0, 6, 13});
    dio_node_look_at(app, camera, (DioVec3){0, -0.4f, 0.5f});
    DioSkyOptions sky = dio_sky_options();
    sky.horizon = dio_color_from_hex(0xCDEBFA);
    sky.bottom = dio_color_from_hex(0x3F86D6);
    dio_camera_set_sky(app, camera, &sky, NULL);

    DioLightOptions light = dio_light_options();
    light.intensity = 0.45f;
    dio_light_create(app, DIO_LIGHT_AMBIENT, &light, NULL);
    light.intensity = 0.9f;
    light.cast_shadows = true;
    light.shadow_distance = 30;
    DioNode sun = dio_light_create(app, DIO_LIGHT_DIRECTIONAL, &light, NULL);
    dio_node_look_at(app, sun, (DioVec3){2, -4, -1.5f});
    dio_app_set_cast_ground_shadow(app, false); // the sun's shadows take the place of blobs
}

static void add_label(DioApp *app, Game *game) {
    DioTextOptions style = dio_text_options();
    style.size = 40;
    style.outline_width = 3;
    style.outline_color = dio_color_from_hex(0x1E2A44);
    game->label = dio_text_create(app, "", &style, NULL);
    dio_node_set_floating(app, game->label, DIO_ANCHOR_TOP_LEFT);
    dio_node_set_position_2d(app, game->label, (DioVec2){28, 20});
    show_score(app, game);
}

// A call that fails says why on standard error, since it is given no DioError to fill.
static bool start(DioApp *app, Game *game) {
    if (!dio_app_open_assets(app, "assets", NULL)) return false;
    dio_action_bind(app, "move", "WASD, Arrows, Pad Left Stick, Pad Arrows", NULL);
    dio_action_bind(app, "quit", "Escape, Pad Back", NULL);
    add_camera_and_lights(app);
    add_label(app, game);

    DioNode meadow = dio_model_load(app, "meadow.obj", NULL, NULL);
    game->robot = dio_model_load(app, "robot.glb", NULL, NULL);
    if (!meadow.id || !game->robot.id) return false;
    dio_node_on_update(app, game->robot, walk, game, NULL);

    for (int i = 0; i < GEM_COUNT; i++) {
        DioNode gem = dio_model_load(app, "gem.obj", NULL, NULL);
        if (!gem.id) return false;
        place_gem(app, game, gem);
        dio_node_on_update(app, gem, update_gem, game, NULL);
    }
    return true;
}

static bool take_screenshot(DioApp *app, const char *path) {
    dio_input_send(app, &(DioInputEvent){.type = DIO_INPUT_KEY_DOWN, .key = DIO_KEY_DOWN}, NULL);
    for (int i = 0; i < 50; i++) dio_app_step(app, 1.0f / 60);
    return dio_app_screenshot(app, path, NULL);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc == 3 && strcmp(argv[1], "--screenshot") == 0;
    if (argc > 1 && !options.headless) {
        fprintf(stderr, "Usage: %s [--screenshot FILE.png]\n", argv[0]);
        return 2;
    }
    DioApp *app = dio_app_create(TITLE, &options, NULL);
    if (!app) return 1;

    Game game = {.random = dio_random_seed(18, 0)};
    bool fine = start(app, &game);
    if (fine && options.headless) {
        fine = take_screenshot(app, argv[2]);
    } else if (fine) {
        dio_app_run(app);
    }
    dio_app_destroy(app);
    return fine ? 0 : 1;
}
