// A level drawn in Tiled. The arrow keys scroll, a click on a coin takes it, and a right click
// puts down a crate or takes it away.
#include <diorama/diorama.h>

#include <stdio.h>
#include <string.h>

static void take_coin(DioApp *app, const DioRegionEvent *event, void *user) {
    if (event->type != DIO_REGION_CLICK) return;
    printf("%d coins\n", ++*(int *)user);
    dio_node_destroy(app, event->node);
}

static void make_coin(DioApp *app, const DioMapObject *coin, void *coins) {
    dio_region_create(app, coin->node, take_coin, coins, NULL, NULL);
}

static void build(DioApp *app, DioNode ground, float seconds, void *user) {
    (void)seconds;
    (void)user;
    DioVec2 point;
    if (!dio_action_is_pressed(app, "build") ||
        !dio_screen_to_world_2d(app, dio_pointer_position(app), &point)) {
        return;
    }
    DioCell cell = dio_map_cell_from_point(app, ground, point);
    DioTile tile = dio_map_tile(app, ground, cell);
    if (tile.id == 0) {
        dio_map_set_tile(app, ground, cell, dio_map_find_tile(app, ground, "meadow", 7), NULL);
    } else if (strcmp(dio_map_tile_class(app, ground, tile), "crate") == 0) {
        dio_map_set_tile(app, ground, cell, (DioTile){0}, NULL);
    }
}

static void scroll(DioApp *app, DioNode camera, float seconds, void *user) {
    (void)user;
    DioVec2 at = dio_node_position_2d(app, camera), move = dio_action_vector(app, "scroll");
    at.x += 200 * move.x * seconds;
    at.y -= 200 * move.y * seconds;
    dio_node_set_position_2d(app, camera, at);
}

int main(void) {
    DioApp *app = dio_app_create("Meadow", NULL, NULL);
    if (!app) return 1;
    dio_screen_set_resolution(app, 426, 240, DIO_SCALING_INTEGER, NULL);
    dio_action_bind(app, "scroll", "WASD, Arrows, Pad Left Stick", NULL);
    dio_action_bind(app, "build", "Mouse Right", NULL);

    int coins = 0;
    dio_factory_set(app, "coin", make_coin, &coins, NULL, NULL);
    DioNode level = dio_level_load(app, "art/meadow/meadow.tmx", NULL, NULL);
    dio_node_on_update(app, dio_node_find(app, level, "ground"), build, NULL, NULL);

    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    dio_node_set_position(app, camera,
                          dio_node_world_position(app, dio_node_find(app, level, "player")));
    dio_node_on_update(app, camera, scroll, NULL, NULL);

    if (level.id) dio_app_run(app);
    dio_app_destroy(app);
    return level.id ? 0 : 1;
}
