// Tweens, on a hand-stepped clock.
#include "game/journal.h"

#include "core/vector.h"

static void write_progress(DioApp *app, DioTween tween, float progress, void *user) {
    (void)app, (void)tween, (void)user;
    journal_write("%g", progress);
}

// Steps by `seconds` before each of the values that follow.
#define assert_values(app, value, seconds, ...)                                                    \
    for (size_t i = 0; i < sizeof((double[]){__VA_ARGS__}) / sizeof(double); i++) {                \
        dio_app_step(app, seconds);                                                                \
        assert_near(value, ((double[]){__VA_ARGS__})[i], 1e-5);                                    \
    }

WORLD_TEST(g9_a_tween_runs_and_shows_with_no_further_call) {
    DioNode model = world_spawn(world, square_file(1, UNLIT));
    world_draw(world);
    DioTween tween = dio_tween_position(app, model, (DioVec3){4, 0, 0}, 1, NULL, NULL);
    dio_app_step(app, 0.5f);
    world_draw(world);
    assert_grey(world_pixel(world, 2, 0), 1);
    assert_grey(world_pixel(world, 0, 0), 0);
    dio_app_step(app, 0.5f);
    assert_false(dio_tween_is_active(app, tween));
}

WORLD_TEST(callbacks_come_in_order_with_the_eased_progress) {
    DioTweenOptions options = dio_tween_options();
    options.easing = DIO_EASE_QUADRATIC_IN;
    options.delay = 0.75f;
    options.on_start = options.on_done = journal_tween;
    options.on_update = write_progress;
    options.user = "|";
    dio_tween_progress(app, 1, &options, NULL);
    for (int i = 0; i < 6; i++) dio_app_step(app, 0.5f);
    assert_journal("| 0.0625 0.5625 1 |");
}

WORLD_TEST(a_node_can_go_with_a_tween_that_completes_but_not_with_one_that_is_cancelled) {
    DioNode spent = dio_node_create(app, NULL, NULL), spared = dio_node_create(app, NULL, NULL);
    DioTweenOptions options = dio_tween_options();
    options.destroy_when_done = true;
    dio_tween_opacity(app, spent, 0, 1, &options, NULL);
    DioTween cancelled = dio_tween_opacity(app, spared, 0, 1, &options, NULL);
    dio_app_step(app, 0.75f);
    assert_true(dio_node_is_valid(app, spent));
    dio_tween_cancel(app, cancelled);
    dio_app_step(app, 0.75f);
    assert_false(dio_node_is_valid(app, spent));
    assert_true(dio_node_is_valid(app, spared));

    DioError error;
    assert_int_equal(dio_tween_progress(app, 1, &options, &error).id, 0);
    assert_contains(error.message, "a tween of a node");
}

WORLD_TEST(the_start_value_is_read_when_the_delay_is_over) {
    float value = 0;
    DioTweenOptions options = dio_tween_options();
    options.delay = 1;
    dio_tween_float(app, &value, 20, 1, &options, NULL);
    assert_values(app, value, 0.75f, 0);
    value = 10;
    assert_values(app, value, 0.5f, 12.5, 17.5, 20);
}

static void check_exact(DioApp *app, DioTween tween, void *user) {
    assert_false(dio_tween_is_active(app, tween));
    journal_write("%s", *(float *)user == 0.1f ? "exact" : "near");
}

WORLD_TEST(the_final_value_is_exact_before_completion) {
    float value = 1e6f;
    DioTweenOptions options = dio_tween_options();
    options.easing = DIO_EASE_ELASTIC_OUT;
    options.on_done = check_exact;
    options.user = &value;
    dio_tween_float(app, &value, 0.1f, 1, &options, NULL);
    for (int i = 0; i < 60; i++) dio_app_step(app, 1.0f / 60);
    assert_journal("exact");
}

WORLD_TEST(repeats_carry_left_over_time_and_wait_between_runs) {
    float value = 0;
    DioTweenOptions options = dio_tween_options();
    options.repeat = 2;
    DioTween tween = dio_tween_float(app, &value, 1, 1, &options, NULL);
    assert_values(app, value, 0.7f, 0.7, 0.4, 0.1, 0.8, 1);
    assert_false(dio_tween_is_active(app, tween));
    value = 0;
    options.repeat = DIO_REPEAT_FOREVER;
    options.repeat_delay = 1;
    tween = dio_tween_float(app, &value, 1, 1, &options, NULL);
    assert_values(app, value, 0.75f, 0.75, 1, 0.25, 1, 1, 0.5);
    assert_values(app, value, 2000, 0.5);
    dio_tween_cancel(app, tween);
    assert_values(app, value, 0.25f, 0.5);
}

WORLD_TEST(yoyo_reverses_every_other_run) {
    float value = 2;
    DioTweenOptions options = dio_tween_options();
    options.repeat = 1;
    options.yoyo = true;
    options.easing = DIO_EASE_QUADRATIC_IN;
    dio_tween_float(app, &value, 3, 1, &options, NULL);
    assert_values(app, value, 0.6f, 2.36, 2.64, 2.04, 2);
}

WORLD_TEST(a_list_is_followed_by_lines_a_bezier_or_a_catmull_rom) {
    // From the Bernstein and the Catmull-Rom weights, for the points 0, 9, -9, 27.
    const double expected[][6] = {{4.5, 9, 0, -9, 9, 27},
                                  {2.625, 3, 3.375, 6, 13.125, 27},
                                  {5.625, 9, -1.6875, -9, 7.875, 27}};
    for (int curve = 0; curve < 3; curve++) {
        DioNode node = dio_node_create(app, NULL, NULL);
        float value = 0;
        DioTweenOptions options = dio_tween_options();
        options.interpolation = (DioInterpolation)curve;
        dio_tween_float_through(app, &value, (float[]){9, -9, 27}, 3, 6, &options, NULL);
        dio_tween_position_through(app, node, (DioVec3[]){{0, 0, 9}, {0, 0, -9}, {0, 0, 27}}, 3, 6,
                                   &options, NULL);
        for (int step = 0; step < 6; step++) {
            dio_app_step(app, 1);
            assert_near(value, expected[curve][step], 1e-4);
            assert_vec3_near(dio_node_position(app, node), 0, 0, value, 0);
        }
    }
}

WORLD_TEST(a_chain_passes_on_its_time_and_its_cancellation) {
    float value = 0;
    DioTweenOptions options = dio_tween_options();
    DioTween links[4];
    for (int i = 0; i < 4; i++)
        options.after = links[i] =
            dio_tween_float(app, &value, 10.0f * (float)(i + 1), 1, &options, NULL);
    assert_values(app, value, 0.25f, 2.5);
    assert_values(app, value, 2, 22.5);
    assert_true(dio_tween_is_active(app, links[3]) && !dio_tween_is_active(app, links[1]));
    dio_tween_cancel(app, links[2]);
    assert_false(dio_tween_is_active(app, links[3]));
    assert_values(app, value, 1, 22.5, 22.5);
    dio_tween_float(app, &value, 0.5f, 1, &options, NULL); // after one that is gone, so at once
    assert_values(app, value, 0.5f, 11.5, 0.5);
}

static void follow_this(DioApp *app, DioTween tween, float progress, void *user) {
    if (progress < 1) return;
    DioTweenOptions options = dio_tween_options();
    options.after = tween;
    dio_tween_float(app, user, 1, 1, &options, NULL);
}

WORLD_TEST(a_tween_can_be_chained_to_one_in_its_last_update) {
    float value = 0;
    DioTweenOptions options = dio_tween_options();
    options.on_update = follow_this;
    options.user = &value;
    dio_tween_progress(app, 1, &options, NULL);
    assert_values(app, value, 0.5f, 0, 0, 0.5, 1);
}

WORLD_TEST(rotation_goes_the_short_way_and_scale_overshoots) {
    DioNode node = dio_node_create(app, NULL, NULL);
    dio_tween_rotation(app, node, dio_quat_from_axis_angle((DioVec3){0, 0, 1}, 1.5f * PI), 1, NULL,
                       NULL);
    DioTweenOptions options = dio_tween_options();
    options.easing = DIO_EASE_BACK_OUT;
    dio_tween_scale(app, node, (DioVec3){2, 1, 1}, 1, &options, NULL);
    dio_app_step(app, 0.5f);
    assert_vec3_near(dio_quat_rotate(dio_node_rotation(app, node), (DioVec3){1, 0, 0}), sqrtf(0.5f),
                     -sqrtf(0.5f), 0, 1e-6);
    assert_near(dio_node_scale(app, node).x, 2 - 0.25 * (2.70158 * 0.5 - 1.70158), 1e-5);
}

WORLD_TEST(tweens_in_2d_leave_z_alone) {
    DioNode node = dio_node_create(app, NULL, NULL);
    dio_node_set_position(app, node, (DioVec3){0, 0, 7});
    dio_node_set_scale(app, node, (DioVec3){1, 1, 3});
    dio_tween_position_2d(app, node, (DioVec2){8, -4}, 2, NULL, NULL);
    dio_tween_scale_2d(app, node, (DioVec2){5, 9}, 2, NULL, NULL);
    dio_app_step(app, 0.5f);
    assert_vec3_near(dio_node_position(app, node), 2, -1, 7, 1e-6);
    assert_vec3_near(dio_node_scale(app, node), 2, 3, 3, 1e-6);
    assert_near(dio_node_scale_2d(app, node).y, 3, 1e-6);

    DioNode child = dio_node_create(app, NULL, NULL);
    dio_node_set_parent(app, child, node, NULL);
    dio_node_set_position_2d(app, child, (DioVec2){1, 1});
    DioVec2 in_world = dio_node_world_position_2d(app, child);
    assert_near(in_world.x, 2 + 2, 1e-6);
    assert_near(in_world.y, -1 + 3, 1e-6);
}

WORLD_TEST(opacity_and_colour_stay_in_range_when_an_easing_overshoots) {
    DioNode node = dio_node_create(app, NULL, NULL);
    DioColor color = {0, 1, 0.25f, 1};
    DioTweenOptions options = dio_tween_options();
    options.easing = DIO_EASE_BACK_OUT;
    dio_tween_opacity(app, node, 0, 1, &options, NULL);
    dio_tween_tint(app, node, (DioColor){0, 0, 0, 1}, 1, &options, NULL);
    dio_tween_color(app, &color, (DioColor){1, 0, 0.5f, 1}, 1, &options, NULL);
    dio_app_step(app, 0.5f);
    assert_true(dio_node_opacity(app, node) == 0 && dio_node_tint(app, node).g == 0);
    assert_true(color.r == 1 && color.g == 0 && color.b > 0.5f);
}

static void cancel_self_and_another(DioApp *app, DioTween tween, float progress, void *user) {
    (void)progress;
    dio_tween_cancel(app, tween);
    dio_tween_cancel(app, *(DioTween *)user);
    for (int i = 0; i < 100; i++) dio_tween_progress(app, 1, NULL, NULL);
}

WORLD_TEST(g2_a_tween_may_cancel_itself_and_another) {
    float values[3] = {0};
    DioTween victim;
    DioTweenOptions options = dio_tween_options();
    options.on_update = cancel_self_and_another;
    options.on_done = journal_tween;
    options.user = &victim;
    dio_tween_float(app, &values[0], 1, 0.5f, &options, NULL);
    victim = dio_tween_float(app, &values[1], 1, 1, NULL, NULL);
    dio_tween_float(app, &values[2], 1, 1, NULL, NULL);
    assert_values(app, values[2], 0.5f, 0.5, 1);
    assert_true(values[0] == 1 && values[1] == 0);
    assert_journal("");
}

static void destroy_node(DioApp *app, DioTimer timer, void *user) {
    (void)timer;
    dio_node_destroy(app, *(DioNode *)user);
}

WORLD_TEST(g3_a_tween_ends_with_its_node) {
    DioTweenOptions options = dio_tween_options();
    options.on_done = journal_tween;
    options.user = "completed";
    DioNode early = dio_node_create(app, NULL, NULL), late = dio_node_create(app, NULL, NULL);
    DioTween first = dio_tween_position(app, early, (DioVec3){1, 0, 0}, 1, &options, NULL);
    dio_tween_position(app, late, (DioVec3){1, 0, 0}, 1, &options, NULL);
    dio_node_destroy(app, early);
    DioNode in_its_slot = dio_node_create(app, NULL, NULL);
    assert_false(dio_tween_is_active(app, first));
    dio_timer_after(app, 1, destroy_node, &late, NULL, NULL);
    dio_app_step(app, 1);
    assert_journal("");
    assert_vec3_near(dio_node_position(app, in_its_slot), 0, 0, 0, 0);
}

WORLD_TEST(bad_tweens_are_refused) {
    DioError error;
    float value = 0, many[64] = {0};
    DioTweenOptions options = dio_tween_options();
    options.interpolation = DIO_INTERPOLATE_BEZIER;
    assert_int_equal(dio_tween_float_through(app, &value, many, 64, 1, &options, &error).id, 0);
    assert_contains(error.message, "at most 63");
    assert_int_equal(dio_tween_float_through(app, &value, many, 0, 1, NULL, &error).id, 0);
    assert_int_equal(dio_tween_float(app, NULL, 1, 1, NULL, &error).id, 0);
    assert_int_equal(dio_tween_float(app, &value, NAN, 1, NULL, &error).id, 0);
    assert_int_equal(dio_tween_rotation(app, world->camera, (DioQuat){0}, 1, NULL, &error).id, 0);
    assert_int_equal(dio_tween_scale(app, (DioNode){0}, (DioVec3){0}, 1, NULL, &error).id, 0);
    assert_contains(error.message, "dio_tween_scale: the node is null");
    assert_int_equal(dio_tween_progress(app, -1, NULL, &error).id, 0);
    assert_contains(error.message, "the seconds must be");
    options.repeat = DIO_REPEAT_FOREVER;
    assert_int_equal(dio_tween_progress(app, 0, &options, &error).id, 0);
    assert_contains(error.message, "needs a duration");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(g9_a_tween_runs_and_shows_with_no_further_call),
        world_test(callbacks_come_in_order_with_the_eased_progress),
        world_test(a_node_can_go_with_a_tween_that_completes_but_not_with_one_that_is_cancelled),
        world_test(the_start_value_is_read_when_the_delay_is_over),
        world_test(the_final_value_is_exact_before_completion),
        world_test(repeats_carry_left_over_time_and_wait_between_runs),
        world_test(yoyo_reverses_every_other_run),
        world_test(a_list_is_followed_by_lines_a_bezier_or_a_catmull_rom),
        world_test(a_chain_passes_on_its_time_and_its_cancellation),
        world_test(a_tween_can_be_chained_to_one_in_its_last_update),
        world_test(rotation_goes_the_short_way_and_scale_overshoots),
        world_test(tweens_in_2d_leave_z_alone),
        world_test(opacity_and_colour_stay_in_range_when_an_easing_overshoots),
        world_test(g2_a_tween_may_cancel_itself_and_another),
        world_test(g3_a_tween_ends_with_its_node),
        world_test(bad_tweens_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
