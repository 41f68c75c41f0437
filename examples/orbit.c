// A 3D field of sprites, seen by an orbiting camera or a chasing one. Drag and use the wheel to
// look around, drive with the arrow keys, and press Tab to change the camera.
#include <diorama/diorama.h>

#include <math.h>

typedef struct Game {
    DioNode hero, camera;
    float heading;
    bool is_chasing;
} Game;

static void choose_camera(DioApp *app, Game *game) {
    DioOrbitOptions orbit = dio_orbit_options();
    orbit.center.y = 1;
    orbit.min_pitch = 0.05f;
    orbit.min_distance = 2;
    orbit.max_distance = 40;
    orbit.damping = 14;
    orbit.controls = true;
    if (game->is_chasing) {
        dio_camera_chase(app, game->camera, game->hero, NULL, NULL);
    } else {
        dio_camera_orbit(app, game->camera, game->hero, &orbit, NULL);
    }
}

static void drive(DioApp *app, DioNode hero, float seconds, void *user) {
    Game *game = user;
    DioVec2 stick = dio_action_vector(app, "drive");
    DioVec3 at = dio_node_position(app, hero);
    game->heading -= 2.5f * stick.x * seconds;
    at.x += 5 * stick.y * seconds * sinf(game->heading);
    at.z += 5 * stick.y * seconds * cosf(game->heading);
    dio_node_set_position(app, hero, at);
    dio_node_set_rotation(app, hero, dio_quat_from_axis_angle((DioVec3){0, 1, 0}, game->heading));
    if (dio_action_is_pressed(app, "camera")) {
        game->is_chasing = !game->is_chasing;
        choose_camera(app, game);
    }
}

static DioVec3 on_spiral(int index, float spacing, float height) {
    float angle = 2.4f * (float)index, radius = spacing * sqrtf((float)index);
    return (DioVec3){radius * sinf(angle), height, radius * cosf(angle)};
}

static void add_sprites(DioApp *app) {
    DioSpriteOptions tree = dio_sprite_options();
    tree.billboard = DIO_BILLBOARD_UPRIGHT;
    tree.pixels_per_meter = 20;
    tree.anchor_y = 1;
    for (int i = 12; i < 200; i++) {
        DioNode sprite = dio_sprite_load(app, "art/meadow/tree.png", &tree, NULL);
        dio_node_set_position(app, sprite, on_spiral(i, 2.6f, 0));
    }
    DioSpriteOptions coin = dio_sprite_options();
    coin.billboard = DIO_BILLBOARD_CAMERA;
    coin.pixels_per_meter = 20;
    coin.frame_width = coin.frame_height = 16;
    for (int i = 2; i < 24; i++) {
        DioNode sprite = dio_sprite_load(app, "art/meadow/tiles.png", &coin, NULL);
        dio_node_set_position(app, sprite, on_spiral(i, 1.5f, 0.7f));
        dio_sprite_add_clip(app, sprite, "spin", (int32_t[]){12, 13, 14, 15}, 4, 0.15f, NULL);
        dio_clip_play(app, sprite, "spin", NULL, NULL);
    }
}

static DioNode add_hero(DioApp *app) {
    DioNode hero = dio_node_create(app, "Hero", NULL);
    DioNode body = dio_mesh_spawn_capsule(app, (DioVec3){0, 0.8f, 0}, 0.4f, 1.6f,
                                          dio_color_from_hex(0xE8653C), NULL);
    DioNode visor = dio_mesh_spawn_box(app, (DioVec3){0, 1.2f, 0.3f}, (DioVec3){0.5f, 0.18f, 0.3f},
                                       dio_color_from_hex(0x24304A), NULL);
    dio_node_set_parent(app, body, hero, NULL);
    dio_node_set_parent(app, visor, hero, NULL);
    return hero;
}

int main(void) {
    DioApp *app = dio_app_create("Orbit", NULL, NULL);
    if (!app) return 1;
    dio_action_bind(app, "drive", "WASD, Arrows, Pad Left Stick", NULL);
    dio_action_bind(app, "camera", "Tab, Pad Y", NULL);

    dio_mesh_spawn_plane(app, (DioVec3){0, 0, 0}, (DioVec2){80, 80}, dio_color_from_hex(0x7DB356),
                         NULL);
    dio_mesh_spawn_box(app, (DioVec3){-3, 0.6f, -2}, (DioVec3){2, 1.2f, 1},
                       dio_color_from_hex(0xB9B2A4), NULL);
    add_sprites(app);

    Game game = {.hero = add_hero(app), .camera = dio_camera_create(app, NULL, NULL)};
    dio_node_set_position(app, game.camera, (DioVec3){4, 4.5f, 7});
    DioFogOptions fog = dio_fog_options();
    fog.mode = DIO_FOG_LINEAR;
    fog.near_distance = 12;
    fog.far_distance = 42;
    dio_camera_set_fog(app, game.camera, &fog, NULL);
    dio_camera_set_sky(app, game.camera, NULL, NULL);
    choose_camera(app, &game);
    dio_node_on_update(app, game.hero, drive, &game, NULL);
    dio_app_run(app);
    dio_app_destroy(app);
}
