// The allocations of made meshes, instanced sets and blob shadows, counted and made to fail.
#include "support/allocations.h"
#include "support/rigs.h"
#include "support/world.h"

static const DioBounds field = {{-40, 0, -40}, {40, 0, 40}};

WORLD_TEST(moving_instances_with_blobs_allocates_nothing_once_it_is_steady) {
    dio_app_set_cast_ground_shadow(app, true);
    DioNode set =
        dio_instances_spawn(app, load_file(dio_app_assets(app), arm_file(true)), NULL, NULL);
    dio_clip_play(app, set, "Swing", NULL, NULL);
    dio_instances_scatter(app, set, 600, field, NULL, NULL);
    dio_camera_frame(app, world->camera, (DioBounds){{-50, -5, -50}, {50, 5, 50}},
                     (DioVec3){0, 1, 1}, NULL);
    DioRandom random = dio_random_seed(1, 0);
    for (int frame = 0; frame < 16; frame++) {
        if (frame == 1) allocations = 0;
        for (int i = 0; i < 100; i++) {
            DioInstance moved =
                dio_instance_from_position((DioVec3){dio_random_float(&random, -40, 40), 0, 0});
            dio_instances_remove(app, set, i, NULL);
            dio_instances_add(app, set, &moved, 1, NULL);
        }
        dio_app_step(app, 0.1f);
        assert_int_equal(world_draw(world)->instances, 1200);
    }
    assert_int_equal(allocations, 0);
}

static bool make_meshes(DioApp *app, DioAsset arm, DioAsset image, DioError *error) {
    DioMeshOptions options = dio_mesh_options();
    options.normal_map = image;
    options.smooth = true;
    DioMeshArrays arrays = {3, (DioVec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                            .uvs = (DioVec2[]){{0, 1}, {1, 1}, {0, 0}}};
    return dio_mesh_spawn(app, &arrays, &options, error).id &&
           dio_mesh_spawn_capsule(app, (DioVec3){0}, 1, 3, options.tint, error).id &&
           dio_mesh_spawn_part(app, arm, 0, error).id;
}

static bool draw_set(DioApp *app, DioAsset arm, DioAsset image, DioError *error) {
    (void)image;
    DioNode set = dio_instances_spawn(app, arm, NULL, error);
    return set.id && dio_instances_scatter(app, set, 200, field, NULL, error) == 200 &&
           dio_blob_set_options(app, set, NULL, error) && dio_app_draw(app, error);
}

typedef bool (*Work)(DioApp *app, DioAsset arm, DioAsset image, DioError *error);

// Arrays that a try has grown stay so, which renumbers the later allocations; so each number is
// tried twice.
static void fail_each_allocation(DioApp *app, Work work) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset image = dio_image_create(assets, 1, 1, NULL, NULL);
    long failures = 0;
    for (bool done = false; !done; failures++) {
        DioAsset arm = load_file(assets, arm_file(true));
        DioError error = {0};
        allocations = 0;
        doomed_allocation = failures / 2 + 1;
        done = work(app, arm, image, &error);
        assert_int_equal(done, allocations < doomed_allocation);
        doomed_allocation = 0;
        assert_int_equal(error.code, done ? DIO_OK : DIO_ERROR_MEMORY);
        dio_node_destroy(app, dio_app_world(app));
        dio_asset_release(assets, arm);
        assert_false(dio_asset_is_valid(assets, arm));
    }
    assert_true(failures > 30);
}

TEST(each_allocation_can_fail_with_an_error_and_no_leak) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 8;
    options.shader_cache = false; // it rightly carries on without memory
    DioApp *app = dio_app_create("", &options, NULL);
    fail_each_allocation(app, make_meshes);
    fail_each_allocation(app, draw_set);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(moving_instances_with_blobs_allocates_nothing_once_it_is_steady),
        cmocka_unit_test(each_allocation_can_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
