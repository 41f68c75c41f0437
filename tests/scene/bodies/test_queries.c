// Rays, points and boxes, and what the functions on bodies make of bad arguments.
#include "level.h"

#include <float.h>

PICTURE_TEST(a_ray_finds_the_nearest_in_its_mask_and_not_what_it_starts_in) {
    add_box(app, "self", DIO_BODY_MOVING, (DioRect){-5, -5, 10, 10});
    DioNode far = add_wall(app, (DioRect){90000, -5, 10, 10});
    DioNode near = add_wall(app, (DioRect){300, -5, 10, 10});
    DioNode zone = add_box(app, "zone", DIO_BODY_SENSOR, (DioRect){100, -5, 10, 10});
    set_layers(app, far, 3, 0);
    DioVec2 from = {0, 1}, to = {1e9f, 1};
    DioHit2d hit;
    assert_true(dio_query_ray_2d(app, from, to, NULL, &hit));
    assert_node(hit.node, near);
    assert_false(hit.is_tile);
    assert_vec2_near(hit.point, 300, 1, 1e-4);
    assert_vec2_near(hit.normal, -1, 0, 0);
    assert_near(hit.distance, 300 - from.x, 1e-3);
    DioQueryOptions options = dio_query_options();
    options.sensors = true;
    assert_true(dio_query_ray_2d(app, from, (DioVec2){FLT_MAX, 1}, &options, &hit));
    assert_node(hit.node, zone);
    options.mask = 2;
    assert_true(dio_query_ray_2d(app, from, to, &options, &hit));
    assert_node(hit.node, far);
    options.solids = false;
    assert_false(dio_query_ray_2d(app, from, to, &options, &hit));
    assert_false(dio_query_ray_2d(app, from, (DioVec2){299.9f, 1}, NULL, NULL));
    assert_false(dio_query_ray_2d(app, from, from, NULL, NULL));
}

PICTURE_TEST(points_and_boxes_list_the_oldest_first_until_the_list_is_full) {
    DioNode nodes[100];
    for (int i = 0; i < 100; i++)
        nodes[i] = add_wall(app, (DioRect){(float)(i * 37 % 100), 0, (float)(i + 1), 9});
    DioHit2d hits[100];
    assert_int_equal(
        dio_query_box_2d(app, (DioRect){-1e30f, -1e30f, 2e30f, 2e30f}, NULL, hits, 100), 100);
    for (int i = 0; i < 100; i++) assert_node(hits[i].node, nodes[i]);
    assert_int_equal(dio_query_box_2d(app, (DioRect){0, 0, 500, 5}, NULL, hits, 7), 7);
    assert_int_equal(dio_query_box_2d(app, (DioRect){0, 9, 500, 5}, NULL, hits, 7), 0);
    assert_int_equal(dio_query_point_2d(app, (DioVec2){0, 9}, NULL, hits, 7), 1);
}

static void move_and_look(DioApp *app, DioNode parent, float seconds, void *looks) {
    (void)seconds;
    assert_true(is_solid_at(app, 15, 1));
    dio_node_set_angle(app, parent, 1.5707963f);
    assert_true(!is_solid_at(app, 15, 1) && is_solid_at(app, -1, 15));
    dio_node_set_scale_2d(app, parent, (DioVec2){-3, 1});
    assert_true(!is_solid_at(app, -1, 15) && is_solid_at(app, -1, -59));
    dio_node_set_parent(app, parent, add_node(app, "top", 100, 0), NULL);
    assert_true(is_solid_at(app, 99, -59));
    shift(app, dio_node_parent(app, parent), 100, 0);
    assert_true(is_solid_at(app, 199, -59));
    dio_node_set_visible(app, parent, false);
    assert_true(is_solid_at(app, 199, -59));
    dio_node_destroy(app, parent);
    assert_false(is_solid_at(app, 199, -59));
    ++*(int *)looks;
}

PICTURE_TEST(queries_see_what_a_parent_did_earlier_in_the_step) {
    DioNode parent = add_node(app, "parent", 0, 0);
    dio_node_set_parent(app, add_wall(app, (DioRect){10, 0, 10, 2}), parent, NULL);
    int looks = 0;
    dio_node_on_update(app, parent, move_and_look, &looks, NULL);
    dio_app_step(app, STEP);
    assert_int_equal(looks, 1);
}

PICTURE_TEST(a_body_scaled_to_nothing_or_sent_too_far_is_nowhere_until_it_returns) {
    DioNode node = add_box(app, "box", DIO_BODY_MOVING, (DioRect){0, 0, 9, 9});
    const float scales[] = {0, 1e12f};
    for (int i = 0; i < 2; i++) {
        dio_node_set_scale_2d(app, node, (DioVec2){scales[i], scales[i]});
        assert_false(is_solid_at(app, 0, 0));
        assert_true(dio_body_move_2d(app, node, (DioVec2){9, 9}, 1, NULL, NULL, NULL));
        dio_node_set_scale_2d(app, node, (DioVec2){1, 1});
        assert_true(is_solid_at(app, 1, 1));
    }
}

PICTURE_TEST(a_drawn_node_lends_its_box) {
    DioNode node = dio_shape_create_rect(app, (DioRect){3, 4, 20, 10}, NULL, NULL);
    assert_true(dio_body_attach_2d(app, node, NULL, NULL));
    assert_true(is_solid_at(app, 23, 14) && !is_solid_at(app, 2.9f, 4));
}

#define assert_refused(call, words)                                                                \
    do {                                                                                           \
        assert_false(call);                                                                        \
        assert_int_equal(error.code, DIO_ERROR_ARGUMENT);                                          \
        assert_contains(error.message, words);                                                     \
    } while (0)

PICTURE_TEST(bad_arguments_are_refused_and_change_nothing) {
    DioError error;
    DioNode bare = add_node(app, "bare", 0, 0), node = add_wall(app, (DioRect){0, 0, 9, 9});
    const DioVec2 bow[] = {{0, 0}, {9, 9}, {9, 0}, {0, 8}}, lost[] = {{0, 0}, {NAN, 9}};
    DioVec2 zero = {0, 0};
    assert_refused(dio_body_attach_2d(NULL, node, NULL, &error), "the app is NULL");
    assert_refused(dio_body_attach_2d(app, (DioNode){0}, NULL, &error), "the node is null");
    assert_refused(dio_body_attach_2d(app, bare, NULL, &error), "no shape of its own");
    assert_refused(dio_body_attach_box_2d(app, node, (DioRect){0, 0, -1, 1}, NULL, &error),
                   "negative");
    assert_refused(dio_body_attach_capsule_2d(app, node, (DioRect){0, NAN, 1, 1}, NULL, &error),
                   "NaN");
    assert_refused(dio_body_attach_circle_2d(app, node, zero, INFINITY, NULL, &error), "beyond");
    assert_refused(dio_body_attach_circle_2d(app, node, zero, -1, NULL, &error), "negative");
    assert_refused(dio_body_attach_polygon_2d(app, node, bow, 4, NULL, &error), "crosses itself");
    assert_refused(dio_body_attach_polygon_2d(app, node, bow, INT32_MAX, NULL, &error), "3 to");
    assert_refused(dio_body_attach_polyline_2d(app, node, NULL, 2, NULL, &error), "given 0");
    assert_refused(dio_body_attach_polyline_2d(app, node, lost, 2, NULL, &error), "point 1");
    assert_refused(dio_body_set_options_2d(app, node, &(DioBodyOptions){0}, &error),
                   "dio_body_options");
    assert_refused(dio_body_get_options_2d(app, node, NULL, &error), "dio_body_options");
    assert_refused(dio_body_on_contact_2d(app, bare, write_diary, NULL, &error),
                   "dio_body_attach_2d");
    assert_refused(dio_body_move_2d(app, node, lost[1], 1, NULL, NULL, &error), "velocity");
    assert_refused(dio_body_move_2d(app, node, zero, -1, NULL, NULL, &error), "time");
    assert_refused(dio_body_move_2d(app, load_ground(app), zero, 1, NULL, NULL, &error),
                   "tile layer");
    DioMoveOptions2d weightless = dio_move_options_2d();
    weightless.up_y = 0;
    assert_refused(dio_body_move_2d(app, node, zero, 1, &weightless, NULL, &error), "top_down");
    dio_body_detach_2d(app, bare);
    dio_body_detach_2d(NULL, node);
    assert_true(dio_body_is_attached_2d(app, node) && !dio_body_is_attached_2d(app, bare));
    assert_true(is_solid_at(app, 8, 8));

    DioHit2d hit;
    assert_false(dio_query_ray_2d(app, zero, lost[1], NULL, &hit));
    assert_contains(picture->log, "dio_query_ray_2d: an end is NaN");
    assert_int_equal(dio_query_point_2d(app, zero, NULL, NULL, 1), 0);
    assert_int_equal(dio_query_box_2d(app, (DioRect){5, 5, -2, 2}, NULL, &hit, 1), 0);
    assert_contains(picture->log, "dio_query_box_2d: it was given");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_ray_finds_the_nearest_in_its_mask_and_not_what_it_starts_in),
        picture_test(points_and_boxes_list_the_oldest_first_until_the_list_is_full),
        picture_test(queries_see_what_a_parent_did_earlier_in_the_step),
        picture_test(a_body_scaled_to_nothing_or_sent_too_far_is_nowhere_until_it_returns),
        picture_test(a_drawn_node_lends_its_box),
        picture_test(bad_arguments_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
