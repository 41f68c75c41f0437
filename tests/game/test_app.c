// Making apps, taking pictures, and misusing handles.
#include "support/scratch.h"
#include "support/world.h"

#include "asset/image_codec.h"

#include <stdlib.h>
#include <string.h>

TEST(without_a_display_a_window_is_an_error_and_not_a_silent_offscreen) {
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    setenv("SDL_VIDEODRIVER", "x11,offscreen", 1); // never a console that the tests run on
    DioError error;
    assert_false(dio_display_is_available());
    assert_null(dio_app_create("test", NULL, &error));
    assert_int_equal(error.code, DIO_ERROR_PLATFORM);
    assert_contains(error.message, "no display");
}

TEST(bad_options_are_refused_by_name) {
    DioError error;
    assert_null(dio_app_create("test", &(DioAppOptions){.width = 5}, &error));
    assert_contains(error.message, "dio_app_options()");
    DioAppOptions options = dio_app_options();
    options.width = 0;
    assert_null(dio_app_create("test", &options, &error));
    assert_contains(error.message, "DioAppOptions.width cannot be 0");
}

WORLD_TEST(two_apps_on_different_apis_take_turns) {
    world_spawn(world, square_file(1, UNLIT));
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 1;
    options.graphics = DIO_GRAPHICS_CORE;
    options.background = dio_color_from_hex(0xFF0000);
    DioApp *other = dio_app_create("other", &options, NULL);
    assert_contains(dio_app_renderer_name(app), "OpenGL ES 3.");
    assert_contains(dio_app_renderer_name(other), "Core Profile");
    for (int turn = 0; turn < 2; turn++) {
        uint8_t pixel[4];
        world_draw(world);
        assert_grey(world_pixel(world, 0, 0), 1);
        assert_true(dio_app_read_pixels(other, pixel, sizeof pixel, NULL));
        assert_linear(pixel, 1, 0, 0);
    }
    dio_app_destroy(other);
    assert_int_equal(world_draw(world)->triangles, 2);
}

WORLD_TEST(a_screenshot_is_the_picture_as_a_png) {
    dio_node_set_position(app, world_spawn(world, square_file(1, UNLIT)), (DioVec3){1, 2, 0});
    Scratch scratch = {0};
    const char *path = scratch_path(&scratch, "shot.png");
    assert_true(dio_app_screenshot(app, path, NULL));
    Bytes file;
    Image image;
    DioError error;
    static uint8_t decoded[sizeof world->pixels];
    assert_true(file_read(path, &scratch.arena, &file, &error) &&
                image_measure(file, &image, &error));
    assert_true(image.width == WORLD_PIXELS && image.height == WORLD_PIXELS);
    assert_true(image_decode(file, &image, decoded, &error));
    world_draw(world);
    assert_grey(world_pixel(world, 1, 2), 1);
    assert_memory_equal(decoded, world->pixels, sizeof decoded);

    assert_false(dio_app_screenshot(app, scratch_path(&scratch, "absent/shot.png"), &error));
    assert_int_equal(error.code, DIO_ERROR_IO);
    assert_contains(error.message, "absent/shot.png");
    assert_false(dio_app_read_pixels(app, decoded, sizeof decoded - 1, &error));
    assert_contains(error.message, "16384 bytes");
    scratch_remove(&scratch);
}

WORLD_TEST(the_games_first_camera_replaces_the_automatic_one) {
    assert_int_not_equal(dio_camera_create(app, NULL, NULL).id, dio_app_camera(app).id);
    dio_node_destroy(app, world->camera);
    DioNode automatic = dio_app_camera(app);
    assert_true(dio_node_is_valid(app, automatic));
    DioNode own = dio_camera_create(app, NULL, NULL);
    assert_int_equal(dio_app_camera(app).id, own.id);
}

WORLD_TEST(lenses_and_cones_that_cannot_work_are_refused) {
    DioError error;
    DioCameraOptions lens = dio_camera_options();
    lens.near_plane = 0;
    assert_false(dio_camera_set_options(app, world->camera, &lens, &error));
    assert_contains(error.message, "near_plane must be above 0");
    DioLightOptions cone = dio_light_options();
    cone.inner_angle = 1;
    assert_int_equal(dio_light_create(app, DIO_LIGHT_SPOT, &cone, &error).id, 0);
    assert_contains(error.message, "must not exceed outer_angle");
    assert_false(dio_camera_get_options(app, world->camera, (DioCameraOptions *)&cone, &error));
    assert_contains(error.message, "dio_camera_options()");
}

static void misuse(DioApp *app, DioNode node, const char *cause) {
    DioError error;
    DioLightOptions light = dio_light_options();
    DioCameraOptions lens = dio_camera_options();
    DioVec3 side = {1, 1, 1};
#define REFUSES(call)                                                                              \
    (error.message[0] = '\0', assert_false(call), assert_contains(error.message, cause))
    REFUSES(dio_clip_play(app, node, "Swing", NULL, &error));
    REFUSES(dio_model_set_filter(app, node, DIO_FILTER_LINEAR, &error));
    REFUSES(dio_light_get_options(app, node, &light, &error));
    REFUSES(dio_light_set_options(app, node, NULL, &error));
    REFUSES(dio_camera_get_options(app, node, &lens, &error));
    REFUSES(dio_camera_set_options(app, node, NULL, &error));
    REFUSES(dio_camera_use(app, node, &error));
    REFUSES(dio_camera_frame(app, node, (DioBounds){0}, side, &error));
    REFUSES(dio_camera_frame_node(app, node, node, side, &error));
    dio_clip_pause(app, node);
    dio_clip_resume(app, node);
    dio_clip_seek(app, node, 1);
    dio_clip_stop(app, node);
    dio_node_look_at(app, node, side);
    dio_node_snap(app, node);
    dio_node_set_visible(app, node, false);
    dio_node_set_visibility_layer(app, node, 2);
    DioBounds bounds;
    assert_false(dio_node_bounds(app, node, &bounds) || dio_clip_is_playing(app, node));
    assert_int_equal(dio_model_asset(app, node).id + dio_node_first_child(app, node).id +
                         dio_node_find(app, node, "Rig").id,
                     0);
    assert_string_equal(dio_node_extras(app, node), "");
}

WORLD_TEST(null_stale_and_wrong_handles_do_no_harm) {
    DioNode model = world_spawn(world, square_file(1, "")),
            stale = world_spawn(world, square_file(1, ""));
    dio_node_destroy(app, stale);
    misuse(NULL, model, "the app is NULL");
    misuse(app, (DioNode){0}, "the node is null");
    misuse(app, stale, "destroyed");
    misuse(app, (DioNode){dio_model_asset(app, model).id}, "not from this app");
    assert_string_equal(world->log, "");
    misuse(app, dio_node_create(app, "Plain", NULL), "the node \"Plain\" is not");
    assert_contains(world->log, "dio_clip_pause: the node \"Plain\" is not a model");
    assert_int_equal(world_draw(world)->triangles, 2);
}

WORLD_TEST(a_handle_from_another_set_is_refused) {
    DioAssets *others = dio_assets_create(NULL, NULL);
    DioAsset foreign = load_file(others, square_file(1, ""));
    world_spawn(world, square_file(1, ""));
    DioError error;
    assert_int_equal(dio_model_spawn(app, foreign, NULL, &error).id, 0);
    assert_contains(error.message, "not from this set");
    dio_assets_destroy(others);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_display_a_window_is_an_error_and_not_a_silent_offscreen),
        cmocka_unit_test(bad_options_are_refused_by_name),
        world_test(two_apps_on_different_apis_take_turns),
        world_test(a_screenshot_is_the_picture_as_a_png),
        world_test(the_games_first_camera_replaces_the_automatic_one),
        world_test(lenses_and_cones_that_cannot_work_are_refused),
        world_test(null_stale_and_wrong_handles_do_no_harm),
        world_test(a_handle_from_another_set_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
