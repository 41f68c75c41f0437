// Every kind of callback makes, cancels, pauses and changes stage at random, from a seed.
#include "support/rigs.h"
#include "support/world.h"

#include "game/input/state.h"

#include <stdlib.h>

enum { STAGES = 3, MOST_THINGS = 200000, ACTIONS_A_STEP = 12, STEPS = 1500 };

typedef enum Kind { NODE, TIMER, TWEEN, SUBSCRIPTION, REGION, KINDS } Kind;

typedef struct Chaos Chaos;

typedef struct Thing {
    Chaos *chaos;
    Kind kind;
    uint64_t id;
    bool persistent, cancelled;
    float value;
} Thing;

struct Chaos {
    DioRandom random;
    DioAsset arm;
    Thing things[MOST_THINGS];
    int thing_count, budget, actions, callbacks, depth, entries;
};

static void act(DioApp *app, Chaos *chaos);

static int pick(Chaos *chaos, int count) { return dio_random_int(&chaos->random, 0, count - 1); }

static void fire(DioApp *app, Thing *thing) {
    assert_false(thing->cancelled);
    thing->chaos->callbacks++;
    act(app, thing->chaos);
}

static void on_timer(DioApp *app, DioTimer timer, void *user) {
    assert_int_equal(timer.id, ((Thing *)user)->id);
    fire(app, user);
}

static void on_tween(DioApp *app, DioTween tween, void *user) {
    assert_int_equal(tween.id, ((Thing *)user)->id);
    fire(app, user);
}

static void on_progress(DioApp *app, DioTween tween, float progress, void *user) {
    assert_true(isfinite(progress));
    on_tween(app, tween, user);
}

static void on_event(DioApp *app, const DioEvent *event, void *user) {
    (void)event;
    fire(app, user);
}

static void on_node(DioApp *app, DioNode node, float seconds, void *user) {
    assert_true(seconds >= 0 && node.id == ((Thing *)user)->id);
    fire(app, user);
}

static void on_region(DioApp *app, const DioRegionEvent *event, void *user) {
    assert_int_equal(event->region.id, ((Thing *)user)->id);
    fire(app, user);
}

// One of the latest, most of which are still alive; or none.
static uint64_t recent_id(Chaos *chaos, Kind kind) {
    int index = chaos->thing_count - 1 - pick(chaos, 20);
    return index >= 0 && chaos->things[index].kind == kind ? chaos->things[index].id : 0;
}

static uint64_t make_node(DioApp *app, Thing *thing, bool runs) {
    Chaos *chaos = thing->chaos;
    DioError ignored;
    DioNode node = pick(chaos, 4) ? dio_node_create(app, "node", NULL)
                                  : dio_model_spawn(app, chaos->arm, NULL, NULL);
    dio_clip_play(app, node, "Swing", NULL, &ignored);
    dio_node_set_parent(app, node, (DioNode){recent_id(chaos, NODE)}, &ignored);
    dio_node_set_persistent(app, node, thing->persistent);
    dio_node_set_runs_when_paused(app, node, runs);
    dio_node_on_update(app, node, on_node, thing, NULL);
    return node.id;
}

static uint64_t make_tween(DioApp *app, Thing *thing, bool runs) {
    Chaos *chaos = thing->chaos;
    DioTweenOptions options = dio_tween_options();
    options.repeat = pick(chaos, 3) - 1;
    options.yoyo = pick(chaos, 2);
    options.easing = (DioEasing)pick(chaos, DIO_EASE_BOUNCE_IN_OUT + 1);
    options.after.id = recent_id(chaos, TWEEN);
    options.persistent = thing->persistent;
    options.runs_when_paused = runs;
    options.on_start = options.on_done = on_tween;
    options.on_update = on_progress;
    options.user = thing;
    DioNode node = {recent_id(chaos, NODE)};
    if (dio_node_is_valid(app, node))
        return dio_tween_position(app, node, (DioVec3){1, 2, 3},
                                  0.01f * (float)(1 + pick(chaos, 9)), &options, NULL)
            .id;
    return dio_tween_float_through(app, &thing->value, (float[]){1, 2}, 2,
                                   0.01f * (float)(1 + pick(chaos, 9)), &options, NULL)
        .id;
}

static void make(DioApp *app, Chaos *chaos) {
    assert_true(chaos->thing_count < MOST_THINGS);
    Thing *thing = &chaos->things[chaos->thing_count++];
    *thing = (Thing){chaos, (Kind)pick(chaos, KINDS), .persistent = pick(chaos, 30) == 0};
    bool runs = pick(chaos, 3) == 0;
    if (thing->kind == NODE) {
        thing->id = make_node(app, thing, runs);
    } else if (thing->kind == TWEEN) {
        thing->id = make_tween(app, thing, runs);
    } else if (thing->kind == REGION) {
        DioRegionOptions options = dio_region_options();
        options.shape = DIO_REGION_SPHERE;
        options.pass_through = true;
        options.persistent = thing->persistent;
        options.runs_when_paused = runs;
        DioNode node = {recent_id(chaos, NODE)};
        if (!dio_node_is_valid(app, node)) node = dio_app_world(app);
        thing->id = dio_region_create(app, node, on_region, thing, &options, NULL).id;
    } else if (thing->kind == TIMER) {
        DioTimerOptions options = dio_timer_options();
        options.persistent = thing->persistent;
        options.runs_when_paused = runs;
        float seconds = 0.007f * (float)(1 + pick(chaos, 9));
        thing->id = (pick(chaos, 2) ? dio_timer_after : dio_timer_every)(app, seconds, on_timer,
                                                                         thing, &options, NULL)
                        .id;
    } else {
        DioSubscriptionOptions options = dio_subscription_options();
        options.persistent = thing->persistent;
        options.runs_when_paused = runs;
        options.once = pick(chaos, 2);
        int32_t id = pick(chaos, 2) ? DIO_EVENT_USER : pick(chaos, DIO_EVENT_RESUME + 1);
        thing->id = dio_event_subscribe(app, id, on_event, thing, &options, NULL).id;
    }
    assert_int_not_equal(thing->id, 0);
}

// A handle is harmless to the functions of every other kind.
static void cancel(DioApp *app, Thing *thing) {
    thing->cancelled = true;
    dio_node_destroy(app, (DioNode){thing->id});
    dio_timer_cancel(app, (DioTimer){thing->id});
    dio_tween_cancel(app, (DioTween){thing->id});
    dio_subscription_cancel(app, (DioSubscription){thing->id});
    dio_region_destroy(app, (DioRegion){thing->id});
}

static void steer(DioApp *app, Chaos *chaos) {
    DioError ignored;
    DioTransitionOptions fade = dio_transition_options();
    DioStageChangeOptions change = dio_stage_change_options();
    fade.duration = 0.03f;
    change.force = pick(chaos, 2);
    change.transition = pick(chaos, 2) ? &fade : NULL;
    int32_t stage = DIO_STAGE_USER + pick(chaos, STAGES);
    switch (pick(chaos, 12)) {
    case 0: assert_true(dio_stage_change(app, stage, NULL, &change, NULL)); break;
    case 1: assert_true(dio_stage_push(app, stage, NULL, NULL)); break;
    case 2: dio_stage_pop(app, &ignored); break;
    case 3: dio_app_pause(app); break;
    case 4: dio_app_freeze(app, 0.02f); break;
    case 5: dio_app_set_time_scale(app, (float)pick(chaos, 3)); break;
    case 6: assert_true(dio_level_load(app, "arm", NULL, NULL).id != 0); break;
    case 7: assert_true(dio_event_emit(app, DIO_EVENT_USER, NULL, NULL)); break;
    default: dio_app_resume(app);
    }
}

static void act(DioApp *app, Chaos *chaos) {
    if (chaos->budget == 0 || pick(chaos, 3) == 0) return;
    chaos->budget--;
    chaos->actions++;
    int choice = pick(chaos, 10), recent = chaos->thing_count - 1 - pick(chaos, 30);
    if (choice < 5) {
        make(app, chaos);
    } else if (choice < 8 && recent >= 0) {
        cancel(app, &chaos->things[recent]);
    } else {
        steer(app, chaos);
    }
}

static void on_enter(DioApp *app, void *argument, void *user) {
    (void)argument;
    Chaos *chaos = user;
    chaos->depth++;
    chaos->entries++;
    for (int i = 0; i < 4; i++) act(app, chaos);
}

static void on_exit_stage(DioApp *app, void *user) {
    Chaos *chaos = user;
    assert_true(--chaos->depth >= 0);
    act(app, chaos);
}

static void on_stage(DioApp *app, float amount, void *user) {
    (void)amount;
    act(app, user);
}

static void run(World *world, uint64_t seed) {
    DioApp *app = world_reopen(world, 1, 2);
    Chaos *chaos = calloc(1, sizeof *chaos);
    assert_non_null(chaos);
    chaos->random = dio_random_seed(seed, 0);
    chaos->arm = load_file(dio_app_assets(app), arm_file(true));
    dio_asset_add_name(dio_app_assets(app), chaos->arm, "arm", NULL);
    for (int i = 0; i < STAGES; i++) {
        dio_stage_set(app, DIO_STAGE_USER + i,
                      &(DioStage){on_enter, on_exit_stage, on_stage, on_stage, chaos, i == 0},
                      NULL);
    }
    DioStageChangeOptions now = dio_stage_change_options();
    now.force = true;
    dio_stage_change(app, DIO_STAGE_USER, NULL, &now, NULL);
    for (int step = 0; step < STEPS; step++) {
        chaos->budget = ACTIONS_A_STEP;
        act(app, chaos);
        DioInputType button = step % 2 ? DIO_INPUT_POINTER_UP : DIO_INPUT_POINTER_DOWN;
        dio_input_send(
            app, &(DioInputEvent){.type = button, .button = DIO_BUTTON_LEFT, .x = 32, .y = 32},
            NULL);
        dio_app_step(app, 1.0f / 60);
        if (step % 50 == 0) world_draw(world);
        assert_int_equal(chaos->depth, app->stages.stack.count);
    }
    assert_true(chaos->actions > 5000 && chaos->callbacks > 10000 && chaos->entries > 100);

    chaos->budget = 0;
    for (int i = 0; i < chaos->thing_count; i++) {
        if (chaos->things[i].persistent) cancel(app, &chaos->things[i]);
    }
    dio_stage_change(app, DIO_STAGE_DEFAULT, NULL, &now, NULL);
    assert_int_equal(chaos->depth, 0);
    assert_int_equal(roster_live_count(&app->timers.roster), 0);
    assert_int_equal(roster_live_count(&app->tweens), 0);
    assert_int_equal(roster_live_count(&app->subscriptions), 0);
    assert_int_equal(dio_node_first_child(app, dio_app_world(app)).id, world->camera.id);
    assert_int_equal(dio_node_next_sibling(app, world->camera).id, 0);
    assert_int_equal(app->scene.model_count, 0);
    dio_app_step(app, 1);
    assert_int_equal(app->node_updates.count, 0);
    assert_int_equal(roster_live_count(&app->input->regions.roster), 0);
    free(chaos);
}

WORLD_TEST(nothing_cancelled_fires_and_nothing_outlives_the_last_stage) {
    for (uint64_t seed = 1; seed <= 6; seed++) run(world, seed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(nothing_cancelled_fires_and_nothing_outlives_the_last_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
