// A cellar drawn in Tiled and a garden made in Blender, with a door each way. The doors and the
// options of the level behind them are in the files. The arrow keys walk. Given a path, it walks up
// into the garden, writes a PNG and opens no window.
#include <diorama/diorama.h>

typedef struct Game {
    DioMove3d move; // the hero's last
    bool walks_by_itself;
} Game;

static DioVec2 stick_of(DioApp *app, const Game *game) {
    return game->walks_by_itself ? (DioVec2){0, 1} : dio_action_vector(app, "walk");
}

static void walk_2d(DioApp *app, DioNode hero, float seconds, void *game) {
    DioVec2 stick = stick_of(app, game);
    DioMoveOptions2d options = dio_move_options_2d();
    options.top_down = true;
    dio_body_move_2d(app, hero, (DioVec2){70 * stick.x, -70 * stick.y}, seconds, &options, NULL,
                     NULL);
}

static void walk_3d(DioApp *app, DioNode hero, float seconds, void *user) {
    Game *game = user;
    DioVec2 stick = dio_action_vector(app, "walk");
    DioVec3 velocity = {4 * stick.x, game->move.velocity.y - 10 * seconds, -4 * stick.y};
    dio_body_move_3d(app, hero, velocity, seconds, NULL, &game->move, NULL);
}

static void add_hero_2d(DioApp *app, const DioMapObject *start, Game *game) {
    DioSpriteOptions look = dio_sprite_options();
    look.frame_width = 16;
    look.frame_height = 32;
    look.anchor_y = 1;
    DioNode hero = dio_sprite_load(app, "art/dungeon/figures.png", &look, NULL);
    dio_node_set_parent(app, hero, start->layer, NULL);
    dio_node_set_position_2d(app, hero, dio_node_position_2d(app, start->node));
    dio_body_attach_circle_2d(app, hero, (DioVec2){0, -4}, 6, NULL, NULL);
    dio_node_on_update(app, hero, walk_2d, game, NULL);
    dio_camera_set_zoom(app, dio_app_camera(app), 4, NULL);
    dio_camera_follow(app, dio_app_camera(app), hero, NULL, NULL);
}

static void add_hero_3d(DioApp *app, DioNode level, DioVec3 at, Game *game) {
    at.y += 0.7f;
    DioNode hero = dio_mesh_spawn_capsule(app, at, 0.3f, 1.4f, dio_color_from_hex(0x3C78D8), NULL);
    dio_node_set_parent(app, hero, level, NULL);
    dio_body_attach_capsule_3d(app, hero, (DioVec3){0}, 0.3f, 1.4f, NULL, NULL);
    dio_node_on_update(app, hero, walk_3d, game, NULL);
    game->move = (DioMove3d){0};

    DioOrbitOptions view = dio_orbit_options();
    view.yaw = 0;
    view.pitch = 0.5f;
    view.distance = 11;
    view.controls = false;
    dio_camera_set_options(app, dio_app_camera(app), NULL,
                           NULL); // clip planes for walking, not framing
    dio_camera_orbit(app, dio_app_camera(app), hero, &view, NULL);
}

static void cast_sun_shadows(DioApp *app, DioNode level) {
    DioNode sun = dio_node_find(app, level, "Sun");
    DioLightOptions options = dio_light_options();
    dio_light_get_options(app, sun, &options, NULL);
    options.cast_shadows = true;
    dio_light_set_options(app, sun, &options, NULL);
}

// The hero is part of each level, and so goes with it.
static void arrive(DioApp *app, const DioEvent *event, void *game) {
    DioNode start = dio_level_spawn_point(app);
    if (dio_map_object(app, start)) {
        add_hero_2d(app, dio_map_object(app, start), game);
    } else {
        add_hero_3d(app, event->level, dio_node_world_position(app, start), game);
        cast_sun_shadows(app, event->level);
    }
}

static void take_gem(DioApp *app, const DioContact3d *contact, void *user) {
    (void)user;
    dio_node_destroy(app, contact->node);
}

static void make_gem(DioApp *app, const DioMapObject *gem, void *user) {
    DioBodyOptions options = dio_body_options();
    options.type = DIO_BODY_SENSOR;
    dio_body_attach_sphere_3d(app, gem->node, (DioVec3){0}, 0.3f, &options, NULL);
    dio_body_on_contact_3d(app, gem->node, take_gem, user, NULL);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 1;
    options.width = 896;
    options.height = 576;
    DioApp *app = dio_app_create("Levels", &options, NULL);
    if (!app) return 1;
    dio_action_bind(app, "walk", "WASD, Arrows, Pad Left Stick", NULL);

    Game game = {.walks_by_itself = options.headless};
    dio_factory_set(app, "gem", make_gem, NULL, NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, arrive, &game, NULL, NULL);
    DioLevelOptions first = dio_level_options();
    first.spawn = "start";
    bool worked = dio_level_load(app, "art/gate/cellar.tmx", &first, NULL).id != 0;

    if (worked && options.headless) {
        for (int step = 0; step < 180; step++) dio_app_step(app, 1 / 60.0f);
        worked = game.move.on_floor && dio_app_screenshot(app, argv[1], NULL);
    } else if (worked) {
        dio_app_run(app);
    }
    dio_app_destroy(app);
    return worked ? 0 : 1;
}
