// A walk over the island: its meshes are solid, the hero is a capsule, and the chase camera stays
// out of walls. Steer with the arrow keys and jump with Space. Given a file's name, it walks a
// while by itself with no window, and saves a picture.
#include <diorama/diorama.h>

#include <math.h>
#include <string.h>

#define SPEED 2.5f
#define GRAVITY 16.0f

typedef struct Game {
    DioNode hero, camera;
    DioMove3d move;
    float heading;
    bool walks_alone;
} Game;

static void start(DioApp *app, Game *game) {
    DioHit3d ground;
    dio_node_set_position(app, game->hero, (DioVec3){0, 30, 0});
    dio_query_ray_3d(app, (DioVec3){0.7f, 20, 2.25f}, (DioVec3){0.7f, -20, 2.25f}, NULL, &ground);
    dio_node_set_position(app, game->hero, ground.point);
    game->move = (DioMove3d){0};
    game->heading = 3.79f; // towards the stairs
    dio_node_set_rotation(app, game->hero,
                          dio_quat_from_axis_angle((DioVec3){0, 1, 0}, game->heading));
    dio_node_snap(app, game->hero);
    DioChaseOptions chase = dio_chase_options();
    chase.look.y = 0.8f;
    dio_camera_chase(app, game->camera, game->hero, &chase, NULL);
}

static void walk(DioApp *app, DioNode hero, float seconds, void *user) {
    Game *game = user;
    DioVec2 stick = game->walks_alone ? (DioVec2){0, 1} : dio_action_vector(app, "walk");
    game->heading -= 2.5f * stick.x * seconds;
    dio_node_set_rotation(app, hero, dio_quat_from_axis_angle((DioVec3){0, 1, 0}, game->heading));
    DioVec3 velocity = {SPEED * stick.y * sinf(game->heading),
                        game->move.velocity.y - GRAVITY * seconds,
                        SPEED * stick.y * cosf(game->heading)};
    if (game->move.on_floor && dio_action_is_pressed(app, "jump")) velocity.y = 6;
    dio_body_move_3d(app, hero, velocity, seconds, NULL, &game->move, NULL);
}

static void fall_in(DioApp *app, const DioContact3d *contact, void *user) {
    if (contact->began) start(app, user);
}

static DioNode add_hero(DioApp *app) {
    DioNode hero = dio_node_create(app, "Hero", NULL);
    DioVec3 middle = {0, 0.5f, 0};
    DioNode body =
        dio_mesh_spawn_capsule(app, middle, 0.25f, 1, dio_color_from_hex(0xE8653C), NULL);
    DioNode visor =
        dio_mesh_spawn_box(app, (DioVec3){0, 0.72f, 0.16f}, (DioVec3){0.32f, 0.12f, 0.2f},
                           dio_color_from_hex(0x24304A), NULL);
    dio_node_set_parent(app, body, hero, NULL);
    dio_node_set_parent(app, visor, hero, NULL);
    dio_body_attach_capsule_3d(app, hero, middle, 0.25f, 1, NULL, NULL);
    return hero;
}

// A level of one's own would mark its solid meshes in Blender, and use DIO_SOLID_MARKED.
static void make_solid(DioApp *app, DioNode root) {
    static const char *const solids[] = {"Ground", "Cliffs", "Stairs", "Cottage", "Chest",
                                         "Rock",   "Pine",   "Oak",    "Cherry",  "LanternPost"};
    for (size_t i = 0; i < sizeof solids / sizeof *solids; i++) {
        if (strncmp(dio_node_name(app, root), solids[i], strlen(solids[i])) != 0) continue;
        dio_body_attach_meshes_3d(app, root, DIO_SOLID_ALL, NULL, NULL);
        return;
    }
    for (DioNode at = dio_node_first_child(app, root); at.id; at = dio_node_next_sibling(app, at))
        make_solid(app, at);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 1;
    DioApp *app = dio_app_create("Walk", &options, NULL);
    if (!app) return 1;
    dio_action_bind(app, "walk", "WASD, Arrows, Pad Left Stick", NULL);
    dio_action_bind(app, "jump", "Space, Pad A", NULL);
    make_solid(app, dio_model_load(app, "art/island.glb", NULL, NULL));

    Game game = {add_hero(app), dio_camera_create(app, NULL, NULL), .walks_alone = argc > 1};
    dio_camera_set_sky(app, game.camera, NULL, NULL);
    dio_node_on_update(app, game.hero, walk, &game, NULL);
    start(app, &game);

    DioNode depths = dio_node_create(app, "Depths", NULL);
    DioBodyOptions sensor = dio_body_options();
    sensor.type = DIO_BODY_SENSOR;
    dio_body_attach_box_3d(app, depths, (DioBounds){{-99, -30, -99}, {99, -10, 99}}, &sensor, NULL);
    dio_body_on_contact_3d(app, depths, fall_in, &game, NULL);

    bool fine = true;
    if (game.walks_alone) {
        for (int i = 0; i < 60; i++) dio_app_step(app, 1.0f / 60);
        fine = game.move.on_floor && dio_app_screenshot(app, argv[1], NULL);
    } else {
        dio_app_run(app);
    }
    dio_app_destroy(app);
    return fine ? 0 : 1;
}
