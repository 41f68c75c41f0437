// Stages: their order, what they own, the stack, transitions and levels.
#include "game/journal.h"
#include "support/rigs.h"
#include "support/scratch.h"

#include "game/app.h"

#include <stdlib.h>

enum { CAVE = DIO_STAGE_USER };

static void add_stage(DioApp *app, int32_t id, const char *name) {
    DioStage stage = journal_stage(name);
    assert_true(dio_stage_set(app, id, &stage, NULL));
}

static void write_change(DioApp *app, const DioEvent *event, void *user) {
    (void)app, (void)user;
    journal_write("%d>%d", event->previous_stage, event->stage);
}

WORLD_TEST(a_step_runs_its_phases_in_order) {
    enter_stage(app, DIO_STAGE_PLAY, "stage");
    dio_node_on_update(app, world->camera, journal_node, "node", NULL);
    dio_event_subscribe(app, DIO_EVENT_UPDATE, journal_event, "event", NULL, NULL);
    DioTweenOptions options = dio_tween_options();
    options.on_start = journal_tween;
    options.user = "tween";
    dio_tween_progress(app, 1, &options, NULL);
    dio_timer_after(app, 0, journal_timer, "timer", NULL, NULL);
    dio_stage_change(app, DIO_STAGE_DEFAULT, NULL, NULL, NULL);
    dio_app_step(app, 0.1f);
    assert_journal("timer tween event node stage -stage");
}

WORLD_TEST(a_change_waits_for_the_step_and_the_last_request_wins) {
    add_stage(app, DIO_STAGE_MENU, "menu");
    add_stage(app, CAVE, "cave");
    dio_event_subscribe(app, DIO_EVENT_STAGE_CHANGED, write_change, NULL, NULL, NULL);
    dio_stage_change(app, CAVE, "1", NULL, NULL);
    dio_stage_change(app, DIO_STAGE_MENU, "2", NULL, NULL);
    assert_int_equal(dio_stage_current(app), DIO_STAGE_NONE);
    assert_true(dio_stage_is_changing(app));
    dio_app_step(app, 0.1f);
    assert_journal("+menu2 -1>1");
    dio_stage_change(app, DIO_STAGE_MENU, "3", NULL, NULL);
    dio_app_step(app, 0.1f);
    assert_journal("menu -menu +menu3 1>1");
    assert_false(dio_stage_is_changing(app));
    dio_app_destroy(app);
    world->app = NULL;
    assert_journal("-menu");
}

WORLD_TEST(g12_an_unknown_stage_lists_those_there_are) {
    add_stage(app, DIO_STAGE_GAME_OVER, "over");
    add_stage(app, CAVE, "cave");
    DioError error;
    assert_false(dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, &error));
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_contains(error.message, "no stage DIO_STAGE_PLAY");
    assert_contains(error.message, "DIO_STAGE_GAME_OVER, 100");
    assert_false(dio_stage_push(app, 101, NULL, &error));
    assert_false(dio_stage_set(app, 50, &(DioStage){0}, &error));
    assert_false(dio_stage_pop(app, &error));
    assert_contains(error.message, "no stage is pushed");
    assert_false(dio_stage_is_changing(app));
}

static void force_cave(DioApp *app, DioNode node, float seconds, void *user) {
    (void)seconds, (void)user;
    DioStageChangeOptions now = dio_stage_change_options();
    now.force = true;
    dio_stage_change(app, CAVE, NULL, &now, NULL);
    dio_node_destroy(app, node);
    journal_write("%s", dio_node_is_valid(app, node) ? "alive" : "gone");
}

static void write_validity(DioApp *app, void *user) {
    journal_write("%s", dio_node_is_valid(app, *(DioNode *)user) ? "alive" : "gone");
}

WORLD_TEST(g1_a_callbacks_change_and_destruction_are_done_at_the_end_of_the_step) {
    DioNode node = dio_node_create(app, NULL, NULL), child = dio_node_create(app, NULL, NULL);
    dio_node_set_parent(app, child, node, NULL);
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.exit = write_validity, .user = &child}, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, 0.1f);
    add_stage(app, CAVE, "cave");
    dio_node_on_update(app, node, force_cave, NULL, NULL);
    dio_node_on_update(app, child, journal_node, "doomed child", NULL);
    dio_node_on_update(app, world->camera, journal_node, "other", NULL);
    dio_app_step(app, 0.1f);
    assert_journal("alive other gone +cave");
}

typedef struct LevelLoad {
    const char *path;
    DioNode root;
} LevelLoad;

static void load_level(DioApp *app, LevelLoad *load) {
    load->root = dio_level_load(app, load->path, NULL, NULL);
    journal_write("%s", !load->root.id                             ? "failed"
                        : dio_node_find(app, load->root, "Rig").id ? "filled"
                                                                   : "empty");
}

static void load_in_timer(DioApp *app, DioTimer timer, void *user) {
    (void)timer;
    load_level(app, user);
}

static void load_in_enter(DioApp *app, void *argument, void *user) {
    (void)user;
    load_level(app, argument);
}

static void write_level(DioApp *app, const DioEvent *event, void *user) {
    assert_string_equal(event->level_name, user);
    assert_int_equal(event->level.id, dio_level_current(app).id);
    journal_write("loaded");
}

WORLD_TEST(g1_a_level_is_filled_at_the_end_of_a_step_and_otherwise_at_once) {
    Scratch scratch = {0};
    GltfFile file = arm_file(true);
    LevelLoad load = {.path = scratch_write(&scratch, "arm.glb", file.bytes, file.size)};
    free(file.bytes);
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, write_level, (void *)load.path, NULL, NULL);
    load_level(app, &load);
    assert_journal("loaded filled");
    DioNode first = load.root, prop = dio_node_find(app, first, "Prop");
    dio_node_set_persistent(app, prop, true);

    dio_timer_after(app, 0, load_in_timer, &load, NULL, NULL);
    dio_timer_after(app, 0, load_in_timer, &load, NULL, NULL);
    dio_app_step(app, 0.1f);
    assert_journal("empty empty loaded");
    assert_true(dio_clip_play(app, load.root, "Swing", NULL, NULL));
    assert_false(dio_node_is_valid(app, first));
    assert_vec3_near(dio_node_position(app, prop), 3, 0, 0, 1e-6);
    assert_int_equal(world_draw(world)->instances, 3);

    DioNode second = load.root;
    load_level(app, &(LevelLoad){.path = "absent.glb"});
    assert_int_equal(dio_level_current(app).id, second.id);
    dio_stage_set(app, CAVE, &(DioStage){.enter = load_in_enter}, NULL);
    dio_stage_change(app, CAVE, &load, NULL, NULL);
    dio_app_step(app, 0.1f);
    assert_journal("failed loaded filled");
    enter_stage(app, DIO_STAGE_MENU, "menu");
    assert_int_equal(dio_level_current(app).id, 0);
    scratch_remove(&scratch);
}

WORLD_TEST(g4_what_a_stage_made_ends_with_it_unless_persistent) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    DioNode nodes[2], parent = dio_node_create(app, NULL, NULL);
    DioTimer timers[2];
    DioTween tweens[2];
    DioSubscription subscriptions[2];
    dio_node_set_position(app, parent, (DioVec3){5, 0, 0});
    for (int kept = 0; kept < 2; kept++) {
        DioTimerOptions timer = dio_timer_options();
        DioTweenOptions tween = dio_tween_options();
        DioSubscriptionOptions subscription = dio_subscription_options();
        timer.persistent = tween.persistent = subscription.persistent = kept;
        nodes[kept] = world_spawn(world, square_file(1, UNLIT));
        dio_node_set_parent(app, nodes[kept], parent, NULL);
        dio_node_set_persistent(app, nodes[kept], kept);
        timers[kept] = dio_timer_every(app, 9, journal_timer, "", &timer, NULL);
        tweens[kept] = dio_tween_progress(app, 1, &tween, NULL);
        subscriptions[kept] =
            dio_event_subscribe(app, DIO_EVENT_USER, journal_event, "", &subscription, NULL);
    }
    enter_stage(app, DIO_STAGE_MENU, "menu");
    DioNode badge = dio_node_create(app, "added to the HUD later", NULL);
    dio_node_set_parent(app, badge, nodes[1], NULL);
    enter_stage(app, DIO_STAGE_SCORE, "score");
    for (int kept = 0; kept < 2; kept++) {
        assert_int_equal(dio_node_is_valid(app, nodes[kept]), kept);
        assert_int_equal(dio_timer_is_active(app, timers[kept]), kept);
        assert_int_equal(dio_tween_is_active(app, tweens[kept]), kept);
        assert_int_equal(dio_subscription_is_active(app, subscriptions[kept]), kept);
    }
    assert_vec3_near(dio_node_world_position(app, badge), 5, 0, 0, 1e-6);
    assert_true(dio_node_find(app, nodes[1], "Square").id && dio_node_is_valid(app, world->camera));
    assert_false(dio_node_is_valid(app, parent));
}

static void write_draw(DioApp *app, float blend, void *user) {
    (void)app, (void)blend;
    journal_write("draw:%s", (char *)user);
}

static void make_node(DioApp *app, DioTimer timer, void *user) {
    (void)timer;
    *(DioNode *)user = dio_node_create(app, NULL, NULL);
}

WORLD_TEST(a_pushed_stage_runs_over_one_that_is_paused_and_drawn) {
    DioStage play = journal_stage("play"), menu = journal_stage("menu");
    play.draw = menu.draw = write_draw;
    dio_stage_set(app, DIO_STAGE_PLAY, &play, NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &menu, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, 0.1f);
    DioNode hero = world_spawn(world, arm_file(false)), made_beneath = {0};
    dio_clip_play(app, hero, "Swing", NULL, NULL);
    dio_timer_after(app, 0.15f, journal_timer, "late", NULL, NULL);
    DioTimerOptions regardless = dio_timer_options();
    regardless.runs_when_paused = true;
    dio_timer_after(app, 0.15f, make_node, &made_beneath, &regardless, NULL);
    dio_stage_push(app, DIO_STAGE_MENU, "!", NULL);
    dio_app_step(app, 0.1f);
    assert_journal("+play play +menu!");

    DioNode button = dio_camera_create(app, NULL, NULL);
    dio_camera_use(app, button, NULL);
    dio_node_set_position(app, button, (DioVec3){0, 0, 9});
    dio_node_on_update(app, button, journal_node, "button", NULL);
    dio_app_step(app, 0.5f);
    assert_int_equal(world_draw(world)->instances, 1);
    assert_journal("button menu draw:play draw:menu");
    assert_near(dio_clip_time(app, hero), 0.1, 1e-6);

    dio_stage_pop(app, NULL);
    dio_app_step(app, 0.1f);
    dio_app_step(app, 0.1f);
    assert_journal("button menu -menu late play");
    assert_true(dio_node_is_valid(app, made_beneath) && !dio_node_is_valid(app, button));
    assert_int_equal(dio_app_camera(app).id, world->camera.id);
}

WORLD_TEST(a_change_exits_the_whole_stack_and_a_pop_and_a_push_both_happen) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    add_stage(app, DIO_STAGE_MENU, "menu");
    add_stage(app, DIO_STAGE_SETTINGS, "settings");
    dio_stage_push(app, DIO_STAGE_MENU, NULL, NULL);
    dio_stage_pop(app, NULL);
    dio_stage_push(app, DIO_STAGE_SETTINGS, NULL, NULL);
    dio_app_step(app, 0.1f);
    assert_journal("play +menu -menu +settings");
    dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
    dio_app_step(app, 0.1f);
    assert_journal("settings -settings -play +menu");
}

static void enter_again(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    journal_write("again");
    dio_stage_change(app, CAVE, NULL, NULL, NULL);
}

WORLD_TEST(a_change_asked_for_in_enter_waits_a_step) {
    dio_stage_set(app, CAVE, &(DioStage){.enter = enter_again}, NULL);
    dio_stage_change(app, CAVE, NULL, NULL, NULL);
    dio_app_step(app, 0.1f);
    dio_app_step(app, 0.1f);
    assert_journal("again again");
}

WORLD_TEST(a_transition_covers_then_switches_then_reveals_even_when_paused) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    add_stage(app, CAVE, "cave");
    DioTransitionOptions fade = dio_transition_options();
    fade.duration = 1;
    assert_true(dio_stage_set_transition(app, &fade, NULL));
    DioStageChangeOptions change = dio_stage_change_options();
    change.force = true;
    dio_stage_change(app, CAVE, NULL, &change, NULL);
    dio_app_pause(app);
    dio_app_set_time_scale(app, 0);
    const double coverages[] = {0.25, 0.5, 0.75, 1, 0.75, 0.5, 0.25, 0};
    for (int step = 0; step < 8; step++) {
        assert_true(dio_stage_is_changing(app));
        dio_app_step(app, 0.25f);
        assert_near(stages_overlay(app, 1).coverage, coverages[step], 1e-6);
        if (step == 3) assert_near(stages_overlay(app, 0).coverage, 1, 0);
        assert_journal(step < 3 ? "" : step == 3 ? "-play +cave" : "cave");
    }
    assert_false(dio_stage_is_changing(app));

    fade.type = DIO_TRANSITION_NONE;
    change.transition = &fade;
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, &change, NULL);
    assert_journal("-cave +play");
    dio_stage_change(app, CAVE, NULL, NULL, NULL);
    dio_app_step(app, 0.25f);
    assert_journal("play");
}

WORLD_TEST(a_mask_without_a_shape_warns_and_switches_directly) {
    add_stage(app, CAVE, "cave");
    DioTransitionOptions mask = dio_transition_options();
    mask.type = DIO_TRANSITION_MASK;
    assert_true(dio_stage_set_transition(app, &mask, NULL));
    assert_contains(world->log, "1: a mask transition has no shape");
    dio_stage_change(app, CAVE, NULL, NULL, NULL);
    dio_app_step(app, 0.01f);
    assert_journal("+cave");

    DioError error;
    mask.points = (DioVec2[]){{1, 1}, {2, 1}, {2, 2}};
    mask.point_count = 3;
    assert_false(dio_stage_set_transition(app, &mask, &error));
    assert_contains(error.message, "(0, 0) inside");
}

WORLD_TEST(a_stage_on_its_way_out_cannot_push_over_the_next) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    add_stage(app, CAVE, "cave");
    DioTransitionOptions fade = dio_transition_options();
    dio_stage_set_transition(app, &fade, NULL);
    dio_stage_change(app, CAVE, NULL, NULL, NULL);
    dio_app_step(app, 0.1f);
    assert_true(dio_stage_push(app, DIO_STAGE_DEFAULT, NULL, NULL));
    dio_app_step(app, 1);
    dio_app_step(app, 1);
    assert_journal("play play -play +cave cave");
}

typedef struct NextLevel {
    LevelLoad load;
    bool done;
} NextLevel;

static void load_when_done(DioApp *app, int32_t failures, void *user) {
    NextLevel *next = user;
    load_level(app, &next->load);
    next->done = failures == 0;
}

// It runs as the play stage, once the menu is on top.
static void preload_next(DioApp *app, const DioEvent *event, void *user) {
    if (event->stage != DIO_STAGE_DEFAULT || ((NextLevel *)user)->done) return;
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    options.on_done = load_when_done;
    options.user = user;
    DioManifestEntry entry = {"next", DIO_ASSET_AUTO, ((NextLevel *)user)->load.path};
    assert_true(dio_preload(app, &entry, 1, DIO_STAGE_NONE, &options, NULL));
}

WORLD_TEST(a_level_loaded_under_or_by_a_pause_menu_outlives_it) {
    Scratch scratch = {0};
    GltfFile file = arm_file(true);
    NextLevel next = {.load.path = scratch_write(&scratch, "arm.glb", file.bytes, file.size)};
    free(file.bytes);
    enter_stage(app, DIO_STAGE_PLAY, "play");
    dio_event_subscribe(app, DIO_EVENT_STAGE_CHANGED, preload_next, &next, NULL, NULL);
    for (int by_the_menu = 0; by_the_menu < 2; by_the_menu++) {
        dio_stage_push(app, DIO_STAGE_DEFAULT, NULL, NULL);
        do dio_app_step(app, 0.1f);
        while (!next.done);
        if (by_the_menu) load_level(app, &next.load);
        dio_stage_pop(app, NULL);
        dio_app_step(app, 0.1f);
        assert_int_equal(dio_level_current(app).id, next.load.root.id);
    }
    enter_stage(app, DIO_STAGE_MENU, "menu");
    assert_int_equal(dio_level_current(app).id, 0);
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        journal_test(a_step_runs_its_phases_in_order),
        journal_test(a_change_waits_for_the_step_and_the_last_request_wins),
        journal_test(g12_an_unknown_stage_lists_those_there_are),
        journal_test(g1_a_callbacks_change_and_destruction_are_done_at_the_end_of_the_step),
        journal_test(g1_a_level_is_filled_at_the_end_of_a_step_and_otherwise_at_once),
        journal_test(g4_what_a_stage_made_ends_with_it_unless_persistent),
        journal_test(a_pushed_stage_runs_over_one_that_is_paused_and_drawn),
        journal_test(a_change_exits_the_whole_stack_and_a_pop_and_a_push_both_happen),
        journal_test(a_change_asked_for_in_enter_waits_a_step),
        journal_test(a_transition_covers_then_switches_then_reveals_even_when_paused),
        journal_test(a_mask_without_a_shape_warns_and_switches_directly),
        journal_test(a_stage_on_its_way_out_cannot_push_over_the_next),
        journal_test(a_level_loaded_under_or_by_a_pause_menu_outlives_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
