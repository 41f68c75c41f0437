// The rules of clips, on a model, a part of one and a sprite. All have Swing, of 1 s, and Reach, of
// 2 s.
#include "support/rigs.h"
#include "support/world.h"

#include <math.h>
#include <string.h>

static DioNode spawn_model(World *world) { return world_spawn(world, arm_file(true)); }

static DioNode spawn_part(World *world) {
    return dio_node_find(world->app, spawn_model(world), "Rig");
}

static DioNode spawn_sprite(World *world) {
    DioSpriteOptions grid = dio_sprite_options();
    grid.frame_width = 1;
    DioAsset image = dio_image_create(dio_app_assets(world->app), 4, 1, NULL, NULL);
    DioNode sprite = dio_sprite_spawn(world->app, image, &grid, NULL);
    assert_true(dio_sprite_add_clip(world->app, sprite, "Swing", (int32_t[]){0, 1}, 2, 0.5f, NULL));
    assert_true(dio_sprite_add_clip(world->app, sprite, "Reach", (int32_t[]){2, 3}, 2, 1, NULL));
    return sprite;
}

// The body sees `world`, `app`, `node` and `spawn`, which makes more of its kind.
#define CLIP_TEST(name)                                                                            \
    static void name(World *, DioApp *, DioNode, DioNode (*)(World *));                            \
    WORLD_TEST(name##_on_a_model) { name(world, app, spawn_model(world), spawn_model); }           \
    WORLD_TEST(name##_on_a_part) { name(world, app, spawn_part(world), spawn_part); }              \
    WORLD_TEST(name##_on_a_sprite) { name(world, app, spawn_sprite(world), spawn_sprite); }        \
    static void name(__attribute__((unused)) World *world, DioApp *app, DioNode node,              \
                     __attribute__((unused)) DioNode (*spawn)(World *))
#define clip_tests(name)                                                                           \
    world_test(name##_on_a_model), world_test(name##_on_a_part), world_test(name##_on_a_sprite)

#define assert_at(clip, time)                                                                      \
    do {                                                                                           \
        assert_string_equal(dio_clip_name(app, node), clip);                                       \
        assert_near(dio_clip_time(app, node), time, 1e-5);                                         \
    } while (0)

typedef struct Calls {
    int count;
    const char *clip; // at the last
    void (*then)(DioApp *app, struct Calls *calls);
    DioNode node, others[2];
} Calls;

static void note_call(DioApp *app, DioNode node, void *user) {
    Calls *calls = user;
    calls->count++;
    calls->node = node;
    calls->clip = dio_clip_name(app, node);
    if (calls->then) calls->then(app, calls);
}

static void swing(DioApp *app, DioNode node, float speed, bool loop, const char *next,
                  Calls *calls) {
    DioClipOptions options = dio_clip_options();
    options.speed = speed;
    options.loop = loop;
    options.next = next;
    options.on_done = calls ? note_call : NULL;
    options.user = calls;
    assert_true(dio_clip_play(app, node, "Swing", &options, NULL));
}

CLIP_TEST(pause_seek_resume_and_stop) {
    swing(app, node, 1, true, NULL, NULL);
    dio_app_step(app, 2.25f);
    assert_at("Swing", 0.25);
    dio_clip_pause(app, node);
    dio_clip_seek(app, node, -0.5f);
    dio_app_step(app, 0.3f);
    assert_false(dio_clip_is_playing(app, node));
    dio_clip_resume(app, node);
    dio_app_step(app, 0.25f);
    assert_at("Swing", 0.75);
    dio_clip_stop(app, node);
    dio_clip_resume(app, node);
    dio_app_step(app, 0.25f);
    assert_null(dio_clip_name(app, node));
    assert_true(!dio_clip_is_playing(app, node) && dio_clip_time(app, node) == 0);
}

CLIP_TEST(the_next_clip_gets_the_time_left_over_and_the_loop) {
    Calls calls = {0};
    swing(app, node, 2, true, "Reach", &calls);
    dio_app_step(app, 0.75f);
    assert_at("Reach", 0.25);
    assert_string_equal(calls.clip, "Reach");
    dio_app_step(app, 4.5f);
    assert_at("Reach", 0.75);
    assert_true(calls.count == 1 && calls.node.id == node.id);
    swing(app, node, -1, false, "Reach", NULL);
    dio_app_step(app, 1.5f);
    assert_at("Reach", 0.5);
    dio_app_step(app, 9);
    assert_at("Reach", 2);
    assert_false(dio_clip_is_playing(app, node));
}

CLIP_TEST(g12_an_unknown_next_clip_is_refused_at_the_call) {
    assert_true(dio_clip_play(app, node, "Reach", NULL, NULL));
    DioClipOptions options = dio_clip_options();
    options.next = "Dance";
    DioError error;
    assert_false(dio_clip_play(app, node, "Swing", &options, &error));
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_contains(error.message, "called \"Dance\"");
    assert_contains(error.message, "clips are: Swing, Reach");
    assert_at("Reach", 0);
}

CLIP_TEST(on_complete_runs_at_the_end_and_after_each_lap) {
    Calls once = {0}, forwards = {0}, backwards = {0};
    swing(app, node, 1, false, NULL, &once);
    swing(app, spawn(world), 1, true, NULL, &forwards);
    swing(app, spawn(world), -1, true, NULL, &backwards);
    dio_app_step(app, 0);
    for (int step = 1; step <= 12; step++) {
        dio_app_step(app, 0.25f);
        assert_int_equal(once.count, step >= 4);
        assert_int_equal(forwards.count, step / 4);
        assert_int_equal(backwards.count, step / 4);
    }
}

static void stop_all(DioApp *app, Calls *calls) {
    for (int i = 0; i < 2; i++) dio_clip_stop(app, calls->others[i]);
}

static void replace_all(DioApp *app, Calls *calls) {
    for (int i = 0; i < 2; i++) dio_clip_play(app, calls->others[i], "Swing", NULL, NULL);
}

static void destroy_all(DioApp *app, Calls *calls) {
    for (int i = 0; i < 2; i++) dio_node_destroy(app, calls->others[i]);
}

CLIP_TEST(g2_a_callback_that_ends_another_clip_keeps_it_from_completing) {
    void (*const endings[])(DioApp *, Calls *) = {stop_all, replace_all, destroy_all};
    DioNode other = spawn(world);
    for (int i = 0; i < 3; i++) {
        Calls calls = {.then = endings[i], .others = {node, other}};
        swing(app, node, 1, true, NULL, &calls);
        swing(app, other, 1, true, NULL, &calls);
        dio_app_step(app, 1);
        dio_app_step(app, 1);
        assert_int_equal(calls.count, 1);
    }
}

static void draw_and_play_again(DioApp *app, Calls *calls) {
    assert_true(dio_app_draw(app, NULL));
    swing(app, calls->node, 1, false, NULL, calls);
}

CLIP_TEST(a_callback_can_draw_and_play_again_and_every_other_still_runs_once) {
    Calls calls = {.then = draw_and_play_again};
    swing(app, node, 1, false, NULL, &calls);
    for (int i = 0; i < 9; i++) {
        spawn(world); // falls asleep in the first picture, which reorders the rest
        swing(app, spawn(world), 1, false, NULL, &calls);
    }
    dio_app_step(app, 1);
    assert_int_equal(calls.count, 10);
    assert_true(dio_clip_is_playing(app, node));
}

static void destroy_the_app(DioApp *app, Calls *calls) {
    (void)calls;
    dio_app_destroy(app);
}

CLIP_TEST(a_callback_can_destroy_the_app) {
    Calls calls = {.then = destroy_the_app};
    swing(app, node, 1, false, NULL, &calls);
    swing(app, spawn(world), 1, false, NULL, &calls);
    world->app = NULL;
    assert_false(dio_app_step(app, 1));
    assert_int_equal(calls.count, 1);
}

CLIP_TEST(the_speed_changes_in_mid_clip_and_turns_round_at_the_end) {
    swing(app, node, 1, false, NULL, NULL);
    dio_app_step(app, 0.25f);
    dio_clip_set_speed(app, node, 2);
    dio_clip_set_speed(app, node, NAN);
    assert_contains(world->log, "dio_clip_set_speed: nan is not a speed");
    dio_app_step(app, 0.25f);
    assert_at("Swing", 0.75);
    for (int i = 0; i < 3; i++) dio_app_step(app, 1), world_draw(world);
    dio_clip_set_speed(app, node, 1);
    assert_false(dio_clip_is_playing(app, node));
    dio_clip_set_speed(app, node, -1);
    dio_app_step(app, 0.25f);
    assert_at("Swing", 0.75);
}

CLIP_TEST(play_restarts_and_switch_does_not) {
    for (int i = 0; i < 3; i++) {
        assert_true(dio_clip_switch(app, node, "Swing", NULL, NULL));
        dio_app_step(app, 0.25f);
    }
    assert_at("Swing", 0.75);
    dio_clip_play(app, node, "Swing", NULL, NULL);
    assert_at("Swing", 0);
    dio_clip_switch(app, node, "Reach", NULL, NULL);
    assert_at("Reach", 0);
}

CLIP_TEST(pauses_freezes_and_the_time_scale_hold_it) {
    swing(app, node, 1, true, NULL, NULL);
    dio_app_set_time_scale(app, 0.5f);
    dio_app_step(app, 0.5f);
    dio_app_freeze(app, 0.2f);
    dio_app_step(app, 0.25f);
    dio_app_pause(app);
    dio_app_step(app, 0.5f);
    assert_at("Swing", 0.25);
    dio_node_set_runs_when_paused(app, node, true);
    dio_app_step(app, 0.5f);
    assert_at("Swing", 0.5);
}

// Each event writes its letter, and may then do something.
typedef struct Mark {
    char letter;
    char *trace;
    void (*then)(DioApp *app, DioNode node);
} Mark;

static void write_mark(DioApp *app, DioNode node, void *user) {
    const Mark *mark = user;
    strncat(mark->trace, &mark->letter, 1);
    if (mark->then) mark->then(app, node);
}

// Swing has a, b, c and d at 0, 0.25, 0.5 and 1, and Reach has x and y at 0 and 1. The last mark,
// a bar, is for on_done.
typedef struct Score {
    char trace[256];
    Mark marks[7];
} Score;

static void add_events(DioApp *app, DioNode node, Score *score) {
    static const float times[] = {0, 0.25f, 0.5f, 1, 0, 1};
    *score = (Score){0};
    for (int i = 6; i >= 0; i--) {
        score->marks[i] = (Mark){"abcdxy|"[i], score -> trace, NULL};
        assert_true(i == 6 || dio_clip_add_event(app, node, i < 4 ? "Swing" : "Reach", times[i],
                                                 write_mark, &score->marks[i], NULL));
    }
}

static void swing_to_score(DioApp *app, DioNode node, float speed, bool loop, const char *next,
                           Score *score) {
    DioClipOptions options = dio_clip_options();
    options.speed = speed;
    options.loop = loop;
    options.next = next;
    options.on_done = write_mark;
    options.user = &score->marks[6];
    assert_true(dio_clip_play(app, node, "Swing", &options, NULL));
}

#define assert_step(seconds, wanted)                                                               \
    do {                                                                                           \
        score.trace[0] = '\0';                                                                     \
        dio_app_step(app, seconds);                                                                \
        assert_string_equal(score.trace, wanted);                                                  \
    } while (0)

CLIP_TEST(events_run_in_order_once_a_lap_in_either_direction) {
    Score score;
    add_events(app, node, &score);
    swing_to_score(app, node, 1, true, NULL, &score);
    assert_step(0, "");
    assert_step(0.25f, "ab");
    assert_step(0.125f, "");
    assert_step(0.625f, "cd|a");
    assert_step(2.5f, "bcd|abcdabc");
    dio_clip_set_speed(app, node, -1);
    assert_step(0.5f, "ba|");
    assert_step(1.5f, "dcba|dc");
    swing_to_score(app, node, -1, false, NULL, &score);
    assert_step(0, "");
    assert_step(5, "dcba|");
    assert_step(1, "");
}

CLIP_TEST(steps_of_any_length_neither_lose_an_event_nor_repeat_one) {
    static const float steps[] = {1 / 60.0f, 0.1f, 0.25f, 1 / 3.0f, 0.7f, 1, 3.3f};
    Score score;
    add_events(app, node, &score);
    for (int i = 0; i < 14; i++) {
        bool backwards = i % 2;
        swing(app, node, backwards ? -1 : 1, true, NULL, NULL);
        score.trace[0] = '\0';
        double elapsed = 0;
        for (; elapsed + steps[i / 2] < 20.1; elapsed += steps[i / 2])
            dio_app_step(app, steps[i / 2]);
        dio_app_step(app, (float)(20.1 - elapsed));
        assert_int_equal(strlen(score.trace), 20 * 4 + 1);
        for (int at = 0; at <= 20 * 4; at++) {
            assert_int_equal(score.trace[at], (backwards ? "dcba" : "abcd")[at % 4]);
        }
    }
    swing(app, node, 1, true, NULL, NULL);
    dio_clip_remove_events(app, node, NULL);
    Calls calls = {0};
    dio_clip_add_event(app, node, "Swing", 0.5f, note_call, &calls, NULL);
    dio_app_step(app, 1e9f);
    assert_in_range(calls.count, 4096, 4097);
    assert_contains(world->log, "looped over 4096 times in one step");
}

CLIP_TEST(a_seek_skips_events_and_the_next_clip_has_its_own) {
    Score score;
    add_events(app, node, &score);
    swing_to_score(app, node, 1, true, "Reach", &score);
    dio_clip_seek(app, node, 0.5f);
    assert_step(0.125f, "c");
    dio_clip_seek(app, node, 0.125f);
    assert_step(2, "bcd|xy");
    assert_step(2, "xy");
    dio_clip_remove_events(app, node, "Reach");
    assert_step(2, "");
    swing(app, node, 1, true, NULL, NULL);
    assert_step(0.3f, "ab");
}

static void play_reach(DioApp *app, DioNode node) { dio_clip_play(app, node, "Reach", NULL, NULL); }
static void rewind_clip(DioApp *app, DioNode node) { dio_clip_seek(app, node, 0.1f); }
static void remove_all(DioApp *app, DioNode node) { dio_clip_remove_events(app, node, NULL); }

static void add_more(DioApp *app, DioNode node) {
    static char trace[256];
    static Mark mark = {'!', trace, NULL};
    for (int i = 0; i < 40; i++) dio_clip_add_event(app, node, "Swing", 1, write_mark, &mark, NULL);
    assert_true(dio_app_draw(app, NULL));
    assert_string_equal(trace, "");
}

CLIP_TEST(g2_an_event_can_play_seek_destroy_and_change_the_events) {
    void (*const deeds[])(DioApp *, DioNode) = {play_reach, rewind_clip,      dio_clip_stop,
                                                remove_all, dio_node_destroy, add_more};
    for (int i = 0; i < 6; i++) {
        Score score;
        node = spawn(world);
        add_events(app, node, &score);
        score.marks[1].then = deeds[i];
        swing(app, node, 1, true, NULL, NULL);
        assert_step(2.125f, deeds[i] == add_more ? "abcdabcda" : "ab");
        if (i == 0) assert_step(0.1f, "x");
        dio_node_destroy(app, node);
    }
}

CLIP_TEST(an_event_needs_a_clip_a_time_in_it_and_a_callback) {
    DioError error;
    assert_false(dio_clip_add_event(app, node, "Dance", 0, note_call, NULL, &error));
    assert_contains(error.message, "clips are: Swing, Reach");
    assert_false(dio_clip_add_event(app, node, "Reach", 3, note_call, NULL, &error));
    assert_contains(error.message, "3 is not a time in \"Reach\", which lasts 2 seconds");
    assert_false(dio_clip_add_event(app, node, "Reach", 1, NULL, NULL, &error));
    assert_contains(error.message, "callback is NULL");
    assert_false(dio_clip_is_playing(app, node));
}

CLIP_TEST(its_clips_are_listed) {
    assert_int_equal(dio_clip_count(app, node), 2);
    assert_string_equal(dio_clip_name_at(app, node, 1), "Reach");
    assert_null(dio_clip_name_at(app, node, 2));
    assert_null(dio_clip_name_at(app, node, -1));
    dio_clip_play(app, node, "Reach", NULL, NULL);
    assert_near(dio_clip_duration(app, node), 2, 0);
    assert_int_equal(dio_clip_count(app, dio_app_world(app)), 0);
    assert_int_equal(dio_clip_count(NULL, node), 0);
}

WORLD_TEST(a_model_is_posed_by_the_clip_that_follows) {
    DioNode model = spawn_model(world);
    swing(app, model, 1, true, "Reach", NULL);
    dio_app_step(app, 2);
    DioVec3 hand = dio_node_world_position(app, dio_node_find(app, model, "Hand"));
    assert_vec3_near(hand, 51, 0, 0, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        clip_tests(pause_seek_resume_and_stop),
        clip_tests(the_next_clip_gets_the_time_left_over_and_the_loop),
        clip_tests(g12_an_unknown_next_clip_is_refused_at_the_call),
        clip_tests(on_complete_runs_at_the_end_and_after_each_lap),
        clip_tests(g2_a_callback_that_ends_another_clip_keeps_it_from_completing),
        clip_tests(a_callback_can_draw_and_play_again_and_every_other_still_runs_once),
        clip_tests(a_callback_can_destroy_the_app),
        clip_tests(the_speed_changes_in_mid_clip_and_turns_round_at_the_end),
        clip_tests(play_restarts_and_switch_does_not),
        clip_tests(pauses_freezes_and_the_time_scale_hold_it),
        clip_tests(events_run_in_order_once_a_lap_in_either_direction),
        clip_tests(steps_of_any_length_neither_lose_an_event_nor_repeat_one),
        clip_tests(a_seek_skips_events_and_the_next_clip_has_its_own),
        clip_tests(g2_an_event_can_play_seek_destroy_and_change_the_events),
        clip_tests(an_event_needs_a_clip_a_time_in_it_and_a_callback),
        clip_tests(its_clips_are_listed),
        world_test(a_model_is_posed_by_the_clip_that_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
