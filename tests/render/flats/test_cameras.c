// 2D cameras, and several cameras of either kind.
#include "blocks.h"

#include "support/world.h"

#include <math.h>

static DioNode camera_at_place(DioApp *app, const DioCameraOptions *options, float x, float y) {
    DioNode camera = dio_camera_create_2d(app, options, NULL);
    assert_true(camera.id != 0);
    dio_node_set_position_2d(app, camera, (DioVec2){x, y});
    return camera;
}

static DioCameraOptions viewport(float x, float y, float width, float height) {
    DioCameraOptions options = dio_camera_options();
    options.viewport_x = x;
    options.viewport_y = y;
    options.viewport_width = width;
    options.viewport_height = height;
    return options;
}

// An unlit white square, which a camera from `lens_3d` shows in the upper right quarter of its
// view.
static void spawn_square(DioApp *app) {
    DioModelOptions options = dio_model_options();
    options.space = DIO_SPACE_3D;
    DioNode model =
        dio_model_spawn(app, load_file(dio_app_assets(app), square_file(2, UNLIT)), &options, NULL);
    dio_node_set_position(app, model, (DioVec3){2, 2, -5});
}

static DioNode lens_3d(DioApp *app, DioCameraOptions options) {
    options.projection = DIO_PROJECTION_ORTHOGRAPHIC;
    options.height = 8;
    return dio_camera_create(app, &options, NULL);
}

PICTURE_TEST(a_new_2d_camera_changes_nothing_and_then_pans_zooms_and_turns) {
    block(app, RED, 40, 32, 8, 4);
    DioNode camera = dio_app_camera(app);
    picture_draw(picture);
    assert_only(picture, 40, 32, 8, 4, RED);
    dio_node_set_position_2d(app, camera, (DioVec2){36, 30});
    assert_true(dio_camera_set_zoom(app, camera, 2, NULL));
    picture_draw(picture);
    assert_only(picture, 40, 36, 16, 8, RED);
    DioRect view = dio_camera_view(app, camera);
    assert_vec3_near(((DioVec3){view.x, view.y, view.width}), 20, 14, 32, 1e-4);
    dio_node_set_angle(app, camera, 1.5707964f); // so the world's right is the picture's up
    picture_draw(picture);
    assert_only(picture, 36, 8, 8, 16, RED);
    DioVec2 point;
    assert_true(dio_screen_from_world(app, (DioVec3){40, 32, 0}, &point));
    assert_vec2_near(point, 36, 24);
    assert_true(dio_screen_to_world_2d(app, (DioVec2){44, 8}, &point));
    assert_vec2_near(point, 48, 36);
    assert_string_equal(picture->log, "");
}

PICTURE_TEST(far_from_the_origin_a_zoomed_picture_is_still_exact) {
    block_of(app, quarters(app), 1000000, -1000000, 2, 2);
    dio_camera_set_zoom(app, camera_at_place(app, NULL, 1000001, -999999), 13, NULL);
    picture_draw(picture);
    assert_only(picture, 19, 19, 13, 13, RED);
    assert_only(picture, 32, 32, 13, 13, WHITE);
}

PICTURE_TEST(bounds_hold_the_view_and_centre_one_that_is_too_large) {
    block(app, RED, 0, 0, 200, 40);
    DioNode camera = camera_at_place(app, NULL, -500, -500);
    assert_true(dio_camera_set_bounds(app, camera, &(DioRect){0, 0, 200, 40}, NULL));
    picture_draw(picture);
    assert_only(picture, 0, 12, 64, 40, RED);
    dio_camera_set_zoom(app, camera, 4, NULL);
    dio_node_set_angle(app, camera, 0.7f);
    picture_draw(picture);
    assert_int_equal(picture_count(picture, RED), 64 * 64);
    assert_near(dio_camera_view(app, camera).x, 0, 1e-3);
    dio_camera_set_bounds(app, camera, NULL, NULL);
    picture_draw(picture);
    assert_int_equal(picture_count(picture, RED), 0);
}

PICTURE_TEST(following_leaves_a_dead_zone_and_keeps_to_bounds) {
    DioNode hero = block(app, RED, 100, 100, 2, 2), camera = dio_app_camera(app);
    DioFollowOptions follow = dio_follow_options();
    follow.dead_zone.x = 20;
    follow.offset.y = -5;
    assert_true(dio_camera_follow(app, camera, hero, &follow, NULL));
    assert_vec2_near(dio_node_position(app, camera), 100, 95);
    const float moves[][2] = {{109, 100}, {130, 120}, {115, 120}, {105, 115}};
    for (int i = 0; i < 4; i++) {
        dio_node_set_position_2d(app, hero, (DioVec2){moves[i][0], 100 + (float)i});
        dio_app_step(app, 0.01f);
        assert_vec2_near(dio_node_position(app, camera), moves[i][1], 95 + (float)i);
    }
    dio_camera_set_bounds(app, camera, &(DioRect){0, 0, 120, 500}, NULL);
    dio_app_step(app, 0.01f);
    assert_vec2_near(dio_node_position(app, camera), 120 - 32, 98);
    dio_node_destroy(app, hero);
    dio_app_step(app, 0.01f);
    assert_vec2_near(dio_node_position(app, camera), 120 - 32, 98);
}

PICTURE_TEST(damping_closes_the_same_gap_at_any_frame_rate_and_rests_in_a_pause) {
    DioNode hero = block(app, RED, 100, 0, 2, 2);
    DioFollowOptions follow = dio_follow_options();
    follow.damping = 3;
    follow.jump = false;
    DioNode camera = dio_app_camera(app);
    for (int steps = 1; steps <= 100; steps *= 10) {
        dio_node_set_position_2d(app, camera, (DioVec2){0, 0});
        dio_camera_follow(app, camera, hero, &follow, NULL);
        for (int i = 0; i < steps; i++) dio_app_step(app, 0.5f / (float)steps);
        assert_near(dio_node_position(app, camera).x, 100 * (1 - exp(-1.5)), 1e-2);
    }
    dio_app_pause(app);
    dio_app_step(app, 1);
    assert_near(dio_node_position(app, camera).x, 100 * (1 - exp(-1.5)), 1e-2);
}

PICTURE_TEST(a_damped_camera_lags_a_steady_target_alike_at_any_frame_rate) {
    DioNode hero = block(app, RED, 0, 0, 2, 2), camera = dio_app_camera(app);
    DioFollowOptions follow = dio_follow_options();
    follow.damping = 6;
    for (int rate = 2; rate <= 250; rate *= 5) {
        dio_node_set_position_2d(app, hero, (DioVec2){0, 0});
        dio_camera_follow(app, camera, hero, &follow, NULL);
        for (int i = 1; i <= rate / 2; i++) {
            dio_node_set_position_2d(app, hero, (DioVec2){300 * (float)i / (float)rate, 0});
            dio_app_step(app, 1 / (float)rate);
        }
        // The solution of x' = 6 (300 t - x) at half a second.
        assert_near(150 - dio_node_position(app, camera).x, 50 * (1 - exp(-3)), 1e-2);
    }
}

PICTURE_TEST(pushing_against_the_bounds_builds_up_no_travel) {
    DioNode camera = camera_at_place(app, NULL, 40, 40), rider = camera_at_place(app, NULL, 1, 2);
    dio_node_set_parent(app, rider, dio_node_create(app, NULL, NULL), NULL);
    dio_camera_set_bounds(app, camera, &(DioRect){0, 0, 200, 200}, NULL);
    dio_camera_set_bounds(app, rider, &(DioRect){0, 0, 200, 200}, NULL);
    for (int i = 0; i <= 10; i++) {
        DioVec2 at = dio_node_position_2d(app, camera);
        dio_node_set_position_2d(app, camera, (DioVec2){at.x + (i < 10 ? -20.0f : 5.0f), at.y});
        dio_app_step(app, 0.01f);
    }
    assert_near(dio_camera_view(app, camera).x, 5, 1e-4);
    assert_vec2_near(dio_node_position(app, rider), 1, 2);
    assert_vec2_near(dio_camera_view(app, rider), 0, 0);
}

PICTURE_TEST(a_shake_shows_nothing_outside_the_bounds) {
    block(app, RED, 0, 0, 200, 200);
    block(app, GREEN, 60, 0, 140, 200);
    DioNode camera = dio_app_camera(app);
    dio_camera_set_bounds(app, camera, &(DioRect){0, 0, 200, 200}, NULL);
    dio_camera_shake(app, camera, 10, 1, NULL);
    int shaken = 0;
    for (int i = 0; i < 20; i++) {
        dio_app_step(app, 0.016f);
        picture_draw(picture);
        assert_int_equal(picture_count(picture, BLACK), 0);
        shaken += picture_count(picture, GREEN) > 4 * 64;
    }
    assert_true(shaken > 0);
}

PICTURE_TEST(a_minimap_leaves_a_world_without_a_camera_as_it_was) {
    block(app, RED, 0, 0, 64, 64);
    DioCameraOptions options = viewport(0.75f, 0, 0.25f, 0.25f);
    options.background = (DioColor){0, 0, 1, 1};
    camera_at_place(app, &options, 1000, 0);
    picture_draw(picture);
    assert_only(picture, 48, 0, 16, 16, BLUE);
    assert_int_equal(picture_count(picture, RED), 64 * 64 - 16 * 16);
    DioVec2 point;
    assert_true(dio_screen_to_world_2d(app, (DioVec2){5, 40}, &point));
    assert_vec2_near(point, 5, 40);
    assert_true(dio_screen_to_world_2d(app, (DioVec2){56, 8}, &point));
    assert_vec2_near(point, 1000, 0);
    assert_true(dio_screen_from_world(app, (DioVec3){7, 9, 0}, &point));
    assert_vec2_near(point, 7, 9);
}

PICTURE_TEST(a_camera_made_for_an_empty_world_turns_2d_with_it) {
    DioNode camera = dio_app_camera(app);
    dio_app_step(app, 0.1f);
    block(app, RED, 8, 4, 16, 16);
    picture_draw(picture);
    assert_only(picture, 8, 4, 16, 16, RED);
    assert_int_equal(dio_app_camera(app).id, camera.id);

    dio_node_destroy(app, dio_app_world(app));
    camera = dio_app_camera(app);
    dio_node_set_position_2d(app, camera, (DioVec2){40, 32});
    assert_true(dio_camera_set_bounds(app, camera, &(DioRect){0, 0, 200, 200}, NULL));
    block(app, RED, 8, 4, 16, 16);
    picture_draw(picture);
    assert_only(picture, 0, 4, 16, 16, RED);
    assert_string_equal(picture->log, "");
}

PICTURE_TEST(a_camera_made_for_an_empty_world_stays_3d_once_it_has_shown_a_model) {
    DioNode camera = dio_app_camera(app);
    spawn_square(app);
    picture_draw(picture);
    block(app, RED, 8, 4, 16, 16);
    picture_draw(picture);
    DioCameraOptions options = dio_camera_options();
    dio_camera_get_options(app, camera, &options, NULL);
    assert_int_equal(options.projection, DIO_PROJECTION_PERSPECTIVE);
    assert_contains(picture->log, "a 3D camera does not show 2D nodes");
}

static int left_edge(Picture *picture, uint32_t red) {
    picture_draw(picture);
    int x = 0;
    while (picture_pixel(picture, x, 32)[0] != red) x++;
    return x;
}

PICTURE_TEST(a_shake_moves_the_picture_within_a_shrinking_reach_and_not_the_node) {
    block(app, RED, 32, 0, 32, 64);
    DioNode camera = dio_app_camera(app);
    assert_true(dio_camera_shake(app, camera, 10, 1, NULL));
    assert_true(dio_camera_shake(app, camera, 1, 0.01f, NULL)); // the weaker
    dio_app_pause(app);
    int least = 0, most = 0;
    for (int i = 1; i <= 64; i++) {
        dio_app_step(app, 1.0f / 64);
        int shift = left_edge(picture, 255) - 32;
        assert_near(shift, 0, i == 64 ? 0 : 10 * (1 - i / 64.0) + 0.6);
        least = shift < least ? shift : least;
        most = shift > most ? shift : most;
        assert_vec2_near(dio_node_position(app, camera), 32, 32);
    }
    assert_true(least <= -4 && most >= 4);
}

PICTURE_TEST(a_flash_clears_and_a_fade_stays_both_over_floating_nodes) {
    dio_node_set_floating(app, block(app, BLUE, 0, 0, 64, 64), DIO_ANCHOR_TOP_LEFT);
    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    assert_true(dio_camera_flash(app, camera, (DioColor){1, 0, 0, 1}, 1, NULL));
    const uint32_t flashed[] = {RED, 0x800080, BLUE}, faded[] = {BLUE, 0x008080, GREEN, GREEN};
    for (int i = 0; i < 3; i++) {
        picture_draw(picture);
        assert_area(picture, 0, 0, 64, 64, flashed[i]);
        dio_app_step(app, 0.5f);
    }
    assert_true(dio_camera_fade(app, camera, (DioColor){0, 1, 0, 1}, 1, NULL));
    for (int i = 0; i < 4; i++) {
        picture_draw(picture);
        assert_pixel(picture, 9, 9, faded[i]);
        dio_app_step(app, 0.5f);
    }
    dio_camera_fade(app, camera, (DioColor){1, 1, 1, 0}, 1, NULL);
    dio_app_step(app, 0.5f);
    picture_draw(picture);
    assert_pixel(picture, 9, 9, 0x008080);
}

PICTURE_TEST(split_screens_have_their_own_views_masks_and_floating_nodes) {
    DioNode secret = dio_node_create(app, NULL, NULL);
    dio_node_set_visibility_layer(app, secret, 5);
    dio_node_set_parent(app, block(app, GREEN, 0, -8, 4, 4), secret, NULL);
    block(app, RED, 0, 0, 100, 4);
    DioCameraOptions left = viewport(0, 0, 0.5f, 1), right = viewport(0.5f, 0, 0.5f, 1);
    left.cull_mask = 1;
    DioNode first = camera_at_place(app, &left, 0, 0),
            second = camera_at_place(app, &right, 0, -10);
    DioNode badge = block(app, BLUE, -2, 0, 2, 2);
    dio_node_set_parent(app, badge, first, NULL);
    dio_node_set_floating(app, badge, DIO_ANCHOR_TOP_RIGHT);
    picture_draw(picture);
    assert_area(picture, 16, 32, 16, 4, RED);
    assert_area(picture, 48, 42, 16, 4, RED);
    assert_int_equal(picture_count(picture, RED), 2 * 16 * 4);
    assert_only(picture, 48, 34, 4, 4, GREEN);
    assert_only(picture, 30, 0, 2, 2, BLUE);
    DioVec2 point;
    assert_true(dio_screen_to_world_2d(app, (DioVec2){50, 32}, &point));
    assert_vec2_near(point, 2, -10);
    DioScreenPoint projected;
    assert_true(dio_screen_project(app, first, (DioVec3){2, -10, 0}, &projected));
    point = projected.position;
    assert_vec2_near(point, 18, 22);
    dio_node_set_visible(app, second, false);
    picture_draw(picture);
    assert_area(picture, 32, 0, 32, 64, BLACK);
}

PICTURE_TEST(a_minimap_lies_over_the_apps_camera_unless_its_order_is_lower) {
    block(app, RED, 0, 0, 64, 64);
    DioNode main = dio_app_camera(app);
    DioCameraOptions options = viewport(0.75f, 0, 0.25f, 0.25f);
    options.zoom = 0.125f;
    options.background = (DioColor){0, 0, 1, 1};
    DioNode minimap = camera_at_place(app, &options, 0, 0);
    assert_int_equal(dio_app_camera(app).id, main.id);
    picture_draw(picture);
    assert_area(picture, 48, 0, 16, 8, BLUE);
    assert_int_equal(picture_count(picture, BLUE), 16 * 16 - 8 * 8);
    options.order = -1;
    options.projection = DIO_PROJECTION_2D;
    assert_true(dio_camera_set_options(app, minimap, &options, NULL));
    picture_draw(picture);
    assert_int_equal(picture_count(picture, RED), 64 * 64);
}

PICTURE_TEST(a_camera_draws_into_an_image_upright_and_never_reads_it) {
    DioCameraOptions options = dio_camera_options();
    options.image = dio_image_create(dio_app_assets(app), 16, 8, NULL, NULL);
    block_of(app, quarters(app), 1000, 1000, 8, 8);
    block_of(app, options.image, 1000, 1000, 8, 8); // in that camera's own view
    block_of(app, options.image, 10, 10, 32, 16);
    DioNode camera = camera_at_place(app, &options, 1008, 1004);
    for (int i = 0; i < 2; i++) {
        picture_draw(picture);
        assert_only(picture, 10, 10, 8, 8, RED);
        assert_only(picture, 18, 18, 8, 8, WHITE);
    }
    dio_node_destroy(app, camera); // and its last picture stays
    picture_draw(picture);
    assert_only(picture, 10, 10, 8, 8, RED);
}

PICTURE_TEST(meshes_go_to_viewports_and_images_and_floating_nodes_over_them) {
    spawn_square(app);
    lens_3d(app, viewport(0, 0.5f, 0.5f, 0.5f));
    DioCameraOptions options = dio_camera_options();
    options.image = dio_image_create(dio_app_assets(app), 8, 8, NULL, NULL);
    options.background = (DioColor){0, 0, 1, 1};
    options.zoom = 2;
    lens_3d(app, options);
    dio_node_set_floating(app, block_of(app, options.image, 40, 0, 16, 16), DIO_ANCHOR_TOP_LEFT);
    dio_node_set_floating(app, block(app, RED, 16, 32, 2, 2), DIO_ANCHOR_TOP_LEFT);
    assert_int_equal(picture_draw(picture)->mesh_draw_calls, 2);
    assert_area(picture, 16, 34, 16, 14, WHITE);
    assert_area(picture, 48, 0, 8, 8, WHITE);
    assert_int_equal(picture_count(picture, WHITE), 16 * 16 - 4 + 8 * 8);
    assert_int_equal(picture_count(picture, BLUE), 3 * 8 * 8);
    assert_only(picture, 16, 32, 2, 2, RED);
    DioRay ray;
    assert_true(dio_screen_to_ray(app, (DioVec2){24, 40}, &ray));
    assert_vec2_near(ray.origin, 2, 2);
    assert_string_equal(picture->log, "");
}

PICTURE_TEST(a_3d_camera_can_lie_over_a_2d_one_and_each_alone_warns_once) {
    block(app, RED, 0, 0, 64, 64);
    DioNode flat = dio_app_camera(app);
    spawn_square(app);
    picture_draw(picture);
    assert_contains(picture->log, "a 2D camera does not show 3D models");
    DioCameraOptions over = dio_camera_options();
    over.order = 1;
    lens_3d(app, over);
    picture_draw(picture);
    assert_only(picture, 32, 0, 32, 32, WHITE);
    assert_int_equal(picture_count(picture, RED), 3 * 32 * 32);
    dio_node_destroy(app, flat);
    picture_draw(picture);
    assert_contains(picture->log, "dio_node_set_floating");
    picture->log[0] = '\0';
    picture_draw(picture);
    assert_string_equal(picture->log, "");
}

PICTURE_TEST(framing_moves_and_zooms_a_2d_camera) {
    block(app, RED, 100, 100, 4, 4);
    block(app, GREEN, 112, 104, 4, 4);
    assert_true(
        dio_camera_frame_node(app, dio_app_camera(app), dio_app_world(app), (DioVec3){0}, NULL));
    picture_draw(picture);
    assert_only(picture, 0, 16, 16, 16, RED);
    assert_only(picture, 48, 32, 16, 16, GREEN);
}

PICTURE_TEST(wrong_arguments_are_refused_with_their_reasons) {
    DioError error;
    DioNode node = block(app, RED, 0, 0, 1, 1), camera = dio_app_camera(app);
    DioCameraOptions options = viewport(0.75f, 0, 0.5f, 1);
    assert_int_equal(dio_camera_create_2d(app, &options, &error).id, 0);
    assert_contains(error.message, "within 0 to 1");
    options = dio_camera_options();
    options.image = load_file(dio_app_assets(app), square_file(1, UNLIT));
    assert_false(dio_camera_set_options(app, camera, &options, &error));
    assert_contains(error.message, "not as an image");
    assert_false(dio_camera_set_zoom(app, camera, 0, &error));
    assert_false(dio_camera_shake(app, camera, NAN, 1, &error));
    assert_false(dio_camera_fade(app, camera, (DioColor){2, 0, 0, 1}, 1, &error));
    assert_false(dio_camera_set_bounds(app, camera, &(DioRect){0, 0, -1, 1}, &error));
    assert_false(dio_camera_set_bounds(app, camera, &(DioRect){5, 5, 0, 0}, &error));
    assert_contains(error.message, "0 by 0");
    assert_false(dio_camera_flash(app, node, (DioColor){0}, 1, &error));
    assert_contains(error.message, "is not a camera");
    dio_node_set_parent(app, node, camera, NULL);
    assert_false(dio_camera_follow(app, camera, node, NULL, &error));
    assert_contains(error.message, "moves with it");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_new_2d_camera_changes_nothing_and_then_pans_zooms_and_turns),
        picture_test(far_from_the_origin_a_zoomed_picture_is_still_exact),
        picture_test(bounds_hold_the_view_and_centre_one_that_is_too_large),
        picture_test(following_leaves_a_dead_zone_and_keeps_to_bounds),
        picture_test(damping_closes_the_same_gap_at_any_frame_rate_and_rests_in_a_pause),
        picture_test(a_damped_camera_lags_a_steady_target_alike_at_any_frame_rate),
        picture_test(pushing_against_the_bounds_builds_up_no_travel),
        picture_test(a_shake_shows_nothing_outside_the_bounds),
        picture_test(a_minimap_leaves_a_world_without_a_camera_as_it_was),
        picture_test(a_camera_made_for_an_empty_world_turns_2d_with_it),
        picture_test(a_camera_made_for_an_empty_world_stays_3d_once_it_has_shown_a_model),
        picture_test(a_shake_moves_the_picture_within_a_shrinking_reach_and_not_the_node),
        picture_test(a_flash_clears_and_a_fade_stays_both_over_floating_nodes),
        picture_test(split_screens_have_their_own_views_masks_and_floating_nodes),
        picture_test(a_minimap_lies_over_the_apps_camera_unless_its_order_is_lower),
        picture_test(a_camera_draws_into_an_image_upright_and_never_reads_it),
        picture_test(meshes_go_to_viewports_and_images_and_floating_nodes_over_them),
        picture_test(a_3d_camera_can_lie_over_a_2d_one_and_each_alone_warns_once),
        picture_test(framing_moves_and_zooms_a_2d_camera),
        picture_test(wrong_arguments_are_refused_with_their_reasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
