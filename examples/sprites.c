// A robot walks with the arrow keys and cheers with Space, among spinning coins. All the art
// is drawn here; dio_sprite_load would take it from an image or an atlas instead.
//
//     sprites FILE    saves a picture of it with no window
#include <diorama/diorama.h>

#include <math.h>

// Six frames of 8x9: two each of standing, walking and cheering.
static const char robot_art[] = "   y               y       y    #  y  #    y    "
                                " #####     y     #####   #####  ####### ####### "
                                " ##o#o   #####   ##o#o   ##o#o  ###o#o# ###o#o# "
                                " #####   ##o#o   #####   #####   #####  ####### "
                                "  rrr    #####    rrr     rrr     rrr     rrr   "
                                " #rrr#   #rrr#   #rrr#    r#r     rrr     rrr   "
                                " #rrr#   #rrr#  # rrr #   r#r     rrr    #   #  "
                                "  # #     # #    #   #     #      # #           "
                                "  # #     # #    #   #     ##     # #           ";
// Four frames of 5x5.
static const char coin_art[] = " yyy   y    y    y  "
                               "yy#yy y#y   y   yyy "
                               "yy#yy y#y   y   y#y "
                               "yyyyy yyy   y   y#y "
                               " yyy   y    y    y  ";
static const char panel_art[] = " ### "
                                "#ooo#"
                                "#ooo#"
                                "#ooo#"
                                " ### ";

static DioAsset paint(DioApp *app, const char *art, int width, int height) {
    static const uint8_t inks[128][4] = {['#'] = {200, 210, 224, 255},
                                         ['o'] = {30, 60, 110, 255},
                                         ['r'] = {230, 80, 70, 255},
                                         ['y'] = {250, 200, 60, 255}};
    DioAsset image = dio_image_create(dio_app_assets(app), width, height, NULL, NULL);
    for (int i = 0; i < width * height; i++) {
        dio_image_write(dio_app_assets(app), image, i % width, i / width, 1, 1, inks[(int)art[i]],
                        NULL);
    }
    return image;
}

static DioNode place(DioApp *app, DioAsset image, const DioSpriteOptions *options, DioVec2 at) {
    DioNode sprite = dio_sprite_spawn(app, image, options, NULL);
    dio_node_set_position_2d(app, sprite, at);
    dio_node_set_scale_2d(app, sprite, (DioVec2){8, 8});
    return sprite;
}

static void end_cheer(DioApp *app, DioNode robot, void *is_cheering) {
    (void)app, (void)robot;
    *(bool *)is_cheering = false;
}

static void drive(DioApp *app, DioNode robot, float seconds, void *user) {
    bool *is_cheering = user;
    if (dio_action_is_pressed(app, "cheer")) {
        DioClipOptions once = dio_clip_options();
        once.next = "stand";
        once.on_done = end_cheer;
        once.user = is_cheering;
        *is_cheering = dio_clip_play(app, robot, "cheer", &once, NULL);
    }
    if (*is_cheering) return;
    DioVec2 move = dio_action_vector(app, "move"), at = dio_node_position_2d(app, robot);
    dio_node_set_position_2d(
        app, robot, (DioVec2){at.x + 240 * move.x * seconds, at.y - 240 * move.y * seconds});
    dio_clip_switch(app, robot, move.x != 0 || move.y != 0 ? "walk" : "stand", NULL, NULL);
    if (move.x != 0) dio_sprite_set_flip(app, robot, move.x < 0, false);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = argc > 1;
    DioApp *app = dio_app_create("Sprites", &options, NULL);
    if (!app) return 1;
    dio_action_bind(app, "move", "WASD, Arrows, Pad Left Stick", NULL);
    dio_action_bind(app, "cheer", "Space", NULL);
    dio_node_set_sort_by_y(app, dio_app_world(app), true);

    DioSpriteOptions panel = dio_sprite_options();
    panel.border_left = panel.border_top = panel.border_right = panel.border_bottom = 2;
    panel.width = 140;
    panel.height = 74;
    DioNode floor = place(app, paint(app, panel_art, 5, 5), &panel, (DioVec2){640, 360});
    dio_node_set_z_order(app, floor, -1);
    dio_node_set_tint(app, floor, (DioColor){0.6f, 1, 0.6f, 1});

    DioSpriteOptions grid = dio_sprite_options();
    grid.anchor_y = 1; // they stand on their positions, and so are sorted by their feet
    grid.frame_width = 5;
    DioAsset coins = paint(app, coin_art, 20, 5);
    for (int i = 0; i < 16; i++) {
        float angle = 6.2832f * (float)i / 16;
        DioVec2 at = {640 + 400 * cosf(angle), 380 + 200 * sinf(angle)};
        DioNode coin = place(app, coins, &grid, at);
        dio_sprite_add_clip(app, coin, "spin", (int32_t[]){0, 1, 2, 3}, 4, 0.12f, NULL);
        dio_clip_play(app, coin, "spin", NULL, NULL);
        dio_clip_seek(app, coin, 0.06f * (float)i);
    }

    grid.frame_width = 8;
    grid.anchor_x = 3.5f / 8;
    DioNode robot = place(app, paint(app, robot_art, 48, 9), &grid, (DioVec2){640, 400});
    dio_sprite_add_clip(app, robot, "stand", (int32_t[]){0, 1}, 2, 0.5f, NULL);
    dio_sprite_add_clip(app, robot, "walk", (int32_t[]){2, 3}, 2, 0.15f, NULL);
    dio_sprite_add_clip(app, robot, "cheer", (int32_t[]){4, 5, 4, 5}, 4, 0.15f, NULL);
    bool is_cheering = false;
    dio_node_on_update(app, robot, drive, &is_cheering, NULL);

    bool succeeded = argc == 1 || dio_app_screenshot(app, argv[1], NULL);
    if (argc == 1) dio_app_run(app);
    dio_app_destroy(app);
    return succeeded ? 0 : 1;
}
