// Input's allocations, counted and made to fail.
#include "hands.h"
#include "support/allocations.h"

#include "support/rigs.h"
#include "support/scratch.h"

static void count_event(DioApp *app, const DioRegionEvent *event, void *count) {
    (void)app, (void)event;
    ++*(int *)count;
}

static void play_a_little(DioApp *app) {
    tap(app, DIO_KEY_SPACE);
    click(app, 48, 32);
    run_steps(app, 4);
}

WORLD_TEST(steady_input_over_a_skinned_region_allocates_nothing) {
    int events = 0;
    must_bind(app, "jump", "Space");
    dio_region_create(app, world_spawn(world, arm_file(true)), count_event, &events, NULL, NULL);
    play_a_little(app);
    long before = allocations;
    for (int i = 0; i < 20; i++) play_a_little(app);
    assert_int_equal(allocations, before);
    assert_int_equal(events, 1 + 21 * 3);
}

WORLD_TEST(any_one_allocation_may_fail) {
    Scratch scratch = {0};
    const char *path = scratch_path(&scratch, "run.json");
    DioNode arm = world_spawn(world, arm_file(true));
    int events = 0;
    for (long failing = 1; doomed_allocation <= allocations; failing++) {
        doomed_allocation = allocations + failing;
        DioRegion region = dio_region_create(app, arm, count_event, &events, NULL, NULL);
        dio_action_bind(app, "jump", "Space, Pad A", NULL);
        dio_replay_record(app, path, NULL);
        dio_input_send(app, &(DioInputEvent){.type = DIO_INPUT_TEXT, .text = "a"}, NULL);
        dio_input_send(app, &(DioInputEvent){DIO_INPUT_POINTER_MOVE, .x = 48, .y = 32}, NULL);
        dio_clipboard_set_text(app, "b", NULL);
        assert_non_null(dio_clipboard_text(app));
        run_steps(app, 2);
        if (!dio_replay_stop(app, NULL)) dio_replay_stop(app, NULL);
        dio_replay_play(app, path, NULL);
        run_steps(app, 3);
        dio_region_destroy(app, region);
    }
    doomed_allocation = 0;
    assert_contains(world->log, "out of memory");
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(steady_input_over_a_skinned_region_allocates_nothing),
        world_test(any_one_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
