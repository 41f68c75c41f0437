// Runs and jumps through a level drawn in Tiled. Down drops through a plank, the coins are sensors,
// and a raft crosses the pond.
#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>

static const float gravity = 900, jump_speed = 330, run_speed = 110; // pixels and seconds

typedef struct Game {
    DioNode score;
    DioMove2d move; // the hero's last
    int coins;
} Game;

static void control_hero(DioApp *app, DioNode hero, float seconds, void *user) {
    Game *game = user;
    DioVec2 stick = dio_action_vector(app, "move");
    DioVec2 velocity = {run_speed * stick.x, game->move.velocity.y + gravity * seconds};
    if (game->move.on_floor && dio_action_is_pressed(app, "jump")) velocity.y = -jump_speed;
    if (dio_action_is_released(app, "jump") && velocity.y < 0) velocity.y /= 2;

    DioMoveOptions2d options = dio_move_options_2d();
    options.drop_through = stick.y < -0.5f;
    dio_body_move_2d(app, hero, velocity, seconds, &options, &game->move, NULL);
}

static void make_hero(DioApp *app, const DioMapObject *hero, void *game) {
    dio_body_attach_capsule_2d(app, hero->node, (DioRect){3, -14, 10, 14}, NULL, NULL);
    dio_node_on_update(app, hero->node, control_hero, game, NULL);
}

static void take_coin(DioApp *app, const DioContact2d *contact, void *user) {
    Game *game = user;
    char text[32];
    snprintf(text, sizeof text, "Coins: %d", ++game->coins);
    dio_text_set_string(app, game->score, text, NULL);
    dio_node_destroy(app, contact->node);
}

static void make_coin(DioApp *app, const DioMapObject *coin, void *game) {
    DioBodyOptions options = dio_body_options();
    options.type = DIO_BODY_SENSOR;
    dio_body_attach_2d(app, coin->node, &options, NULL);
    dio_body_on_contact_2d(app, coin->node, take_coin, game, NULL);
}

static void row_raft(DioApp *app, DioNode raft, float seconds, void *user) {
    (void)seconds;
    (void)user;
    dio_node_set_position_2d(app, raft, (DioVec2){480 + 48 * (float)sin(dio_app_time(app)), 224});
}

static void add_raft(DioApp *app) {
    DioShapeOptions wood = dio_shape_options();
    dio_options_set(&wood, "color", "#8a5a32", NULL);
    DioNode raft = dio_shape_create_rect(app, (DioRect){0, 0, 32, 5}, &wood, NULL);
    DioBodyOptions options = dio_body_options();
    options.type = DIO_BODY_STATIC;
    options.one_way = true;
    dio_body_attach_2d(app, raft, &options, NULL);
    dio_node_set_z_order(app, raft, 1);
    dio_node_on_update(app, raft, row_raft, NULL, NULL);
}

int main(void) {
    DioApp *app = dio_app_create("Platformer", NULL, NULL);
    if (!app) return 1;
    dio_screen_set_resolution(app, 426, 240, DIO_SCALING_INTEGER, NULL);
    dio_action_bind(app, "move", "WASD, Arrows, Pad Left Stick", NULL);
    dio_action_bind(app, "jump", "Space, Pad A", NULL);

    Game game = {.score = dio_text_create(app, "Coins: 0", NULL, NULL)};
    dio_node_set_floating(app, game.score, DIO_ANCHOR_TOP_LEFT);
    dio_node_set_position_2d(app, game.score, (DioVec2){6, 4});
    add_raft(app); // first, so that it moves before the hero that it carries
    dio_factory_set(app, "player", make_hero, &game, NULL, NULL);
    dio_factory_set(app, "coin", make_coin, &game, NULL, NULL);
    DioNode level = dio_level_load(app, "art/meadow/meadow.tmx", NULL, NULL);

    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    dio_camera_follow(app, camera, dio_node_find(app, level, "player"), NULL, NULL);

    if (level.id) dio_app_run(app);
    dio_app_destroy(app);
    return level.id ? 0 : 1;
}
