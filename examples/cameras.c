// A virtual resolution, a camera that follows, a minimap, and a monitor that shows a third camera.
// The arrow keys move, Space shakes and F fills the display.
#include <diorama/diorama.h>

enum { LAYER_MONITOR = 1 };

static DioNode add_box(DioApp *app, DioRect rect, uint32_t rgb) {
    DioShapeOptions look = dio_shape_options();
    look.color = dio_color_from_hex(rgb);
    look.corner_radius = 3;
    return dio_shape_create_rect(app, rect, &look, NULL);
}

static void walk(DioApp *app, DioNode hero, float seconds, void *user) {
    (void)user;
    DioVec2 at = dio_node_position_2d(app, hero);
    at.x += 120 * seconds * (dio_action_value(app, "right") - dio_action_value(app, "left"));
    at.y += 120 * seconds * (dio_action_value(app, "down") - dio_action_value(app, "up"));
    dio_node_set_position_2d(app, hero, at);
    if (dio_action_is_pressed(app, "shake")) {
        dio_camera_shake(app, dio_app_camera(app), 6, 0.4f, NULL);
        dio_camera_flash(app, dio_app_camera(app), (DioColor){1, 1, 1, 0.6f}, 0.2f, NULL);
    }
    if (dio_action_is_pressed(app, "fill"))
        dio_screen_set_fullscreen(app, !dio_screen_is_fullscreen(app), NULL);
}

static void add_cameras(DioApp *app, DioNode hero, DioRect field) {
    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    DioFollowOptions follow = dio_follow_options();
    follow.dead_zone.x = follow.dead_zone.y = 40;
    follow.damping = 6;
    dio_camera_set_bounds(app, camera, &field, NULL);
    dio_camera_follow(app, camera, hero, &follow, NULL);

    DioCameraOptions small = dio_camera_options();
    small.background = dio_color_from_hex(0x10141C);
    small.cull_mask = ~(1U << LAYER_MONITOR);
    DioCameraOptions minimap = small;
    minimap.viewport_x = 0.75f;
    minimap.viewport_width = minimap.viewport_height = 0.25f;
    dio_camera_frame_node(app, dio_camera_create_2d(app, &minimap, NULL), dio_app_world(app),
                          (DioVec3){0}, NULL);

    small.image = dio_image_create(dio_app_assets(app), 64, 48, NULL, NULL);
    dio_camera_follow(app, dio_camera_create_2d(app, &small, NULL), hero, NULL, NULL);
    DioNode monitor = dio_sprite_spawn(app, small.image, NULL, NULL);
    dio_node_set_position_2d(app, monitor, (DioVec2){380, 230});
    dio_node_set_visibility_layer(app, monitor, LAYER_MONITOR);
}

int main(void) {
    DioAppOptions options = dio_app_options();
    options.screen_width = 320;
    options.screen_height = 180;
    DioApp *app = dio_app_create("Cameras", &options, NULL);
    if (!app) return 1;
    static const char *const keys[][2] = {{"left", "Left"}, {"right", "Right"}, {"up", "Up"},
                                          {"down", "Down"}, {"shake", "Space"}, {"fill", "F"}};
    for (int i = 0; i < 6; i++) dio_action_bind(app, keys[i][0], keys[i][1], NULL);

    DioRect field = {0, 0, 960, 540};
    dio_app_set_background(app, dio_color_from_hex(0x3E6B48));
    for (int i = 0; i < 120; i++) {
        add_box(app, (DioRect){(float)(i * 337 % 940), (float)(i * i * 41 % 520), 20, 20},
                0x27472F);
    }
    DioNode hero = add_box(app, (DioRect){-6, -6, 12, 12}, 0xF2B84B);
    dio_node_set_position_2d(app, hero, (DioVec2){480, 270});
    dio_node_on_update(app, hero, walk, NULL, NULL);
    add_cameras(app, hero, field);
    dio_app_run(app);
    dio_app_destroy(app);
}
