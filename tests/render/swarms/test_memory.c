// The allocations of swarms, counted and made to fail.
#include "cast.h"

#include "support/allocations.h"

enum { WAYS = 3 };

// A shared pose, a table of vertices and one of joints, each with all that can be asked of it.
static DioEmitterOptions busy_emitter(int way) {
    DioEmitterOptions emitter = emitter_of("dome");
    emitter.per_particle_phase = way > 0;
    emitter.pose_table_limit = way == 2 ? 0 : 32;
    emitter.baked_frames = 2;
    emitter.shape = DIO_EMIT_MESH;
    emitter.cast_ground_shadow = true;
    emitter.sort = DIO_SORT_DEPTH;
    emitter.rate = 50;
    emitter.lifetime = (DioRange){1, 1};
    emitter.speed = (DioRange){0, 20};
    return emitter;
}

WORLD_TEST(a_steady_frame_allocates_nothing) {
    name_file(app, "dome", dome_file(DOME_MORPH));
    for (int way = 0; way < WAYS; way++) {
        DioEmitterOptions emitter = busy_emitter(way);
        start_effect(app, &emitter);
    }
    for (int frame = 0; frame < 24; frame++) {
        if (frame == 8) allocations = 0;
        dio_app_step(app, 0.2f);
        assert_true(world_draw(world)->particles > 10);
    }
    assert_int_equal(allocations, 0);
}

static void ignore_message(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

// Arrays that a try has grown stay so, which renumbers the later allocations; so each number is
// tried twice.
TEST(each_allocation_can_fail_with_an_error_and_no_leak) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 8;
    options.shader_cache = false; // it rightly carries on without memory
    DioApp *app = dio_app_create("", &options, NULL);
    dio_assets_on_log(dio_app_assets(app), ignore_message, NULL);
    for (int way = 0; way < WAYS; way++) {
        DioEmitterOptions emitter = busy_emitter(way);
        long failures = 0;
        for (bool reached_all = false; !reached_all; failures++) {
            DioAsset dome = name_file(app, "dome", dome_file(DOME_MORPH));
            DioError error = {0};
            allocations = 0;
            doomed_allocation = failures / 2 + 1;
            DioNode effect = dio_effect_spawn_emitter(app, &emitter, NULL, &error);
            bool done = effect.id && dio_effect_burst(app, effect, NULL, 1, &error) &&
                        dio_app_draw(app, &error);
            reached_all = allocations < doomed_allocation;
            doomed_allocation = 0;
            assert_true(done || !reached_all);
            assert_int_equal(error.code, done ? DIO_OK : DIO_ERROR_MEMORY);
            dio_node_destroy(app, dio_app_world(app));
            dio_asset_unload(dio_app_assets(app), "dome", NULL);
            assert_false(dio_asset_is_valid(dio_app_assets(app), dome));
        }
        assert_true(failures > 40);
    }
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(each_allocation_can_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
