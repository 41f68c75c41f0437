// Virtual resolutions and high DPI, and the pointer in them.
#include "blocks.h"

#include "support/world.h"

#include <string.h>

static void resize(DioApp *app, int32_t width, int32_t height, float ratio) {
    send_input(
        app, (DioInputEvent){
                 .type = DIO_INPUT_RESIZE, .width = width, .height = height, .pixel_ratio = ratio});
}

static void point_at(DioApp *app, float x, float y) {
    send_input(app,
               (DioInputEvent){.type = DIO_INPUT_POINTER_MOVE, .x = x, .y = y, .dx = 6, .dy = 6});
}

PICTURE_TEST(each_scaling_places_the_screen_its_floating_nodes_and_the_pointer) {
    const struct {
        DioScaling scaling;
        int width, height;
        int x, y, across, down;
    } cases[] = {{DIO_SCALING_FIT, 70, 80, 0, 22, 70, 35},
                 {DIO_SCALING_FIT, 100, 25, 25, 0, 50, 25},
                 {DIO_SCALING_INTEGER, 70, 80, 5, 25, 60, 30},
                 {DIO_SCALING_INTEGER, 10, 10, 0, 2, 10, 5},
                 {DIO_SCALING_STRETCH, 70, 80, 0, 0, 70, 80}};
    dio_app_set_background(app, (DioColor){0, 0, 1, 1});
    block(app, RED, -50, -50, 54, 54);
    dio_node_set_floating(app, block(app, GREEN, -4, -2, 50, 50), DIO_ANCHOR_BOTTOM_RIGHT);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        int x = cases[i].x, y = cases[i].y, across = cases[i].across, down = cases[i].down;
        assert_true(dio_screen_set_resolution(app, 20, 10, cases[i].scaling, NULL));
        resize(app, cases[i].width, cases[i].height, 2);
        assert_vec2_near(dio_screen_size(app), 20, 10);
        assert_vec2_near(dio_screen_area(app), x, y);
        picture_draw(picture);
        assert_only(picture, x, y, across / 5, down * 2 / 5, RED);
        assert_only(picture, x + across * 4 / 5, y + down * 4 / 5, across / 5, down / 5, GREEN);
        assert_int_equal(picture_count(picture, BLACK),
                         cases[i].width * cases[i].height - across * down);
        point_at(app, (float)x + (float)across * 0.25f, (float)y + (float)down * 0.9f);
        assert_vec2_near(dio_pointer_position(app), 5, 9);
        assert_vec2_near(dio_pointer_motion(app), 6.0f * 20 / across, 6.0f * 10 / down);
    }
}

PICTURE_TEST(on_a_high_dpi_display_a_unit_is_a_point) {
    block(app, RED, 4, 4, 8, 8);
    resize(app, 128, 96, 2);
    assert_vec2_near(dio_screen_size(app), 64, 48);
    picture_draw(picture);
    assert_only(picture, 8, 8, 16, 16, RED);
    send_input(app, (DioInputEvent){.type = DIO_INPUT_TOUCH_DOWN, .finger = 1, .x = 9, .y = 20});
    DioVec2 finger;
    assert_true(dio_finger_is_down(app, 1, &finger));
    assert_vec2_near(finger, 4.5f, 10);
    resize(app, 128, 96, 1); // the window went to another display
    picture_draw(picture);
    assert_only(picture, 4, 4, 8, 8, RED);
}

PICTURE_TEST(a_pixelated_screen_has_nothing_finer_than_its_own_pixels) {
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        DioAppOptions options = picture_options();
        options.screen_width = 16;
        options.screen_height = 8;
        options.pixelated = pixelated;
        app = picture_reopen(picture, &options);
        block_of(app, quarters(app), 2.25f, 1, 2, 2);
        picture_draw(picture);
        assert_only(picture, pixelated ? 8 : 9, 20, 4, 4, RED);
        assert_only(picture, pixelated ? 12 : 13, 24, 4, 4, WHITE);
        dio_screen_set_pixelated(app, !pixelated);
        picture_draw(picture);
        assert_only(picture, pixelated ? 9 : 8, 20, 4, 4, RED);
    }
}

PICTURE_TEST(a_3d_view_takes_the_screens_shape) {
    DioCameraOptions lens = dio_camera_options();
    lens.projection = DIO_PROJECTION_ORTHOGRAPHIC;
    lens.height = 8;
    dio_node_set_position(app, dio_camera_create(app, &lens, NULL), (DioVec3){-2, -2, 5});
    dio_model_spawn(app, load_file(dio_app_assets(app), square_file(2, UNLIT)), NULL, NULL);
    assert_true(dio_screen_set_resolution(app, 200, 100, DIO_SCALING_FIT, NULL));
    picture_draw(picture);
    assert_only(picture, 32, 16, 16, 16, WHITE);
    assert_true(dio_screen_set_resolution(app, 200, 100, DIO_SCALING_STRETCH, NULL));
    picture_draw(picture);
    assert_only(picture, 32, 0, 16, 32, WHITE);
    DioVec2 corner;
    assert_true(dio_screen_from_world(app, (DioVec3){2, 2, 0}, &corner));
    assert_vec2_near(corner, 150, 0);
}

typedef struct Clicks {
    char names[64];
    DioVec3 point;
} Clicks;

static void note_press(DioApp *app, const DioRegionEvent *event, void *user) {
    Clicks *clicks = user;
    size_t length = strlen(clicks->names);
    if (event->type != DIO_REGION_DOWN || length + 1 >= sizeof clicks->names) return;
    clicks->names[length] = dio_node_name(app, event->node)[0];
    clicks->point = event->point;
}

static DioNode listen_to(DioApp *app, DioNode node, const char *name, Clicks *clicks,
                         const DioRegionOptions *options) {
    dio_node_set_name(app, node, name, NULL);
    assert_true(dio_region_create(app, node, note_press, clicks, options, NULL).id != 0);
    return node;
}

static const char *click(DioApp *app, Clicks *clicks, float x, float y) {
    *clicks = (Clicks){0};
    send_input(app, (DioInputEvent){
                        .type = DIO_INPUT_POINTER_DOWN, .button = DIO_BUTTON_LEFT, .x = x, .y = y});
    send_input(app, (DioInputEvent){
                        .type = DIO_INPUT_POINTER_UP, .button = DIO_BUTTON_LEFT, .x = x, .y = y});
    return clicks->names;
}

// Whatever colour a pixel shows, a click there must reach the node of that colour.
PICTURE_TEST(regions_take_the_pointer_exactly_where_their_nodes_are_drawn) {
    Clicks clicks;
    dio_screen_set_resolution(app, 40, 30, DIO_SCALING_FIT, NULL);
    dio_node_set_floating(app,
                          listen_to(app, block(app, BLUE, -15, -10, 20, 20), "b", &clicks, NULL),
                          DIO_ANCHOR_BOTTOM_RIGHT);
    DioNode red = listen_to(app, block(app, RED, 100, 100, 9, 7), "r", &clicks, NULL);
    DioNode green = listen_to(app, block(app, GREEN, 46, 48, 30, 9), "g", &clicks, NULL);
    dio_node_set_z_order(app, red, 1);
    dio_node_set_angle(app, red, 0.4f);
    dio_node_set_parallax(app, green, (DioVec2){0.5f, 0.5f});
    DioNode camera = dio_app_camera(app);
    dio_node_set_position_2d(app, camera, (DioVec2){104, 104});
    dio_node_set_angle(app, camera, -0.3f);
    dio_camera_set_zoom(app, camera, 1.7f, NULL);
    picture_draw(picture);
    int agreed[4] = {0}, tried = 0;
    for (int i = 0; i < 64 * 64; i += 3, tried++) {
        int x = i % 64, y = i / 64;
        const uint8_t *pixel = picture_pixel(picture, x, y);
        int shown = pixel[0] ? 1 : pixel[1] ? 2 : pixel[2] ? 3 : 0;
        agreed[shown] += click(app, &clicks, (float)x + 0.5f, (float)y + 0.5f)[0] == "\0rgb"[shown];
    }
    assert_true(agreed[1] > 50 && agreed[2] > 50 && agreed[3] > 50);
    assert_in_range(agreed[0] + agreed[1] + agreed[2] + agreed[3], tried - 3, tried); // edges
}

PICTURE_TEST(a_floating_region_comes_before_meshes_and_may_pass_the_pointer_on) {
    Clicks clicks;
    DioRegionOptions circle = dio_region_options();
    circle.shape = DIO_REGION_SPHERE;
    circle.radius = 4;
    circle.pass_through = true;
    dio_node_set_floating(app,
                          listen_to(app, dio_node_create(app, NULL, NULL), "c", &clicks, &circle),
                          DIO_ANCHOR_CENTER);
    DioNode button = listen_to(app, block(app, RED, 33, 0, 31, 64), "b", &clicks, NULL);
    dio_node_set_floating(app, button, DIO_ANCHOR_TOP_LEFT);
    dio_node_set_z_order(app, button, -1);
    listen_to(
        app,
        dio_model_spawn(app, load_file(dio_app_assets(app), square_file(2, UNLIT)), NULL, NULL),
        "m", &clicks, NULL);
    assert_string_equal(click(app, &clicks, 30, 32), "cm");
    assert_string_equal(click(app, &clicks, 29, 29), "m");
    assert_string_equal(click(app, &clicks, 34, 32), "cb");
    assert_vec3_near(clicks.point, 34, 32, 0, 1e-4);
    dio_node_set_visible(app, button, false);
    assert_string_equal(click(app, &clicks, 34, 32), "cm");
}

PICTURE_TEST(half_a_resolution_is_refused) {
    DioError error;
    assert_false(dio_screen_set_resolution(app, 320, 0, DIO_SCALING_FIT, &error));
    assert_contains(error.message, "320 by 0");
    assert_false(dio_screen_set_resolution(app, 320, 200, (DioScaling)9, &error));
    DioAppOptions options = picture_options();
    options.screen_height = 200;
    assert_null(dio_app_create("test", &options, &error));
    assert_contains(error.message, "0 by 200");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(each_scaling_places_the_screen_its_floating_nodes_and_the_pointer),
        picture_test(on_a_high_dpi_display_a_unit_is_a_point),
        picture_test(a_pixelated_screen_has_nothing_finer_than_its_own_pixels),
        picture_test(a_3d_view_takes_the_screens_shape),
        picture_test(regions_take_the_pointer_exactly_where_their_nodes_are_drawn),
        picture_test(a_floating_region_comes_before_meshes_and_may_pass_the_pointer_on),
        picture_test(half_a_resolution_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
