// The allocations of effects, counted and made to fail.
#include "trial.h"

#include "support/allocations.h"
#include "support/scratch.h"

#include <string.h>

WORLD_TEST(steady_steps_allocate_nothing) {
    DioEmitterOptions all[] = {burst_of(50), steady(0)};
    set(&all[0], "rate=600; loop=on; lifetime=0.2..0.5; noise=2; gravity=0,-9,0; collision=ground; "
                 "size_over_life=0:1, 1:0; sub_emitters=1");
    all[0].sub_emitters.items[0].emitter = all[1].name = "puff";
    all[1].lifetime = RANGE(0.1F, 0.1F);
    DioNode node = play_all(app, all, 2, false);
    run(app, 150);
    long before = allocations;
    run(app, 120);
    assert_true(dio_effect_kill_sphere(app, node, V3(0, 0, 0), 0.01F) > 0);
    assert_true(dio_effect_seek(app, node, 1, NULL));
    assert_int_equal(allocations, before);
}

static const char text[] =
    "{\"version\": 1, \"new\": 1, \"emitters\": [{\"size_over_life\": [[0, 1], [1, 0]], "
    "\"lifetime\": 0.01, \"rate\": 600, \"draw\": \"none\", \"model\": \"a.obj\", "
    "\"sub_emitters\": [{\"emitter\": \"puff\", \"odd\": 2}]}, {\"name\": \"puff\"}]}";

// False at the first call that fails.
static bool use_an_effect(DioApp *app, const char *path, DioAsset *asset, DioError *error) {
    DioAssets *assets = dio_app_assets(app);
    DioEmitterOptions emitter = dio_emitter_options();
    *asset = dio_asset_load_memory(assets, path, text, strlen(text), NULL, error);
    DioNode node = asset->id ? dio_effect_spawn(app, *asset, NULL, error) : (DioNode){0};
    if (!node.id) return false;
    run(app, 3);
    if (!dio_effect_insert_emitter(assets, *asset, 0, &emitter, error)) return false;
    run(app, 1);
    return dio_effect_remove_emitter(assets, *asset, 2, error) &&
           dio_effect_set_text(assets, *asset, text, error) &&
           dio_effect_burst(app, node, NULL, 500, error) &&
           dio_effect_text(assets, *asset, error) && dio_effect_save(assets, *asset, NULL, error);
}

WORLD_TEST(any_one_allocation_may_fail) {
    Scratch scratch = {0};
    const char *path = scratch_path(&scratch, "a.diofx");
    for (long failing = 1;; failing++) {
        DioError error = {0};
        DioAsset asset;
        world->log[0] = '\0';
        long doomed = allocations + failing;
        doomed_allocation = doomed;
        bool worked = use_an_effect(app, path, &asset, &error);
        doomed_allocation = 0;
        bool has_failed = allocations >= doomed;
        run(app, 1);
        dio_node_destroy(app, dio_app_world(app));
        dio_asset_release(dio_app_assets(app), asset);
        assert_false(dio_asset_is_valid(dio_app_assets(app), asset));
        if (!has_failed) {
            assert_true(worked && failing > 30);
            break;
        }
        if (!worked && !strstr(world->log, "out of memory"))
            assert_contains(error.message, "out of memory");
    }
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(steady_steps_allocate_nothing),
        world_test(any_one_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
