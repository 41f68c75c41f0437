// Orbiting and chasing cameras, and points between a camera and the screen.
#include "support/picture.h"

#include "game/app.h"

#include <math.h>

#define SEND(kind, ...)                                                                            \
    assert_true(dio_input_send(app, &(DioInputEvent){.type = DIO_INPUT_##kind, __VA_ARGS__}, NULL))

static DioOrbitOptions orbit_at(float yaw, float pitch, float distance) {
    DioOrbitOptions options = dio_orbit_options();
    options.yaw = yaw;
    options.pitch = pitch;
    options.distance = distance;
    return options;
}

static DioNode orbiter(DioApp *app, DioNode target, const DioOrbitOptions *options) {
    DioNode camera = dio_camera_create(app, NULL, NULL);
    assert_true(dio_camera_orbit(app, camera, target, options, NULL));
    return camera;
}

static void assert_looks_at(DioApp *app, DioNode camera, DioVec3 point) {
    DioScreenPoint seen;
    assert_true(dio_screen_project(app, camera, point, &seen) && seen.in_view);
    assert_near(seen.position.x, 32, 1e-2);
    assert_near(seen.position.y, 32, 1e-2);
}

static void assert_orbit(DioApp *app, DioNode camera, DioVec3 center, float yaw, float pitch,
                         float distance) {
    assert_vec3_near(
        dio_node_world_position(app, camera), center.x + distance * cosf(pitch) * sinf(yaw),
        center.y + distance * sinf(pitch), center.z + distance * cosf(pitch) * cosf(yaw), 2e-3);
    assert_looks_at(app, camera, center);
    DioMat4 world = dio_node_world_matrix(app, camera);
    assert_vec3_near(((DioVec3){world.m[0], world.m[1], world.m[2]}), cosf(yaw), 0, -sinf(yaw),
                     1e-3);
}

static void head(DioApp *app, DioNode node, float heading) {
    dio_node_set_rotation(app, node, dio_quat_from_axis_angle((DioVec3){0, 1, 0}, heading));
}

static const DioVec3 origin = {0, 0, 0};

PICTURE_TEST(an_orbit_keeps_to_its_target_and_its_limits_under_any_parent) {
    DioNode hero = dio_node_create(app, NULL, NULL), mount = dio_node_create(app, NULL, NULL);
    DioOrbitOptions options = orbit_at(0.5f, 0.3f, 6);
    options.center.y = 1;
    options.max_yaw = 1;
    options.max_pitch = PI / 2;
    options.min_distance = 2;
    DioNode camera = orbiter(app, hero, &options);
    assert_orbit(app, camera, (DioVec3){0, 1, 0}, 0.5f, 0.3f, 6);
    head(app, mount, 2);
    dio_node_set_parent(app, camera, mount, NULL);
    dio_node_set_position(app, hero, (DioVec3){3, 0, -4});
    dio_app_step(app, 0.01f);
    assert_orbit(app, camera, (DioVec3){3, 1, -4}, 0.5f, 0.3f, 6);
    dio_node_destroy(app, hero);
    assert_true(dio_orbit_set_goal(app, camera, (DioOrbit){{0, 2, 0}, 9, 9, -9}, NULL));
    assert_orbit(app, camera, (DioVec3){3, 2, -4}, 1, PI / 2, 2);
    dio_app_step(app, 0.01f);
    assert_orbit(app, camera, (DioVec3){3, 2, -4}, 1, PI / 2, 2);

    assert_true(dio_camera_follow(app, camera, (DioNode){0}, NULL, NULL));
    dio_node_set_position(app, camera, origin);
    dio_app_step(app, 0.01f);
    assert_vec3_near(dio_node_position(app, camera), 0, 0, 0, 0);
}

PICTURE_TEST(a_3d_camera_that_is_given_no_offset_follows_from_where_it_is) {
    DioNode hero = dio_node_create(app, NULL, NULL), camera = dio_camera_create(app, NULL, NULL);
    dio_node_set_position(app, hero, (DioVec3){1, 0, 0});
    dio_node_set_position(app, camera, (DioVec3){1, 6, 11});
    assert_true(dio_camera_follow(app, camera, hero, NULL, NULL));
    dio_node_set_position(app, hero, (DioVec3){3, 1, 0});
    dio_app_step(app, 0.01f);
    assert_vec3_near(dio_node_position(app, camera), 3, 7, 11, 1e-5);

    dio_node_set_position(app, hero, (DioVec3){100, 0, 0});
    assert_true(dio_camera_follow(app, camera, hero, NULL, NULL));
    assert_vec3_near(dio_node_position(app, camera), 100, 6, 11, 1e-5);

    DioFollowOptions above = dio_follow_options();
    above.offset.y = 2;
    assert_true(dio_camera_follow(app, camera, hero, &above, NULL));
    assert_vec3_near(dio_node_position(app, camera), 100, 2, 0, 1e-5);
}

PICTURE_TEST(an_orbit_starts_from_where_the_camera_is) {
    DioNode camera = dio_camera_create(app, NULL, NULL);
    dio_node_set_position(app, camera, (DioVec3){-4, 3, 0});
    assert_true(dio_camera_orbit(app, camera, (DioNode){0}, NULL, NULL));
    assert_orbit(app, camera, origin, -PI / 2, atan2f(3, 4), 5);
    DioOrbitOptions behind = dio_orbit_options();
    behind.min_yaw = PI;
    behind.max_yaw = 2 * PI;
    dio_camera_orbit(app, camera, (DioNode){0}, &behind, NULL);
    assert_near(dio_orbit_goal(app, camera).yaw, 1.5 * PI, 1e-4);
}

PICTURE_TEST(an_orbit_eases_the_short_way_alike_at_any_frame_rate) {
    DioNode hero = dio_node_create(app, NULL, NULL);
    DioOrbitOptions options = orbit_at(3, 0, 4);
    options.damping = 2;
    options.center_damping = 5;
    for (int steps = 1; steps <= 100; steps *= 10) {
        dio_node_set_position(app, hero, origin);
        DioNode camera = orbiter(app, hero, &options);
        dio_orbit_set_goal(app, camera, (DioOrbit){origin, 4 - 2 * PI, 1, 8}, NULL);
        for (int i = 1; i <= steps; i++) {
            dio_node_set_position(app, hero, (DioVec3){10 * (float)i / (float)steps, 0, 0});
            dio_app_step(app, 1 / (float)steps);
        }
        float share = 1 - expf(-2);
        DioVec3 center = {10 - 2 * (1 - expf(-5)), 0, 0};
        assert_orbit(app, camera, center, 3 + share, share, 4 + 4 * share);
        dio_app_pause(app);
        dio_app_step(app, 1);
        assert_orbit(app, camera, center, 3 + share, share, 4 + 4 * share);
        dio_app_resume(app);
    }
}

static void drag(DioApp *app, float x, float y, float dx, float dy) {
    SEND(POINTER_MOVE, .x = x, .y = y, .dx = 9, .dy = 9);
    SEND(POINTER_DOWN, .button = DIO_BUTTON_LEFT, .x = x, .y = y);
    dio_app_step(app, 0.01f);
    SEND(POINTER_MOVE, .x = x + dx, .y = y + dy, .dx = dx, .dy = dy);
    dio_app_step(app, 0.01f);
    SEND(POINTER_UP, .button = DIO_BUTTON_LEFT, .x = x + dx, .y = y + dy);
    dio_app_step(app, 0.01f);
}

PICTURE_TEST(a_drag_and_the_wheel_steer_the_camera_that_they_start_over) {
    DioOrbitOptions options = orbit_at(0, 0, 10);
    options.controls = true;
    DioNode left = orbiter(app, (DioNode){0}, &options),
            right = orbiter(app, (DioNode){0}, &options);
    DioCameraOptions half = dio_camera_options();
    half.viewport_width = 0.5f;
    dio_camera_set_options(app, left, &half, NULL);
    half.viewport_x = 0.5f;
    half.projection = DIO_PROJECTION_ORTHOGRAPHIC;
    dio_camera_set_options(app, right, &half, NULL);
    drag(app, 24, 8, 16, 8);
    SEND(WHEEL, .x = 40, .y = 16, .dy = 2);
    dio_app_step(app, 0.01f);
    DioOrbit a = dio_orbit_goal(app, left), b = dio_orbit_goal(app, right);
    assert_vec3_near(((DioVec3){a.yaw, a.pitch, a.distance}), -PI / 4, PI / 8, 10, 1e-4);
    assert_vec3_near(((DioVec3){b.yaw, b.pitch, b.distance}), 0, 0, 10 * 0.85f * 0.85f, 1e-4);
    assert_near(dio_camera_zoom(app, right), 1 / (0.85 * 0.85), 1e-4);
    assert_near(dio_camera_zoom(app, left), 1, 0);
}

static void ignore(DioApp *app, const DioRegionEvent *event, void *user) {
    (void)app, (void)event, (void)user;
}

PICTURE_TEST(a_button_takes_the_press_and_the_wheel_but_a_thing_in_the_world_does_not) {
    DioOrbitOptions options = orbit_at(0, 0, 10);
    options.controls = true;
    DioNode camera = orbiter(app, (DioNode){0}, &options);
    DioNode button = dio_shape_create_rect(app, (DioRect){0, 0, 20, 20}, NULL, NULL);
    dio_node_set_floating(app, button, DIO_ANCHOR_TOP_LEFT);
    dio_region_create(app, button, ignore, NULL, NULL, NULL);
    dio_region_create(app, dio_mesh_spawn_sphere(app, origin, 3, (DioColor){1, 1, 1, 1}, NULL),
                      ignore, NULL, NULL, NULL);
    SEND(POINTER_MOVE, .x = 8, .y = 8);
    SEND(WHEEL, .x = 8, .y = 8, .dy = 2);
    drag(app, 8, 8, 32, 0);
    assert_orbit(app, camera, origin, 0, 0, 10);
    drag(app, 32, 32, -16, -16); // it ends on the button
    assert_orbit(app, camera, origin, PI / 4, -PI / 4, 10);
}

PICTURE_TEST(a_stick_or_the_games_own_action_turns_it_in_real_time) {
    DioOrbitOptions options = orbit_at(0, 0, 10);
    options.controls = true;
    DioNode by_stick = orbiter(app, (DioNode){0}, &options);
    dio_action_bind(app, "look", "Arrows", NULL);
    options.turn_action = "look";
    options.invert_y = true;
    DioNode by_keys = orbiter(app, (DioNode){0}, &options);
    dio_app_set_time_scale(app, 0.25f);
    SEND(PAD_CONNECT, .player = 1, .text = "Pad");
    SEND(PAD_CHANGE, .player = 1, .control = DIO_PAD_RIGHT_STICK_X, .value = 1);
    SEND(KEY_DOWN, .key = DIO_KEY_UP);
    for (int i = 0; i < 4; i++) dio_app_step(app, 0.1f);
    assert_orbit(app, by_stick, origin, -1, 0, 10);
    assert_orbit(app, by_keys, origin, 0, 1, 10);
}

PICTURE_TEST(a_chase_sits_behind_the_heading_whatever_the_tilt_or_scale) {
    DioNode hero = dio_node_create(app, NULL, NULL), camera = dio_camera_create(app, NULL, NULL);
    dio_node_set_position(app, hero, (DioVec3){10, 0, 20});
    dio_node_set_scale(app, hero, (DioVec3){3, 3, 3});
    dio_node_set_rotation(app, hero,
                          dio_quat_multiply(dio_quat_from_axis_angle((DioVec3){0, 1, 0}, PI / 2),
                                            dio_quat_from_axis_angle((DioVec3){1, 0, 0}, 0.7f)));
    DioChaseOptions options = dio_chase_options();
    options.offset.x = 1;
    options.look.z = 2;
    assert_true(dio_camera_chase(app, camera, hero, &options, NULL));
    for (int i = 0; i < 3; i++) {
        assert_vec3_near(dio_node_position(app, camera), 5, 2.5f, 19, 1e-4);
        assert_looks_at(app, camera, (DioVec3){12, 1, 20});
        dio_node_set_rotation(app, hero, dio_quat_from_axis_angle((DioVec3){1, 0, 0}, PI / 2));
        if (i == 1) dio_node_destroy(app, hero);
        dio_app_step(app, 0.1f);
    }
}

PICTURE_TEST(a_chase_lags_a_steady_run_and_turn_alike_at_any_frame_rate) {
    DioNode hero = dio_node_create(app, NULL, NULL), camera = dio_camera_create(app, NULL, NULL);
    for (int steps = 4; steps <= 400; steps *= 10) {
        dio_node_set_position(app, hero, origin);
        head(app, hero, 0);
        dio_camera_chase(app, camera, hero, NULL, NULL);
        for (int i = 1; i <= steps; i++) {
            float time = (float)i / (float)steps;
            dio_node_set_position(app, hero, (DioVec3){0, 0, 6 * time});
            head(app, hero, 8 * time); // more than a whole turn
            dio_app_step(app, 1 / (float)steps);
        }
        DioVec3 center = {0, 1, 6 - 0.6f * (1 - expf(-10))};
        float heading = 8 - 2 * (1 - expf(-4));
        assert_orbit(app, camera, center, heading + PI, atan2f(1.5f, 5), hypotf(1.5f, 5));
    }
}

static void run(DioApp *app, DioNode node, float seconds, void *user) {
    (void)user;
    dio_node_set_position(app, node, (DioVec3){dio_node_position(app, node).x + 8 * seconds, 0, 0});
}

PICTURE_TEST(between_steps_the_camera_is_drawn_part_of_the_way) {
    DioNode hero = dio_node_create(app, NULL, NULL);
    DioOrbitOptions options = orbit_at(0, 0, 10);
    DioNode camera = orbiter(app, hero, &options);
    dio_node_on_update(app, hero, run, NULL, NULL);
    for (int i = 0; i < 2; i++) dio_app_step(app, 0.5f);
    scene_settle(&app->scene, 0.25f);
    assert_vec3_near(affine_column(&app->scene.tree.worlds[app_slot(app, camera)], 3), 5, 0, 10,
                     1e-4);
}

PICTURE_TEST(points_go_to_a_viewport_of_a_virtual_screen_and_back) {
    dio_screen_set_resolution(app, 400, 200, DIO_SCALING_FIT, NULL);
    DioCameraOptions options = dio_camera_options();
    options.viewport_x = options.viewport_width = 0.5f;
    options.field_of_view = PI / 2;
    options.far_plane = 50;
    DioNode camera = dio_camera_create(app, &options, NULL);
    head(app, camera, PI / 2); // along -X, with -Z to its right
    DioScreenPoint seen;
    assert_true(dio_screen_project(app, camera, (DioVec3){-4, 1, -2}, &seen) && seen.in_view);
    assert_vec3_near(((DioVec3){seen.position.x, seen.position.y, seen.depth}), 350, 75, 4, 1e-3);
    DioVec3 point;
    assert_true(dio_screen_unproject(app, camera, (DioVec2){350, 75}, 8, &point));
    assert_vec3_near(point, -8, 2, -4, 1e-4);
    DioRay ray;
    assert_true(dio_screen_to_camera_ray(app, camera, (DioVec2){400, 100}, &ray));
    assert_vec3_near(ray.origin, -0.1f, 0, -0.1f, 1e-5);
    assert_vec3_near(ray.direction, -sqrtf(0.5f), 0, -sqrtf(0.5f), 1e-5);

    assert_true(dio_screen_project(app, camera, (DioVec3){4, 1, -2}, &seen));
    assert_true(!seen.in_front && !seen.in_view);
    assert_vec3_near(((DioVec3){seen.position.x, seen.position.y, seen.depth}), 350, 75, -4, 1e-3);
    const DioVec3 unseen[] = {{-60, 0, 0}, {-4, 0, 5}};
    for (int i = 0; i < 2; i++)
        assert_true(dio_screen_project(app, camera, unseen[i], &seen) && seen.in_front &&
                    !seen.in_view);
    assert_false(dio_screen_project(app, camera, (DioVec3){NAN, 0, 0}, &seen));

    options.projection = DIO_PROJECTION_ORTHOGRAPHIC;
    dio_camera_set_options(app, camera, &options, NULL);
    assert_true(dio_screen_unproject(app, camera, (DioVec2){340, 80}, 8, &point));
    assert_vec3_near(point, -8, 1, -2, 1e-4);
    options.zoom = 2;
    DioNode flat = dio_camera_create_2d(app, &options, NULL);
    assert_true(dio_screen_unproject(app, flat, (DioVec2){340, 80}, 8, &point));
    assert_vec3_near(point, 70, 40, 0, 1e-4);
    assert_false(dio_screen_to_camera_ray(app, flat, (DioVec2){340, 80}, &ray));
}

PICTURE_TEST(wrong_arguments_are_refused_with_their_reasons) {
    DioError error;
    DioNode camera = dio_camera_create(app, NULL, NULL), hero = dio_node_create(app, NULL, NULL);
    assert_false(dio_orbit_set_goal(app, camera, (DioOrbit){0}, &error));
    assert_contains(error.message, "call dio_camera_orbit first");
    assert_false(dio_camera_orbit(app, dio_camera_create_2d(app, NULL, NULL), hero, NULL, &error));
    assert_contains(error.message, "a 3D camera");
    assert_false(dio_camera_chase(app, camera, camera, NULL, &error));
    assert_contains(error.message, "moves with it");
    DioOrbitOptions orbit = dio_orbit_options();
    orbit.controls = true;
    orbit.drag_action = "grab";
    assert_false(dio_camera_orbit(app, camera, hero, &orbit, &error));
    assert_contains(error.message, "no action called \"grab\"");
    orbit.min_distance = 2e6f;
    assert_false(dio_camera_orbit(app, camera, hero, &orbit, &error));
    assert_contains(error.message, "above max_distance");
    DioChaseOptions chase = dio_chase_options();
    chase.look.y = chase.offset.y;
    chase.look.z = chase.offset.z;
    assert_false(dio_camera_chase(app, camera, hero, &chase, &error));
    assert_contains(error.message, "the point that it looks at");
    assert_true(dio_camera_orbit(app, camera, hero, NULL, NULL));
    assert_false(dio_orbit_set_goal(app, camera, (DioOrbit){.yaw = NAN}, &error));
    assert_contains(error.message, "must be finite");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(an_orbit_keeps_to_its_target_and_its_limits_under_any_parent),
        picture_test(a_3d_camera_that_is_given_no_offset_follows_from_where_it_is),
        picture_test(an_orbit_starts_from_where_the_camera_is),
        picture_test(an_orbit_eases_the_short_way_alike_at_any_frame_rate),
        picture_test(a_drag_and_the_wheel_steer_the_camera_that_they_start_over),
        picture_test(a_button_takes_the_press_and_the_wheel_but_a_thing_in_the_world_does_not),
        picture_test(a_stick_or_the_games_own_action_turns_it_in_real_time),
        picture_test(a_chase_sits_behind_the_heading_whatever_the_tilt_or_scale),
        picture_test(a_chase_lags_a_steady_run_and_turn_alike_at_any_frame_rate),
        picture_test(between_steps_the_camera_is_drawn_part_of_the_way),
        picture_test(points_go_to_a_viewport_of_a_virtual_screen_and_back),
        picture_test(wrong_arguments_are_refused_with_their_reasons),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
