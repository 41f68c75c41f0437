#include "village.h"

#include "support/allocations.h"
#include "support/rigs.h"

static void switch_clips(DioApp *app, DioNode node, void *user) {
    play(app, node, ++*(int *)user % 2 ? "Up" : "Right", 0.5f);
}

WORLD_TEST(fades_events_and_subtrees_allocate_nothing_once_they_have_run) {
    DioNode level = world_spawn(world, village_file()), hero = dio_node_find(app, level, "Hero");
    int switches = 0;
    play(app, level, "All", 0);
    play(app, hero, "Right", 0);
    dio_clip_add_event(app, hero, "Right", 0.05f, switch_clips, &switches, NULL);
    dio_clip_add_event(app, hero, "Up", 0.05f, switch_clips, &switches, NULL);
    for (int step = 0; step < 30; step++) {
        if (step == 3) allocations = 0;
        dio_morph_set_weight(app, level, "Stretch", (float)step / 30, NULL);
        dio_app_step(app, 0.1f);
        assert_true(dio_app_draw(app, NULL));
    }
    assert_int_equal(switches, 30);
    assert_int_equal(allocations, 0);
}

static bool use_village(DioApp *app, DioAsset village, DioAsset arm, DioError *error) {
    static int switches;
    DioModelOptions fitted = dio_model_options();
    fitted.size = 2;
    DioClipOptions fading = dio_clip_options();
    fading.fade = 1;
    DioNode level = dio_model_spawn(app, village, &fitted, error);
    DioNode hero = dio_node_find(app, level, "Hero");
    DioNode prop = level.id ? dio_model_spawn(app, arm, NULL, error) : level;
    return prop.id && dio_clip_play(app, hero, "Up", &fading, error) &&
           dio_clip_add_event(app, hero, "Up", 1, switch_clips, &switches, error) &&
           dio_morph_set_weight(app, level, "Lift", 1, error) &&
           dio_model_attach(app, hero, "Hand", prop, error) &&
           dio_model_add_clips(app, level, arm, error) &&
           dio_clip_play(app, level, "test/Reach", &fading, error) &&
           dio_model_add_clips(app, dio_node_find(app, level, "Windmill"), village, error);
}

WORLD_TEST(each_allocation_can_fail_with_an_error_and_no_leak) {
    long failures = 0;
    DioAssets *assets = dio_app_assets(app);
    for (bool done = false; !done; failures++) {
        DioAsset village = load_file(assets, village_file()),
                 arm = load_file(assets, arm_file(false));
        DioError error = {0};
        allocations = 0;
        doomed_allocation = failures + 1;
        done = use_village(app, village, arm, &error);
        assert_int_equal(done, allocations < doomed_allocation);
        assert_int_equal(error.code, done ? DIO_OK : DIO_ERROR_MEMORY);
        doomed_allocation = 0;
        dio_app_step(app, 0.1f);
        dio_node_destroy(app, dio_app_world(app));
        dio_asset_release(assets, village);
        dio_asset_release(assets, arm);
        assert_false(dio_asset_is_valid(assets, village) || dio_asset_is_valid(assets, arm));
    }
    assert_true(failures > 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(fades_events_and_subtrees_allocate_nothing_once_they_have_run),
        world_test(each_allocation_can_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
