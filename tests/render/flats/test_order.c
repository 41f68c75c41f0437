// What is drawn over what, and in how many calls.
#include "blocks.h"

#include "game/app.h"

static DioNode under(DioApp *app, DioNode parent, DioNode child) {
    assert_true(dio_node_set_parent(app, child, parent, NULL));
    return child;
}

PICTURE_TEST(later_siblings_and_children_are_in_front_until_z_order_says_otherwise) {
    DioNode red = block(app, RED, 0, 0, 30, 8);
    DioNode child = under(app, red, block(app, BLUE, 10, 0, 30, 8));
    block(app, GREEN, 20, 0, 30, 8);
    picture_draw(picture);
    assert_only(picture, 10, 0, 10, 8, BLUE);
    dio_node_set_z_order(app, child, 100); // among its siblings only
    picture_draw(picture);
    assert_only(picture, 20, 0, 30, 8, GREEN);
    dio_node_set_z_order(app, red, 1);
    picture_draw(picture);
    assert_only(picture, 10, 0, 30, 8, BLUE);
    dio_node_set_z_order(app, child, INT32_MIN);
    picture_draw(picture);
    assert_only(picture, 30, 0, 10, 8, BLUE);
    dio_node_set_parent(app, child, dio_app_world(app), NULL);
    picture_draw(picture);
    assert_int_equal(picture_count(picture, BLUE), 0);
}

PICTURE_TEST(placing_sets_the_parent_and_the_position_or_neither) {
    DioNode red = block(app, RED, 10, 20, 8, 8), blue = block(app, BLUE, 0, 0, 4, 4);
    DioError error;
    assert_int_equal(dio_node_place_2d(app, blue, red, (DioVec2){NAN, 0}, &error).id, 0);
    assert_contains(error.message, "dio_node_place_2d: the position");
    assert_int_equal(dio_node_place_2d(app, blue, blue, (DioVec2){5, 5}, &error).id, 0);
    picture_draw(picture);
    assert_only(picture, 0, 0, 4, 4, BLUE);
    assert_int_equal(dio_node_place_2d(app, blue, red, (DioVec2){2, 3}, NULL).id, blue.id);
    picture_draw(picture);
    assert_only(picture, 12, 23, 4, 4, BLUE);
}

PICTURE_TEST(sorting_by_y_follows_moves_and_yields_to_z_order) {
    dio_node_set_sort_by_y(app, dio_app_world(app), true);
    DioNode red = block(app, RED, 0, 10, 8, 20), green = block(app, GREEN, 0, 5, 8, 20);
    picture_draw(picture);
    assert_only(picture, 0, 10, 8, 20, RED);
    dio_node_set_position_2d(app, green, (DioVec2){0, 10}); // level, and the later sibling
    picture_draw(picture);
    assert_only(picture, 0, 10, 8, 20, GREEN);
    dio_node_set_position_2d(app, red, (DioVec2){0, 11});
    picture_draw(picture);
    assert_only(picture, 0, 11, 8, 20, RED);
    dio_node_set_z_order(app, green, 1);
    picture_draw(picture);
    assert_only(picture, 0, 10, 8, 20, GREEN);
}

static uint32_t next(uint32_t *random, uint32_t below) {
    *random = *random * 1664525 + 1013904223;
    return (*random >> 8) % below;
}

// The pointer compares two nodes at a time, by other code than the sort.
static void check_order(const Scene *scene, uint32_t count) {
    assert_int_equal(scene->order.flats.count, count);
    for (uint32_t i = 1; i < count; i++) {
        uint32_t behind = scene->order.flats.items[i - 1]->slot;
        uint32_t in_front = scene->order.flats.items[i]->slot;
        assert_true(order_is_in_front(scene, in_front, behind));
        assert_false(order_is_in_front(scene, behind, in_front));
    }
}

PICTURE_TEST(the_order_of_a_random_tree_agrees_with_comparing_its_nodes_in_pairs) {
    enum { NODES = 300 };
    DioNode nodes[NODES];
    DioAsset image = quarters(app);
    uint32_t random = 1;
    for (uint32_t i = 0; i < NODES; i++) nodes[i] = block_of(app, image, 0, 0, 1, 1);
    for (int round = 0; round < 20; round++) {
        for (uint32_t change = 0; change < 100; change++) {
            uint32_t i = 4 + next(&random, NODES - 4);
            dio_node_set_position_2d(app, nodes[i], (DioVec2){0, (float)(next(&random, 9)) - 4});
            if (round % 4 != 0) continue;
            dio_node_set_parent(app, nodes[i], nodes[next(&random, i % 2 ? 4 : i)], NULL);
            dio_node_set_z_order(app, nodes[i], (int32_t)(next(&random, 3)) - 1);
            dio_node_set_sort_by_y(app, nodes[next(&random, 8)], next(&random, 4) != 0);
        }
        picture_draw(picture);
        check_order(&app->scene, NODES);
    }
}

PICTURE_TEST(sprites_that_pass_each_other_change_places_and_the_order_is_not_made_again) {
    enum { NODES = 200 };
    DioNode nodes[NODES];
    DioAsset image = quarters(app);
    uint32_t random = 1;
    dio_node_set_sort_by_y(app, dio_app_world(app), true);
    for (uint32_t i = 0; i < NODES; i++) {
        nodes[i] = block_of(app, image, 0, (float)next(&random, 50), 1, 1);
        dio_node_set_z_order(app, nodes[i], (int32_t)(i % 2));
    }
    picture_draw(picture);
    for (int round = 0; round < 60; round++) {
        bool all_together = round % 10 == 0;
        for (uint32_t i = 0; i < NODES; i++) {
            if (!all_together && next(&random, 20) != 0) continue;
            float y = dio_node_position(app, nodes[i]).y +
                      (all_together ? 30 : (float)next(&random, 5) - 2);
            dio_node_set_position_2d(app, nodes[i], (DioVec2){0, y});
        }
        scene_settle(&app->scene, 1);
        assert_false(app->scene.order.is_stale);
        check_order(&app->scene, NODES);
    }
}

PICTURE_TEST(a_chain_of_100000_sprites_is_drawn_in_one_call) {
    DioAsset image = quarters(app);
    DioNode parent = dio_app_world(app);
    for (int i = 0; i < 100000; i++) parent = under(app, parent, block_of(app, image, 0, 0, 2, 2));
    dio_node_set_position_2d(app, parent, (DioVec2){10, 20});
    const DioStats *stats = picture_draw(picture);
    assert_int_equal(stats->quads, 100000);
    assert_int_equal(stats->draw_calls, 1);
    assert_pixel(picture, 11, 20, GREEN);
}

PICTURE_TEST(more_sprites_than_a_call_holds_keep_their_order) {
    DioAsset image = quarters(app);
    for (int i = 0; i < 140000; i++) block_of(app, image, i == 139999 ? 1 : 0, 0, 2, 2);
    assert_int_equal(picture_draw(picture)->draw_calls, 2);
    assert_only(picture, 0, 0, 2, 1, RED);
}

PICTURE_TEST(what_is_out_of_view_hidden_or_clear_is_left_out_and_parts_no_batch) {
    DioAsset image = quarters(app);
    block_of(app, image, -500, -500, 2000, 2000); // with no corner in view
    const float outside[][2] = {{-9, 20}, {65, 20}, {20, -9}, {20, 65}};
    for (int i = 0; i < 4; i++) block(app, GREEN, outside[i][0], outside[i][1], 8, 8);
    dio_node_set_visible(app, block(app, GREEN, 0, 0, 8, 8), false);
    dio_node_set_opacity(app, block(app, GREEN, 0, 0, 8, 8), 0);
    block_of(app, image, -7, -7, 8, 8);
    const DioStats *stats = picture_draw(picture);
    assert_int_equal(stats->quads, 2);
    assert_int_equal(stats->draw_calls, 1);
    assert_only(picture, 0, 0, 1, 1, WHITE);
    assert_pixel(picture, 63, 63, RED);
}

PICTURE_TEST(a_positive_angle_is_clockwise) {
    DioNode node = block_of(app, quarters(app), 32, 32, 8, 8);
    dio_node_set_angle(app, node, 1.5707964f);
    dio_node_set_scale_2d(app, node, (DioVec2){2, 1});
    assert_near(dio_node_angle(app, node), 1.5707964, 1e-5);
    picture_draw(picture);
    assert_only(picture, 28, 32, 4, 8, RED);
    assert_only(picture, 28, 40, 4, 8, GREEN);
    assert_only(picture, 24, 32, 4, 8, BLUE);
}

PICTURE_TEST(pixel_art_between_two_pixels_keeps_every_texel_whole) {
    uint8_t stripes[32][4] = {0};
    for (int i = 0; i < 32; i++) stripes[i][i % 2] = stripes[i][3] = 255;
    block_of(app, dio_image_create(dio_app_assets(app), 32, 1, (uint8_t *)stripes, NULL), 10.5f,
             7.5f, 32, 1);
    picture_draw(picture);
    for (int i = 0; i < 32; i++) assert_pixel(picture, 11 + i, 8, i % 2 ? GREEN : RED);
}

PICTURE_TEST(floating_nodes_keep_to_their_anchors_over_the_world_whatever_their_parents_do) {
    DioNode parent = dio_node_create(app, NULL, NULL);
    dio_node_set_position_2d(app, parent, (DioVec2){500, 500});
    DioNode badge = under(app, parent, block(app, RED, -4, -4, 4, 4));
    under(app, badge, block(app, GREEN, 0, -2, 2, 2));
    block(app, BLUE, -1000, -1000, 2000, 2000);
    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    dio_node_set_position_2d(app, camera, (DioVec2){-77, 300});
    dio_camera_set_zoom(app, camera, 3, NULL);
    const struct {
        DioAnchor anchor;
        int x, y;
    } places[] = {{DIO_ANCHOR_CENTER, 28, 28},
                  {DIO_ANCHOR_RIGHT, 60, 28},
                  {DIO_ANCHOR_BOTTOM, 28, 60},
                  {DIO_ANCHOR_BOTTOM_RIGHT, 60, 60}};
    for (int i = 0; i < 4; i++) {
        dio_node_set_floating(app, badge, places[i].anchor);
        picture_draw(picture);
        assert_only(picture, places[i].x, places[i].y, 4, 4, RED);
        assert_only(picture, places[i].x, places[i].y - 2, 2, 2, GREEN);
    }
    dio_node_set_floating(app, badge, DIO_ANCHOR_NONE);
    picture_draw(picture);
    assert_int_equal(picture_count(picture, BLUE), 64 * 64);
    assert_vec3_near(dio_node_world_position(app, badge), 496, 496, 0, 0);
}

PICTURE_TEST(parallax_factors_multiply_and_scale_the_cameras_travel) {
    DioNode far = dio_node_create(app, NULL, NULL);
    dio_node_set_parallax(app, far, (DioVec2){0.5f, 1});
    under(app, far, block(app, RED, 0, 0, 4, 4));
    dio_node_set_parallax(app, under(app, far, block(app, GREEN, 0, 0, 4, 4)), (DioVec2){0.5f, 0});
    dio_node_set_position_2d(app, dio_app_camera(app), (DioVec2){40, 10});
    picture_draw(picture);
    assert_only(picture, 32 - 20, 32 - 10, 4, 4, RED);
    assert_only(picture, 32 - 10, 32, 4, 4, GREEN);
}

PICTURE_TEST(an_image_that_changes_or_goes_takes_its_copy_along) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset image = quarters(app);
    DioNode node = block_of(app, image, 0, 0, 8, 8);
    picture_draw(picture);
    assert_true(dio_image_write(assets, image, 0, 1, 1, 1, (uint8_t[]){0, 255, 0, 255}, NULL));
    picture_draw(picture);
    assert_area(picture, 0, 4, 4, 4, GREEN);
    assert_only(picture, 0, 0, 4, 4, RED);
    assert_int_equal(renderer_surface_count(app->renderer), 1);
    dio_asset_release(assets, image);
    dio_node_destroy(app, node);
    picture_draw(picture);
    assert_int_equal(renderer_surface_count(app->renderer), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(later_siblings_and_children_are_in_front_until_z_order_says_otherwise),
        picture_test(placing_sets_the_parent_and_the_position_or_neither),
        picture_test(sorting_by_y_follows_moves_and_yields_to_z_order),
        picture_test(the_order_of_a_random_tree_agrees_with_comparing_its_nodes_in_pairs),
        picture_test(sprites_that_pass_each_other_change_places_and_the_order_is_not_made_again),
        picture_test(a_chain_of_100000_sprites_is_drawn_in_one_call),
        picture_test(more_sprites_than_a_call_holds_keep_their_order),
        picture_test(what_is_out_of_view_hidden_or_clear_is_left_out_and_parts_no_batch),
        picture_test(a_positive_angle_is_clockwise),
        picture_test(pixel_art_between_two_pixels_keeps_every_texel_whole),
        picture_test(floating_nodes_keep_to_their_anchors_over_the_world_whatever_their_parents_do),
        picture_test(parallax_factors_multiply_and_scale_the_cameras_travel),
        picture_test(an_image_that_changes_or_goes_takes_its_copy_along),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
