// What the darkness covers, whose it is, and what the cameras make of lights.
#include "lamps.h"

#include <math.h>
#include <string.h>

static DioNode light_at(DioApp *app, double x, double y, float radius) {
    Lamp lamp = plain_lamp(x, y, radius);
    return place_lamp(app, &lamp);
}

static void dark_room(DioApp *app) {
    slab(app, WHITE, 0, 0, 64, 64);
    assert_true(dio_stage_set_darkness(app, PITCH_BLACK, NULL));
}

static int times_said(const Picture *picture, const char *words) {
    int count = 0;
    for (const char *at = strstr(picture->log, words); at; at = strstr(at + 1, words)) count++;
    return count;
}

PICTURE_TEST(a_light_counts_from_when_it_is_made_until_it_is_hidden_or_gone) {
    dark_room(app);
    DioNode light = light_at(app, 32, 32, 10), other = light_at(app, 10, 10, 5);
    assert_int_equal(picture_draw(picture)->lights, 2);
    assert_pixel(picture, 32, 32, WHITE);
    dio_node_set_visible(app, light, false);
    picture_draw(picture);
    assert_pixel(picture, 32, 32, BLACK);
    dio_node_destroy(app, light);
    DioLightOptions2d options = dio_light_options_2d();
    assert_true(dio_light_get_options_2d(app, other, &options, NULL));
    assert_near(options.radius_x, 5, 0);
    options.radius_x = 40;
    assert_true(dio_light_set_options_2d(app, other, &options, NULL));
    picture_draw(picture);
    assert_pixel(picture, 32, 32, WHITE);
    assert_pixel(picture, 60, 60, BLACK);
}

PICTURE_TEST(floating_nodes_and_fades_are_not_darkened) {
    dark_room(app);
    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    dio_node_set_floating(app, slab(app, GREEN, 0, 0, 8, 8), DIO_ANCHOR_TOP_LEFT);
    picture_draw(picture);
    assert_area(picture, 0, 0, 8, 8, GREEN);
    assert_int_equal(picture_count(picture, BLACK), 64 * 64 - 64);
    assert_true(dio_camera_fade(app, camera, (DioColor){1, 0, 0, 1}, 0, NULL));
    picture_draw(picture);
    assert_pixel(picture, 40, 40, RED);
}

PICTURE_TEST(what_is_self_lit_shines_through_and_keeps_its_place_in_the_order) {
    dark_room(app);
    dio_stage_set_darkness(app, (DioColor){0, 0, 1, 0.5f}, NULL);
    DioNode ember = slab(app, RED, 8, 8, 16, 16), cover = slab(app, GREEN, 16, 8, 16, 16);
    DioNode veil = slab(app, GREEN, 8, 20, 4, 4);
    dio_node_set_opacity(app, veil, 0.5f);
    assert_true(dio_node_set_self_lit(app, ember, true, NULL));
    light_at(app, 32, 8, 6);
    picture_draw(picture);
    assert_pixel(picture, 2, 2, 0x8080FF);
    assert_pixel(picture, 10, 10, RED);
    assert_pixel(picture, 20, 20, 0x008080);
    assert_pixel(picture, 30, 10, GREEN);
    assert_pixel(picture, 9, 21, 0x804040);
    dio_node_destroy(app, cover);
    assert_true(dio_node_set_self_lit(app, ember, false, NULL));
    picture_draw(picture);
    assert_pixel(picture, 20, 20, 0x800080);
}

PICTURE_TEST(without_lights_or_darkness_there_is_no_pass_for_them) {
    slab(app, WHITE, 0, 0, 64, 64);
    assert_int_equal(picture_draw(picture)->draw_calls, 1);
    DioNode light = dio_light_create_2d(app, NULL, NULL);
    assert_int_equal(picture_draw(picture)->draw_calls, 2);
    dio_node_set_position_2d(app, light, (DioVec2){170, 0});
    const DioStats *stats = picture_draw(picture);
    assert_int_equal(stats->draw_calls, 1);
    assert_int_equal(stats->lights, 0);
}

static DioNode half_camera(DioApp *app, float left, DioCameraOptions options) {
    options.viewport_x = left;
    options.viewport_width = 0.5f;
    options.order = left > 0;
    DioNode camera = dio_camera_create_2d(app, &options, NULL);
    dio_node_set_position_2d(app, camera, (DioVec2){32, 32});
    return camera;
}

PICTURE_TEST(l5_one_option_leaves_the_darkness_out_of_a_minimap) {
    dark_room(app);
    DioCameraOptions options = dio_camera_options();
    half_camera(app, 0, options);
    options.darkness = false;
    half_camera(app, 0.5f, options);
    picture_draw(picture);
    assert_area(picture, 0, 0, 32, 64, BLACK);
    assert_area(picture, 32, 0, 32, 64, WHITE);
}

PICTURE_TEST(a_light_outside_the_cull_mask_neither_glows_cuts_nor_shades) {
    DioNode floor = slab(app, WHITE, 0, 0, 64, 64);
    dio_sprite_set_normal_map(app, floor, plain_image(app, 1, 1, 0x8080FFFF), NULL);
    Lamp lamp = {32, 32, 0, dio_light_options_2d()};
    dio_node_set_visibility_layer(app, place_lamp(app, &lamp), 3);
    set_lighting(app, &(Lighting){.darkness = {0, 0, 0, 0.5f}, .base = {0.5f, 0.5f, 0.5f, 1}});
    DioCameraOptions options = dio_camera_options();
    half_camera(app, 0, options);
    options.cull_mask = ~(1U << 3);
    half_camera(app, 0.5f, options);
    picture_draw(picture);
    assert_pixel(picture, 16, 32, WHITE);
    assert_area(picture, 32, 0, 32, 64, 0x404040);
}

PICTURE_TEST(a_camera_lights_its_image_the_right_way_up) {
    dark_room(app);
    light_at(app, 16, 8, 6);
    DioCameraOptions options = dio_camera_options();
    options.image = plain_image(app, 64, 64, 0xFF);
    dio_node_set_position_2d(app, dio_camera_create_2d(app, &options, NULL), (DioVec2){32, 32});
    dio_node_set_floating(app, dio_sprite_spawn(app, options.image, NULL, NULL), DIO_ANCHOR_CENTER);
    picture_draw(picture);
    assert_pixel(picture, 16, 8, WHITE);
    assert_pixel(picture, 16, 56, BLACK);
}

static void enter_cave(DioApp *app, void *argument, void *user) {
    (void)argument;
    dio_stage_set_darkness(app, *(DioColor *)user, NULL);
}

PICTURE_TEST(the_darkness_belongs_to_its_stage) {
    DioColor dim = {0, 0, 0, 0.5f}, black = PITCH_BLACK;
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = enter_cave, .user = &dim}, NULL);
    dio_stage_set(app, DIO_STAGE_SETTINGS, &(DioStage){.enter = enter_cave, .user = &black}, NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &(DioStage){0}, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, 1.0f / 60);
    dio_stage_push(app, DIO_STAGE_SETTINGS, NULL, NULL);
    dio_app_step(app, 1.0f / 60);
    assert_near(dio_stage_darkness(app).a, 1, 0);
    dio_stage_pop(app, NULL);
    dio_app_step(app, 1.0f / 60);
    assert_near(dio_stage_darkness(app).a, 0.5, 0);
    dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
    dio_app_step(app, 1.0f / 60);
    assert_near(dio_stage_darkness(app).a, 0, 0);
}

PICTURE_TEST(flicker_dims_within_its_range_on_game_time) {
    Lamp lamp = {32.5, 32.5, 0, dio_light_options_2d()};
    lamp.options.intensity = 1;
    lamp.options.flicker = 0.5f;
    place_lamp(app, &lamp);
    int least = 255, most = 0, last = -1;
    for (int i = 0; i < 120; i++) {
        dio_app_step(app, 1.0f / 60);
        picture_draw(picture);
        int level = picture_pixel(picture, 32, 32)[0];
        // It changes 8 times a second, by at most half, and 1.5 times as fast in the middle.
        assert_true(last < 0 || fabs((double)level - last) <= 128 * 1.5 * 8 / 60 + 1);
        least = level < least ? level : least;
        most = level > most ? level : most;
        last = level;
    }
    assert_true(least >= 127 && most - least > 50);
    dio_app_pause(app);
    for (int i = 0; i < 10; i++) dio_app_step(app, 1.0f / 60);
    picture_draw(picture);
    assert_int_equal(picture_pixel(picture, 32, 32)[0], last);
}

PICTURE_TEST(l4_lights_without_darkness_get_one_hint) {
    light_at(app, 0, 0, 5);
    for (int i = 0; i < 3; i++) picture_draw(picture);
    assert_int_equal(times_said(picture, "no darkness for them to cut"), 1);
}

PICTURE_TEST(l4_lights_that_only_shade_over_a_base_light_get_none) {
    light_at(app, 0, 0, 5);
    dio_stage_set_base_light(app, dio_color_from_hex(0x808080), NULL);
    for (int i = 0; i < 3; i++) picture_draw(picture);
    assert_string_equal(picture->log, "");
}

PICTURE_TEST(l4_a_normal_map_in_the_dark_gets_one_hint) {
    DioNode floor = slab(app, WHITE, 0, 0, 64, 64);
    picture_draw(picture);
    assert_string_equal(picture->log, "");
    dio_sprite_set_normal_map(app, floor, plain_image(app, 1, 1, 0x8080FFFF), NULL);
    for (int i = 0; i < 3; i++) picture_draw(picture);
    assert_pixel(picture, 5, 5, BLACK);
    assert_int_equal(times_said(picture, "what has a normal map is black"), 1);
}

PICTURE_TEST(l6_under_a_3d_camera_a_light_is_not_drawn_and_gets_one_warning) {
    dio_camera_create(app, NULL, NULL);
    dio_light_create_2d(app, NULL, NULL);
    for (int i = 0; i < 3; i++) picture_draw(picture);
    assert_area(picture, 0, 0, 64, 64, BLACK);
    assert_int_equal(times_said(picture, "a 3D camera does not show 2D lights"), 1);
    assert_int_equal(times_said(picture, "no darkness"), 0);
}

PICTURE_TEST(l6_so_do_darkness_in_3d_and_a_3d_light_in_2d) {
    DioNode camera = dio_camera_create(app, NULL, NULL);
    dio_stage_set_darkness(app, PITCH_BLACK, NULL);
    dio_light_create(app, DIO_LIGHT_POINT, NULL, NULL);
    for (int i = 0; i < 2; i++) picture_draw(picture);
    assert_int_equal(times_said(picture, "does not show the stage's darkness"), 1);
    assert_int_equal(times_said(picture, "does not show 3D lights"), 0);
    dio_node_destroy(app, camera);
    picture_draw(picture);
    assert_int_equal(times_said(picture, "does not show 3D lights"), 0);
    slab(app, WHITE, 0, 0, 64, 64);
    for (int i = 0; i < 2; i++) picture_draw(picture);
    assert_int_equal(times_said(picture, "does not show 3D lights"), 1);
}

PICTURE_TEST(bad_arguments_are_explained) {
    DioError error;
    DioLightOptions2d options = dio_light_options_2d();
    options.softness = 2;
    assert_int_equal(dio_light_create_2d(app, &options, &error).id, 0);
    assert_contains(error.message, "softness");
    assert_false(dio_light_set_options_2d(app, slab(app, RED, 0, 0, 1, 1), NULL, &error));
    assert_contains(error.message, "a 2D light");
    assert_false(dio_stage_set_darkness(app, (DioColor){0, 0, 0, NAN}, &error));
    assert_contains(error.message, "dio_stage_set_darkness");
    assert_int_equal(dio_occluder_create(app, &(DioVec2){0}, 1, &error).id, 0);
    assert_contains(error.message, "takes 2 to");
    assert_false(dio_node_set_self_lit(app, dio_node_create(app, NULL, NULL), true, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_light_counts_from_when_it_is_made_until_it_is_hidden_or_gone),
        picture_test(floating_nodes_and_fades_are_not_darkened),
        picture_test(what_is_self_lit_shines_through_and_keeps_its_place_in_the_order),
        picture_test(without_lights_or_darkness_there_is_no_pass_for_them),
        picture_test(l5_one_option_leaves_the_darkness_out_of_a_minimap),
        picture_test(a_light_outside_the_cull_mask_neither_glows_cuts_nor_shades),
        picture_test(a_camera_lights_its_image_the_right_way_up),
        picture_test(the_darkness_belongs_to_its_stage),
        picture_test(flicker_dims_within_its_range_on_game_time),
        picture_test(l4_lights_without_darkness_get_one_hint),
        picture_test(l4_lights_that_only_shade_over_a_base_light_get_none),
        picture_test(l4_a_normal_map_in_the_dark_gets_one_hint),
        picture_test(l6_under_a_3d_camera_a_light_is_not_drawn_and_gets_one_warning),
        picture_test(l6_so_do_darkness_in_3d_and_a_3d_light_in_2d),
        picture_test(bad_arguments_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
