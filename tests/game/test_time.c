// Pauses, freezes, the time scale, timers and events, on a hand-stepped clock.
#include "game/journal.h"
#include "support/rigs.h"

#include "game/app.h"

#define SIXTIETH (1.0f / 60)

static void steps(DioApp *app, int count) {
    for (int i = 0; i < count; i++) dio_app_step(app, SIXTIETH);
}

WORLD_TEST(timers_fire_by_due_time_and_then_by_creation) {
    dio_timer_after(app, 0.7f, journal_timer, "c", NULL, NULL);
    dio_timer_every(app, 0.3f, journal_timer, "tick", NULL, NULL);
    dio_timer_after(app, 0.9f, journal_timer, "d", NULL, NULL);
    dio_timer_after(app, 0.1f, journal_timer, "a", NULL, NULL);
    dio_timer_after(app, 0.1f, journal_timer, "b", NULL, NULL);
    DioTimer late = dio_timer_after(app, 1.5f, journal_timer, "e", NULL, NULL);
    dio_app_step(app, 1);
    assert_journal("a b tick tick c tick d");
    assert_near(dio_timer_remaining(app, late), 0.5, 1e-6);
    dio_app_step(app, 0.2f);
    assert_journal("tick");
}

static void count_up(DioApp *app, DioTimer timer, void *user) {
    (void)app, (void)timer;
    ++*(int *)user;
}

WORLD_TEST(an_interval_keeps_its_remainder_and_a_second_is_sixty_steps) {
    int ticks = 0;
    dio_timer_every(app, 0.025f, count_up, &ticks, NULL, NULL);
    DioTimer second = dio_timer_after(app, 1, journal_timer, "", NULL, NULL);
    steps(app, 59);
    assert_true(dio_timer_is_active(app, second));
    steps(app, 1);
    assert_false(dio_timer_is_active(app, second));
    steps(app, 540);
    assert_int_equal(ticks, 400);
}

static void cancel_self_and_another(DioApp *app, DioTimer timer, void *user) {
    journal_write("canceller");
    dio_timer_cancel(app, timer);
    dio_timer_cancel(app, *(DioTimer *)user);
    for (int i = 0; i < 100; i++)
        dio_timer_cancel(app, dio_timer_after(app, 0, journal_timer, "never", NULL, NULL));
    dio_timer_after(app, 0, journal_timer, "next", NULL, NULL);
}

WORLD_TEST(g2_a_timer_may_cancel_itself_and_another) {
    DioTimer victim;
    dio_timer_every(app, 0.1f, cancel_self_and_another, &victim, NULL, NULL);
    victim = dio_timer_every(app, 0.1f, journal_timer, "victim", NULL, NULL);
    dio_timer_after(app, 0.1f, journal_timer, "bystander", NULL, NULL);
    dio_app_step(app, 1);
    assert_journal("canceller bystander");
    dio_app_step(app, 1);
    assert_journal("next");
}

WORLD_TEST(bad_timers_are_refused) {
    DioError error;
    assert_int_equal(dio_timer_every(app, 0, journal_timer, "", NULL, &error).id, 0);
    assert_contains(error.message, "at least 0.0001 seconds");
    assert_int_equal(dio_timer_after(app, NAN, journal_timer, "", NULL, &error).id, 0);
    assert_int_equal(dio_timer_after(app, 1, NULL, NULL, NULL, &error).id, 0);
    assert_int_equal(dio_timer_after(NULL, 1, journal_timer, NULL, NULL, &error).id, 0);
}

WORLD_TEST(g5_a_pause_holds_everything_that_has_not_opted_out) {
    for (int runs = 0; runs < 2; runs++) {
        DioStage stage = journal_stage("stage");
        stage.runs_when_paused = runs;
        dio_stage_set(app, DIO_STAGE_PLAY, &stage, NULL);
        dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
        steps(app, 1);
        journal_take();
        DioTimerOptions timer = dio_timer_options();
        DioTweenOptions tween = dio_tween_options();
        DioSubscriptionOptions subscription = dio_subscription_options();
        timer.runs_when_paused = tween.runs_when_paused = subscription.runs_when_paused = runs;
        static float value;
        value = 0;
        dio_tween_float(app, &value, 1, 1, &tween, NULL);
        dio_timer_after(app, 0.1f, journal_timer, "timer", &timer, NULL);
        dio_event_subscribe(app, DIO_EVENT_UPDATE, journal_event, "event", &subscription, NULL);
        DioNode group = dio_node_create(app, NULL, NULL),
                model = world_spawn(world, arm_file(false));
        dio_node_set_parent(app, model, group, NULL);
        dio_node_set_runs_when_paused(app, group, runs);
        dio_node_on_update(app, model, journal_node, "node", NULL);
        dio_clip_play(app, model, "Swing", NULL, NULL);

        double time = dio_app_time(app);
        dio_app_pause(app);
        dio_app_step(app, 0.25f);
        assert_journal(runs ? "timer event node stage" : "");
        assert_near(value, 0.25 * runs, 1e-6);
        assert_near(dio_clip_time(app, model), 0.25 * runs, 1e-6);
        assert_near(dio_app_time(app), time, 0);
        assert_int_equal(world_draw(world)->instances, 1);
        dio_app_resume(app);
        dio_app_step(app, 0.25f);
        assert_journal(runs ? "event node stage" : "timer event node stage");
    }
}

static void set_focus(DioApp *app, bool focused) {
    app_hold(app);
    pause_set_focus(app, focused);
    app_let_go(app);
}

static void listen_for_pauses(DioApp *app) {
    dio_event_subscribe(app, DIO_EVENT_PAUSE, journal_event, "pause", NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_RESUME, journal_event, "resume", NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_BLUR, journal_event, "blur", NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_FOCUS, journal_event, "focus", NULL, NULL);
}

WORLD_TEST(losing_the_focus_pauses_unless_that_is_turned_off) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    listen_for_pauses(app);
    for (int pauses = 1; pauses >= 0; pauses--) {
        set_focus(app, false);
        dio_app_resume(app);
        steps(app, 1);
        set_focus(app, true);
        assert_journal(pauses ? "blur pause focus resume" : "blur play focus");
        app->options.pause_on_blur = false;
    }
}

WORLD_TEST(g7_neither_a_thaw_nor_the_focus_ends_another_pause) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    listen_for_pauses(app);
    dio_app_freeze(app, SIXTIETH);
    dio_app_pause(app);
    set_focus(app, false);
    set_focus(app, true);
    steps(app, 5);
    assert_journal("pause blur focus");
    assert_true(dio_app_is_paused(app) && !dio_app_is_frozen(app));
    dio_app_resume(app);

    DioStage menu = journal_stage("menu");
    dio_stage_set(app, DIO_STAGE_MENU, &menu, NULL);
    dio_stage_push(app, DIO_STAGE_MENU, NULL, NULL);
    dio_app_freeze(app, 2 * SIXTIETH);
    steps(app, 3);
    set_focus(app, false);
    set_focus(app, true);
    steps(app, 1);
    assert_journal("resume +menu menu blur pause focus resume menu");
}

WORLD_TEST(a_stage_pushed_during_a_pause_runs) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    DioStage menu = journal_stage("menu");
    dio_stage_set(app, DIO_STAGE_MENU, &menu, NULL);
    dio_app_pause(app);
    dio_stage_push(app, DIO_STAGE_MENU, NULL, NULL);
    steps(app, 2);
    dio_stage_pop(app, NULL);
    steps(app, 3);
    assert_journal("+menu menu menu -menu");
}

WORLD_TEST(freezes_that_overlap_end_at_the_later_time_whatever_the_scale) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    dio_app_set_time_scale(app, 0.01f);
    dio_app_freeze(app, 0.1f);
    steps(app, 1);
    dio_app_freeze(app, 0.02f);
    steps(app, 3);
    dio_app_freeze(app, 0.05f);
    steps(app, 3);
    assert_journal("");
    assert_false(dio_app_is_frozen(app));
    steps(app, 1);
    assert_journal("play");
}

WORLD_TEST(the_time_scale_reaches_timers_tweens_and_clips) {
    DioNode model = world_spawn(world, arm_file(false));
    dio_clip_play(app, model, "Swing", NULL, NULL);
    dio_tween_opacity(app, model, 0, 1, NULL, NULL);
    DioTimer timer = dio_timer_after(app, 1, journal_timer, "", NULL, NULL);
    dio_app_set_time_scale(app, 0.25f);
    dio_app_set_time_scale(app, -1);
    assert_contains(world->log, "dio_app_set_time_scale: -1");
    dio_app_step(app, 1);
    assert_near(dio_clip_time(app, model), 0.25, 0);
    assert_near(dio_node_opacity(app, model), 0.75, 0);
    assert_near(dio_timer_remaining(app, timer), 0.75, 0);
    assert_near(dio_app_time(app), 0.25, 0);
}

WORLD_TEST(g6_an_hour_without_frames_is_no_jump) {
    DioTimer timer = dio_timer_after(app, 1, journal_timer, "", NULL, NULL);
    assert_true(dio_app_frame(app));
    app->loop.pacer.last_time -= 3600;
    assert_true(dio_app_frame(app));
    assert_near(dio_timer_remaining(app, timer), 1 - 11 / 60.0, 1e-6);
}

WORLD_TEST(a_nodes_update_runs_off_screen_and_hidden) {
    DioNode model = world_spawn(world, square_file(1, UNLIT));
    dio_node_set_position(app, model, (DioVec3){500, 0, 0});
    dio_node_set_visible(app, model, false);
    dio_node_on_update(app, model, journal_node, "old", NULL);
    dio_node_on_update(app, model, journal_node, "new", NULL);
    steps(app, 1);
    dio_node_on_update(app, model, NULL, NULL, NULL);
    steps(app, 1);
    assert_journal("new");
}

static void meddle(DioApp *app, const DioEvent *event, void *user) {
    journal_write("%s", (char *)event->data);
    dio_subscription_cancel(app, *(DioSubscription *)user);
    dio_event_subscribe(app, event->id, journal_event, "newcomer", NULL, NULL);
}

WORLD_TEST(events_go_in_order_to_those_subscribed_when_they_began) {
    DioSubscriptionOptions once = dio_subscription_options();
    once.once = true;
    DioSubscription victim;
    dio_event_subscribe(app, DIO_EVENT_USER, meddle, &victim, &once, NULL);
    victim = dio_event_subscribe(app, DIO_EVENT_USER, journal_event, "victim", NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_USER + 1, journal_event, "other", NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_USER, journal_event, "steady", NULL, NULL);
    dio_app_pause(app);
    assert_true(dio_event_emit(app, DIO_EVENT_USER, "data", NULL));
    assert_true(dio_event_emit(app, DIO_EVENT_USER, "data", NULL));
    assert_journal("data steady steady newcomer");
    DioError error;
    assert_false(dio_event_emit(app, DIO_EVENT_PAUSE, NULL, &error));
    assert_int_equal(dio_event_subscribe(app, 50, journal_event, "", NULL, &error).id, 0);
}

static void echo(DioApp *app, const DioEvent *event, void *user) {
    (void)user;
    dio_event_emit(app, event->id, NULL, NULL);
}

WORLD_TEST(an_event_that_causes_itself_is_stopped_with_an_error) {
    dio_event_subscribe(app, DIO_EVENT_USER, echo, NULL, NULL, NULL);
    assert_true(dio_event_emit(app, DIO_EVENT_USER, NULL, NULL));
    assert_contains(world->log, "nested 64 deep");
}

static void pause_on_entry(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    dio_app_pause(app);
}

WORLD_TEST(a_menu_may_pause_as_it_enters_and_quitting_from_it_resumes) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    DioStage menu = journal_stage("menu"), title = journal_stage("title");
    menu.enter = pause_on_entry;
    dio_stage_set(app, DIO_STAGE_SETTINGS, &menu, NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &title, NULL);
    listen_for_pauses(app);
    dio_stage_push(app, DIO_STAGE_SETTINGS, NULL, NULL);
    steps(app, 2);
    dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
    steps(app, 2);
    assert_journal("play pause menu menu resume -menu -play +title title");
}

WORLD_TEST(game_time_stands_still_under_a_pushed_stage) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    dio_stage_push(app, DIO_STAGE_DEFAULT, NULL, NULL);
    steps(app, 10);
    assert_near(dio_app_time(app), SIXTIETH, 0);
}

static void destroy_app(DioApp *app, DioTimer timer, void *user) {
    (void)timer, (void)user;
    dio_app_destroy(app);
}

WORLD_TEST(once_a_callback_destroys_the_app_only_the_stages_exit) {
    enter_stage(app, DIO_STAGE_PLAY, "play");
    dio_timer_after(app, 0, destroy_app, NULL, NULL, NULL);
    dio_timer_after(app, 0, journal_timer, "timer", NULL, NULL);
    dio_node_on_update(app, world->camera, journal_node, "node", NULL);
    world->app = NULL;
    assert_false(dio_app_step(app, 1));
    assert_journal("-play");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        journal_test(timers_fire_by_due_time_and_then_by_creation),
        journal_test(an_interval_keeps_its_remainder_and_a_second_is_sixty_steps),
        journal_test(g2_a_timer_may_cancel_itself_and_another),
        journal_test(bad_timers_are_refused),
        journal_test(g5_a_pause_holds_everything_that_has_not_opted_out),
        journal_test(losing_the_focus_pauses_unless_that_is_turned_off),
        journal_test(g7_neither_a_thaw_nor_the_focus_ends_another_pause),
        journal_test(a_stage_pushed_during_a_pause_runs),
        journal_test(freezes_that_overlap_end_at_the_later_time_whatever_the_scale),
        journal_test(the_time_scale_reaches_timers_tweens_and_clips),
        journal_test(g6_an_hour_without_frames_is_no_jump),
        journal_test(a_nodes_update_runs_off_screen_and_hidden),
        journal_test(events_go_in_order_to_those_subscribed_when_they_began),
        journal_test(an_event_that_causes_itself_is_stopped_with_an_error),
        journal_test(a_menu_may_pause_as_it_enters_and_quitting_from_it_resumes),
        journal_test(game_time_stands_still_under_a_pushed_stage),
        journal_test(once_a_callback_destroys_the_app_only_the_stages_exit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
