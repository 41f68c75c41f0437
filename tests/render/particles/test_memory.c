// The allocations of drawing particles, counted and made to fail.
#include "emitters.h"
#include "support/allocations.h"
#include "support/picture.h"

// Each form, sorted and lit, in 3D and floating in 2D.
static bool fill_world(DioApp *app, DioEmitterOptions emitter, DioError *error) {
    DioEffectSettings settings = dio_effect_settings();
    for (int i = 0; i < 4; i++) {
        emitter.draw = (DioParticleForm)(DIO_DRAW_BILLBOARD + i % 3);
        settings.is_2d = i == 3;
        DioNode effect = dio_effect_spawn_emitter(app, &emitter, &settings, error);
        if (!effect.id || !dio_effect_burst(app, effect, NULL, 5, error)) return false;
        if (settings.is_2d) dio_node_set_floating(app, effect, DIO_ANCHOR_CENTER);
    }
    run_for(app, 2);
    DioNode camera = dio_camera_create(app, NULL, error);
    dio_node_set_position(app, camera, (DioVec3){0, 0, 10});
    return camera.id && dio_app_draw(app, error);
}

PICTURE_TEST(a_steady_frame_allocates_nothing) {
    assert_true(fill_world(
        app, emitter_with(app, "rate=60;lifetime=0.21;speed=1;lit=on;sort=depth;trail_time=0.1"),
        NULL));
    for (int frame = 0; frame < 50; frame++) {
        if (frame == 30) allocations = 0;
        run_for(app, 1);
        assert_true(dio_app_draw(app, NULL));
    }
    assert_int_equal(allocations, 0);
    assert_in_range(dio_app_stats(app)->particles, 4 * 11, 4 * 13);
}

// A birth that finds no memory is left out, and the log says so.
static void note_failure(DioLogLevel level, const char *message, void *error) {
    assert_int_equal(level, DIO_LOG_ERROR);
    assert_contains(message, "out of memory");
    ((DioError *)error)->code = DIO_ERROR_MEMORY;
}

TEST(each_allocation_can_fail_with_an_error_and_no_leak) {
    DioAppOptions options = picture_options();
    options.shader_cache = false; // it rightly carries on without memory
    long failures = 0;
    for (bool done = false; !done; failures++) {
        DioApp *app = dio_app_create("", &options, NULL);
        DioEmitterOptions emitter = emitter_with(app, "speed=2;lit=on;sort=depth");
        DioError error = {0};
        dio_assets_on_log(dio_app_assets(app), note_failure, &error);
        allocations = 0;
        doomed_allocation = failures + 1;
        done = fill_world(app, emitter, &error) && error.code == DIO_OK;
        assert_int_equal(done, allocations < doomed_allocation);
        doomed_allocation = 0;
        assert_int_equal(error.code, done ? DIO_OK : DIO_ERROR_MEMORY);
        dio_app_destroy(app);
    }
    assert_true(failures > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(each_allocation_can_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
