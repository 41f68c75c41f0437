// Effects as nodes: playing, pauses, stages, queries, and changes to the asset. And their files.
#include "trial.h"

#include "core/file.h"
#include "platform/clock.h"
#include "support/scratch.h"

#include <stdio.h>
#include <string.h>

static DioEmitterOptions lively(void) {
    DioEmitterOptions emitter = steady(90);
    set(&emitter, "lifetime=0.2..1; spread=1; noise=3; gravity=0,-9,0; collision=plane");
    return emitter;
}

static void count_call(DioApp *app, DioNode node, void *calls) {
    (void)app, (void)node;
    ++*(int *)calls;
}

WORLD_TEST(the_defaults_make_a_first_effect) {
    DioNode node = dio_effect_spawn_emitter(app, NULL, NULL, NULL);
    run(app, 120);
    assert_int_equal(dio_effect_particle_count(app, node), 10);
    DioAsset asset = dio_effect_asset(app, node);
    assert_int_equal(dio_asset_type(dio_app_assets(app), asset), DIO_ASSET_EFFECT);
    dio_node_destroy(app, node);
    assert_false(dio_asset_is_valid(dio_app_assets(app), asset));
    assert_string_equal(world->log, "");
}

WORLD_TEST(the_defaults_show_in_2d_and_those_of_3d_get_a_hint_there) {
    DioAssets *assets = dio_app_assets(app);
    DioNode node = dio_effect_spawn_emitter_2d(app, NULL, NULL, NULL);
    DioAsset asset = dio_effect_asset(app, node);
    assert_null(strstr(dio_effect_text(assets, asset, NULL), "size"));
    dio_effect_set_text(assets, asset, "{\"version\": 1, \"emitters\": [{}], \"is_2d\": true}",
                        NULL);
    run(app, 33);
    DioParticle oldest = census(app, node).all[0];
    assert_vec3_near(oldest.position, 0, -32, 0, 0.01);
    assert_near(oldest.size, 16, 0);
    assert_string_equal(world->log, "");

    DioEmitterOptions emitter = dio_emitter_options();
    asset = dio_effect_asset(app, dio_effect_spawn_emitter_2d(app, &emitter, NULL, NULL));
    assert_contains(dio_effect_text(assets, asset, NULL), "\"size\": 1");
    run(app, 2);
    assert_int_equal(count_of(world->log, "dio_emitter_options_2d"), 1);
}

WORLD_TEST(it_pauses_stops_ends_once_and_plays_again) {
    DioEmitterOptions emitter = steady(60);
    emitter.lifetime = RANGE(0.5F, 0.5F);
    DioNode node = play(app, emitter);
    int calls = 0;
    dio_effect_on_done(app, node, count_call, &calls, NULL);
    run(app, 10);
    uint64_t print = fingerprint(app, node);
    dio_effect_pause(app, node);
    run(app, 10);
    assert_int_equal(dio_effect_state(app, node), DIO_EFFECT_PAUSED);
    assert_int_equal(fingerprint(app, node), print);
    dio_effect_play(app, node);
    run(app, 10);
    assert_near(dio_effect_time(app, node), 20 * STEP, 1e-6);
    dio_effect_stop(app, node, false);
    dio_effect_pause(app, node);
    run(app, 3);
    dio_effect_resume(app, node);
    run(app, 29);
    assert_int_equal(dio_effect_state(app, node), DIO_EFFECT_STOPPING);
    assert_true(dio_effect_particle_count(app, node) == 1 && calls == 0);
    run(app, 1);
    assert_true(dio_effect_state(app, node) == DIO_EFFECT_DONE && calls == 1);
    dio_effect_resume(app, node);
    run(app, 5);
    dio_effect_play(app, node);
    run(app, 5);
    assert_true(dio_effect_particle_count(app, node) == 5 && calls == 1);
    dio_effect_stop(app, node, false);
    dio_effect_play(app, node);
    run(app, 2);
    assert_int_equal(dio_effect_particle_count(app, node), 7);
    dio_effect_stop(app, node, true);
    assert_int_equal(dio_effect_particle_count(app, node), 0);
    run(app, 1);
    assert_int_equal(calls, 2);
}

WORLD_TEST(a_restart_a_seek_and_a_pre_warm_all_give_what_playing_gives) {
    DioNode node = play(app, lively());
    run(app, 45);
    uint64_t print = fingerprint(app, node);
    run(app, 7);
    assert_int_not_equal(fingerprint(app, node), print);
    dio_effect_restart(app, node);
    run(app, 45);
    assert_int_equal(fingerprint(app, node), print);

    dio_effect_pause(app, node);
    assert_true(dio_effect_seek(app, node, 3, NULL));
    assert_true(dio_effect_seek(app, node, 45.0 * STEP, NULL));
    run(app, 3);
    assert_int_equal(fingerprint(app, node), print);
    assert_near(dio_effect_time(app, node), 0.75, 1e-6);

    DioEffectSettings settings = dio_effect_settings();
    settings.seed = 7;
    settings.prewarm = 32 * STEP;
    DioEmitterOptions emitter = lively();
    DioNode warm = dio_effect_spawn_emitter(app, &emitter, &settings, NULL);
    run(app, 13);
    assert_int_equal(fingerprint(app, warm), print);
    assert_near(dio_effect_time(app, warm), 13 * STEP, 1e-6);

    DioError error;
    assert_false(dio_effect_seek(app, node, NAN, &error));
    assert_false(dio_effect_seek(app, world->camera, 1, &error));
    assert_contains(error.message, "an effect");
}

WORLD_TEST(a_long_seek_passes_over_early_births_and_gives_the_same_particles) {
    DioEmitterOptions all[] = {lively(), burst_of(3), steady(0)};
    set(&all[0], "rate=53; duration=0.37; rate_over_duration=0:0, 1:2");
    set(&all[1], "loop=on; duration=0.71; lifetime=0.5; spread=1");
    all[1].sub_emitters.count = 1;
    all[1].sub_emitters.items[0] = (DioSubEmitter){"puff", DIO_PARTICLE_DEATH, 2, 0};
    all[2].name = "puff", all[2].lifetime = RANGE(1, 2), all[2].spread = 1;
    DioNode played = play_all(app, all, 3, false);
    run(app, 6000);
    DioNode sought = play_all(app, all, 3, false);
    assert_true(dio_effect_seek(app, sought, 6000.0 * STEP, NULL));
    Census want = census(app, played);
    assert_int_equal(dio_effect_particle_count(app, sought), want.count);
    assert_true(want.count > 30 && want.all[want.count - 1].emitter == 2);
    for (int i = 0; i < want.count; i++) {
        DioVec3 at = want.all[i].position;
        assert_true(dio_effect_count_sphere(app, sought, at, 1e-4F) > 0);
    }
}

// Played in full, this would be 3.6 billion births.
WORLD_TEST(a_seek_of_an_hour_keeps_the_long_lived_on_their_way) {
    DioEmitterOptions all[] = {burst_of(1), steady(1e6F)};
    set(&all[0], "lifetime=5000; speed=0; gravity=0,-2,0; drag=1");
    set(&all[1], "lifetime=0.01; duration=0.001; rate_over_duration=0:0, 1:2");
    DioNode node = play_all(app, all, 2, false);
    assert_true(dio_effect_seek(app, node, 3600, NULL));
    assert_near(dio_effect_time(app, node), 3600, 1e-3);
    assert_near(dio_effect_particle_count(app, node), 10001, 50);
    assert_near(census(app, node).all[0].position.y, -2 * (3600 - 1), 1);
    assert_string_equal(world->log, "");
}

WORLD_TEST(a_pre_warm_is_where_the_game_puts_the_node_by_the_first_picture) {
    DioEffectSettings settings = dio_effect_settings();
    settings.prewarm = 1;
    DioEmitterOptions emitter = steady(1);
    DioNode node = dio_effect_spawn_emitter(app, &emitter, &settings, NULL);
    dio_node_set_position(app, node, V3(3, 0, 0));
    world_draw(world);
    assert_vec3_near(only(app, node).position, 3, 0.5F, 0, 1e-4);
}

WORLD_TEST(nodes_differ_unless_they_are_given_one_seed) {
    DioEmitterOptions emitter = lively();
    DioAsset asset = dio_effect_create(dio_app_assets(app), &emitter, 1, NULL, NULL);
    DioEffectOptions seeded = dio_effect_options();
    seeded.seed = 0;
    DioNode nodes[4];
    for (int i = 0; i < 4; i++)
        nodes[i] = dio_effect_spawn(app, asset, i < 2 ? NULL : &seeded, NULL);
    run(app, 20);
    assert_int_not_equal(fingerprint(app, nodes[0]), fingerprint(app, nodes[1]));
    assert_int_equal(fingerprint(app, nodes[2]), fingerprint(app, nodes[3]));
}

WORLD_TEST(speed_scales_its_time_and_intensity_its_births) {
    DioEmitterOptions emitter = burst_of(10);
    set(&emitter, "rate=10; loop=on; duration=9");
    DioNode fast = play(app, emitter), dense = play(app, emitter);
    dio_effect_set_speed(app, fast, 2);
    dio_effect_set_intensity(app, dense, 2.5F);
    dio_effect_set_speed(app, dense, -1);
    assert_contains(world->log, "dio_effect_set_speed: it cannot be -1");
    run(app, 60);
    assert_int_equal(dio_effect_particle_count(app, fast), 30);
    assert_near(census(app, fast).all[0].position.y, 2, 1e-4);
    assert_int_equal(dio_effect_particle_count(app, dense), 50);
}

WORLD_TEST(p3_a_one_shot_runs_out_of_sight_and_takes_its_node_with_it) {
    DioEmitterOptions emitter = burst_of(5);
    set(&emitter, "lifetime=0.49; draw=auto");
    DioEffectOptions options = dio_effect_options();
    options.destroy_when_done = true;
    DioAsset asset = dio_effect_create(dio_app_assets(app), &emitter, 1, NULL, NULL);
    DioNode node = dio_effect_spawn(app, asset, &options, NULL);
    int calls = 0;
    dio_effect_on_done(app, node, count_call, &calls, NULL);
    dio_node_set_position(app, node, V3(900, 0, 0));
    run(app, 15);
    world_draw(world);
    dio_node_set_visible(app, node, false);
    run(app, 14);
    assert_true(dio_effect_particle_count(app, node) == 5 && calls == 0);
    run(app, 1);
    assert_true(calls == 1 && !dio_node_is_valid(app, node));
}

static void respawn_and_clear(DioApp *app, DioNode node, void *calls) {
    count_call(app, node, calls);
    dio_node_destroy(app, dio_app_world(app));
    for (int i = 0; i < 20; i++) play(app, burst_of(1));
}

static void destroy_itself(DioApp *app, DioNode node, void *calls) {
    count_call(app, node, calls);
    dio_node_destroy(app, node);
}

WORLD_TEST(a_callback_may_destroy_its_node_and_then_its_handle_does_nothing) {
    int calls = 0;
    DioNode gone = play(app, burst_of(0)), fading = play(app, lively());
    dio_effect_on_done(app, gone, destroy_itself, &calls, NULL);
    dio_effect_set_destroy_when_done(app, gone, true);
    dio_effect_set_destroy_when_done(app, fading, true);
    dio_effect_set_target(app, fading, gone);
    assert_int_equal(dio_effect_target(app, fading).id, gone.id);
    run(app, 2);
    assert_true(calls == 1 && dio_effect_target(app, fading).id == 0);

    DioNode heir = play(app, steady(60)); // of its slot
    DioError error;
    dio_effect_pause(app, gone);
    dio_effect_stop(app, gone, true);
    dio_effect_set_speed(app, gone, 0);
    dio_effect_set_intensity(app, heir, NAN);
    assert_false(dio_effect_burst(app, gone, NULL, 1, &error));
    assert_false(dio_effect_add_particle(app, heir, NULL, V3(NAN, 0, 0), V3(0, 0, 0), &error));
    dio_effect_stop(app, fading, false);
    run(app, 62);
    assert_int_equal(dio_effect_kill_sphere(app, gone, V3(0, 0, 0), INFINITY), 0);
    assert_int_equal(dio_effect_particle_count(app, heir), 62);
    assert_true(dio_effect_speed(app, heir) == 1 && dio_effect_intensity(app, heir) == 1);
    assert_true(dio_effect_speed(app, gone) == 0 && !dio_node_is_valid(app, fading));
}

static void clear_the_world(DioLogLevel level, const char *message, void *app) {
    (void)level, (void)message;
    dio_node_destroy(app, dio_app_world(app));
}

WORLD_TEST(callbacks_may_make_and_destroy_effects) {
    int calls = 0;
    for (int i = 0; i < 2; i++)
        dio_effect_on_done(app, play(app, burst_of(0)), respawn_and_clear, &calls, NULL);
    run(app, 2);
    assert_int_equal(calls, 1);
    assert_int_equal(dio_effect_particle_count(app, dio_app_world(app)), 20);

    DioEmitterOptions emitter = dio_emitter_options();
    emitter.image = "no such image.png";
    dio_assets_on_log(dio_app_assets(app), clear_the_world, app);
    assert_false(dio_node_is_valid(app, dio_effect_spawn_emitter(app, &emitter, NULL, NULL)));
}

static void enter_with_effect(DioApp *app, void *argument, void *node) {
    (void)argument;
    *(DioNode *)node = play(app, steady(60));
}

WORLD_TEST(a_pause_a_hit_stop_and_a_pushed_stage_hold_it_and_its_stage_ends_it) {
    DioNode node, menu;
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = enter_with_effect, .user = &node},
                  NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &(DioStage){.enter = enter_with_effect, .user = &menu},
                  NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    run(app, 3);
    int32_t count = dio_effect_particle_count(app, node);
    dio_app_pause(app);
    run(app, 5);
    assert_int_equal(dio_effect_particle_count(app, node), count);
    dio_node_set_runs_when_paused(app, node, true);
    run(app, 2);
    assert_int_equal(dio_effect_particle_count(app, node), count + 2);
    dio_node_set_runs_when_paused(app, node, false);
    dio_app_resume(app);
    dio_app_freeze(app, 1);
    run(app, 58);
    assert_int_equal(dio_effect_particle_count(app, node), count + 2);
    run(app, 9);
    dio_stage_push(app, DIO_STAGE_MENU, NULL, NULL);
    run(app, 1);
    assert_true(dio_effect_particle_count(app, node) > count + 2);
    count = dio_effect_particle_count(app, node);
    run(app, 5);
    assert_int_equal(dio_effect_particle_count(app, node), count);
    assert_true(dio_effect_particle_count(app, menu) >= 5);
    dio_stage_pop(app, NULL);
    run(app, 2);
    assert_true(dio_node_is_valid(app, node) && !dio_node_is_valid(app, menu));
}

WORLD_TEST(the_game_adds_finds_and_kills_particles) {
    DioEmitterOptions all[] = {steady(0), steady(0)};
    all[0].sub_emitters.count = 1;
    all[0].sub_emitters.items[0] = (DioSubEmitter){"puff", DIO_PARTICLE_DEATH, 3, 0};
    all[0].space = DIO_EMITTER_LOCAL;
    all[1].name = "puff";
    DioNode node = play_all(app, all, 2, false), other = play(app, steady(0));
    dio_node_set_position(app, node, V3(0, 9, 0));
    for (int i = 0; i < 600; i++)
        dio_effect_add_particle(app, node, NULL, V3((float)i, 0, 0), V3(0, 0, 2), NULL);
    dio_effect_stop(app, other, true);
    run(app, 30);
    dio_node_set_position(app, other, V3(300, 0, 1));
    assert_true(dio_effect_burst(app, other, NULL, 4, NULL));
    assert_int_equal(dio_effect_state(app, other), DIO_EFFECT_STOPPING);

    DioParticle found[3] = {0};
    assert_int_equal(dio_effect_count_sphere(app, node, V3(300, 0, 1), 2.5F), 5);
    assert_int_equal(dio_effect_query_sphere(app, node, V3(300, 0, 1), 2.5F, found, 2), 2);
    assert_vec3_near(found[1].position, 299, 0, 1, 1e-4);
    assert_true(found[1].node.id == node.id && found[2].node.id == 0);
    assert_int_equal(dio_effect_kill_sphere(app, dio_app_world(app), V3(300, 0, 1), 2.5F), 9);
    assert_int_equal(dio_effect_particle_count(app, dio_app_world(app)), 595 + 15);
    assert_int_equal(dio_effect_query_sphere(app, node, V3(302, 0, 1), 0.1F, found, 3), 3);
    assert_int_equal(found[0].emitter, 1);

    DioError error;
    assert_false(dio_effect_burst(app, node, "pfuf", 1, &error));
    assert_contains(error.message, "no emitter is called \"pfuf\"; there are: puff");
    assert_int_equal(dio_effect_kill_sphere(app, node, V3(NAN, 0, 0), 1), 0);
    assert_contains(world->log, "dio_effect_kill_sphere: the centre");
}

static void assert_counts(DioApp *app, DioNode node, int first, int second, int third) {
    int counts[3] = {0};
    Census all = census(app, node);
    for (int i = 0; i < all.count; i++) counts[all.all[i].emitter]++;
    assert_vec3_near(V3((float)counts[0], (float)counts[1], (float)counts[2]), (float)first,
                     (float)second, (float)third, 0);
}

WORLD_TEST(a_playing_node_follows_changes_and_undo_and_keeps_its_particles) {
    DioAssets *assets = dio_app_assets(app);
    DioEmitterOptions all[] = {steady(60), steady(120)}, added = steady(180);
    all[1].name = "second";
    DioNode node = play_all(app, all, 2, false);
    DioAsset asset = dio_effect_asset(app, node);
    char snapshot[1024];
    text_format(snapshot, sizeof snapshot, "%s", dio_effect_text(assets, asset, NULL));
    run(app, 10);
    set(&all[0], "size=5; noise=1; size_over_duration=0:1, 0.5:1, 1:2");
    assert_true(dio_effect_set_emitter(assets, asset, 0, &all[0], NULL));
    assert_true(dio_effect_insert_emitter(assets, asset, 0, &added, NULL));
    run(app, 1);
    assert_counts(app, node, 3, 11, 22);
    assert_near(census(app, node).all[3].size, 5, 0);
    assert_true(dio_effect_move_emitter(assets, asset, 2, 0, NULL));
    assert_true(dio_effect_remove_emitter(assets, asset, 2, NULL));
    run(app, 1);
    assert_counts(app, node, 24, 6, 0);
    assert_true(dio_effect_set_text(assets, asset, snapshot, NULL));
    run(app, 1);
    assert_counts(app, node, 1, 26, 0);
    assert_string_equal(dio_effect_text(assets, asset, NULL), snapshot);
    assert_near(dio_effect_time(app, node), 13 * STEP, 1e-6);
}

TEST(sub_emitters_follow_renames_and_removals_and_may_not_form_a_circle) {
    DioAssets *assets = dio_assets_create(NULL, NULL);
    DioEmitterOptions all[] = {steady(1), steady(1), steady(1)}, got = dio_emitter_options();
    all[0].name = "a", all[1].name = "b", all[2].name = "c";
    for (int i = 0; i < 3; i++) {
        all[i].sub_emitters.count = i < 2;
        all[i].sub_emitters.items[0] = (DioSubEmitter){all[(i + 1) % 3].name, .count = 1};
    }
    DioAsset asset = dio_effect_create(assets, all, 3, NULL, NULL);
    DioError error;
    all[2].sub_emitters.count = 1;
    assert_false(dio_effect_set_emitter(assets, asset, 2, &all[2], &error));
    assert_contains(error.message, "circle (c, a, b, c)");
    all[1].name = "a";
    assert_false(dio_effect_set_emitter(assets, asset, 1, &all[1], &error));
    assert_contains(error.message, "two emitters are called \"a\"");
    all[1].name = "middle";
    assert_true(dio_effect_set_emitter(assets, asset, 1, &all[1], NULL));
    assert_true(dio_effect_get_emitter(assets, asset, 0, &got, NULL));
    assert_string_equal(got.sub_emitters.items[0].emitter, "middle");
    assert_true(dio_effect_remove_emitter(assets, asset, 1, NULL));
    assert_true(dio_effect_get_emitter(assets, asset, 0, &got, NULL));
    assert_int_equal(got.sub_emitters.count, 0);
    assert_int_equal(dio_effect_find_emitter(assets, asset, "c"), 1);
    assert_false(dio_effect_get_emitter(assets, asset, 2, &got, &error));
    assert_contains(error.message, "from 0 to 1");
    got.baked_frames = 1;
    assert_int_equal(dio_effect_create(assets, &got, 1, NULL, &error).id, 0);
    assert_contains(error.message, "baked_frames");
    dio_assets_destroy(assets);
}

static const char *read_back(Scratch *scratch, const char *path) {
    Bytes bytes;
    DioError error;
    assert_true(file_read(path, &scratch->arena, &bytes, &error));
    return (const char *)bytes.data;
}

#define FROZEN SOURCE_DIR "/tests/frozen/firework.diofx"

WORLD_TEST(the_frozen_file_means_what_it_meant) {
    DioAssets *assets = dio_app_assets(app);
    Scratch scratch = {0};
    DioNode node = dio_effect_load(app, FROZEN, NULL, NULL);
    DioAsset asset = dio_effect_asset(app, node);
    assert_string_equal(dio_effect_text(assets, asset, NULL), read_back(&scratch, FROZEN));
    assert_string_equal(dio_node_name(app, node), "firework.diofx");
    assert_string_equal(dio_id_text(dio_effect_id(assets, asset)).chars,
                        "5d0c7a52-93f1-4c0e-8a57-1b7e6f2d9c44");
    dio_effect_seek(app, node, 1, NULL);
    assert_vec3_near(only(app, node).position, 0, 12 - 9.8F / 2, 0, 1e-3);
    dio_effect_seek(app, node, 1.5, NULL);
    Census stars = census(app, node);
    assert_int_equal(stars.count, 200);
    assert_near(stars.all[0].age, 0.25, 1e-4);

    // A file holds only what differs from the defaults, so they are frozen too.
    DioEmitterOptions got = dio_emitter_options();
    dio_effect_get_emitter(assets, asset, 1, &got, NULL);
    assert_true(got.size_over_life.smooth && got.size_over_life.keys[1].time == 0.25F);
    assert_true(got.color_over_life.keys[1].color.a == 0 && got.vortices.items[0].strength == 1);
    assert_true(!got.flip_v && !got.cast_ground_shadow && !got.cast_sun_shadow && !got.tangents &&
                !got.clip);
    assert_true(got.clip_speed == 1 && got.clip_loop && !got.per_particle_phase);
    assert_true(got.baked_frames == 30 && got.interpolate_frames && got.pose_table_limit == 32);
    assert_true(got.phase_from == DIO_PHASE_RANDOM && got.clock == DIO_CLOCK_WORLD);
    assert_string_equal(world->log, "");
    scratch_remove(&scratch);
}

TEST(a_bad_file_gets_its_line_and_key) {
#define WITH(emitter) "{\"version\": 1,\n\"emitters\": [{\"name\": \"a\"},\n{\n" emitter "}]}"
    const char *const cases[][2] = {
        {WITH("\"rate\": -1"), "line 4: emitters[1].rate"},
        {WITH("\"shape\": \"cube\""), "point, box, circle"},
        {WITH("\"lifetime\": [2, 1]"), "line 4: emitters[1].lifetime"},
        {WITH("\"bursts\": [{},\n{\"count\": 1.5}]"), "line 5: emitters[1].bursts[1].count"},
        {WITH("\"size_over_life\": [[1, 1], [0, 1]]"), "line 4: emitters[1].size_over_life"},
        {WITH("\"name\": \"a\""), "line 4: emitters[1].name"},
        {WITH("\"subEmitters\": [\n{\"emitter\": \"b\"}]"), "line 5: emitters[1].subEmitters[0]"},
        {WITH("\"name\": \"b\", \"sub_emitters\": [{\"emitter\": \"b\"}]"), "circle (b, b)"},
        {WITH("\"rate\": 1,"), "line 4"},
        {"{\"version\": 1, \"emitters\": []}", "must have 1 to 64"},
        {"{\"version\": 1, \"emitters\": [3]}", "emitters[0]"},
        {"{\"version\": 1}", "emitters"},
        {"{\"version\": 2, \"emitters\": [{}]}", "version"},
        {"[]", "object"},
    };
    DioAssets *assets = dio_assets_create(NULL, NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        DioError error;
        const char *text = cases[i][0];
        assert_int_equal(
            dio_asset_load_memory(assets, "bad.diofx", text, strlen(text), NULL, &error).id, 0);
        assert_contains(error.message, "bad.diofx: ");
        assert_contains(error.message, cases[i][1]);
    }
    dio_assets_destroy(assets);
}

WORLD_TEST(unknown_keys_get_notes_and_are_saved_again) {
    DioAssets *assets = dio_app_assets(app);
    Scratch scratch = {0};
    const char *path = scratch_write_text(
        &scratch, "a.diofx",
        "\xEF\xBB\xBF{\"author\": {\"by\": [1]}, \"emitters\": [{\r\n\"lifetme\": 2, \"bursts\": "
        "[{\"time\": 1}, {\"cuont\": 3}], \"maxParticles\": 5}], \"version\": 1}");
    DioAsset asset = dio_asset_load(assets, path, NULL, NULL);
    assert_contains(world->log, "line 2: emitters[0].lifetme");
    assert_contains(world->log, "the nearest is \"lifetime\"");
    assert_contains(world->log, "the nearest is \"count\"");
    DioEmitterOptions emitter = dio_emitter_options();
    dio_effect_get_emitter(assets, asset, 0, &emitter, NULL);
    emitter.bursts.items[0] = emitter.bursts.items[--emitter.bursts.count];
    dio_effect_set_emitter(assets, asset, 0, &emitter, NULL);
    assert_true(dio_effect_save(assets, asset, NULL, NULL));
    const char *text = read_back(&scratch, path), *at = text;
    const char *const parts[] = {"\"version\": 1", "\"id\": ",       "\"max_particles\": 5",
                                 "{\"cuont\": 3}", "\"lifetme\": 2", "\"author\": {\"by\":"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        assert_contains(at, parts[i]);
        at = strstr(at, parts[i]);
    }
    assert_contains(text, dio_id_text(dio_effect_id(assets, asset)).chars);
    assert_true(dio_effect_save(assets, asset, NULL, NULL));
    assert_string_equal(read_back(&scratch, path), text);
    scratch_remove(&scratch);
}

WORLD_TEST(a_key_that_repeats_on_one_line_is_placed_a_few_times_and_then_counted) {
    static char text[20000] = "{\"version\": 1, \"emitters\": [{";
    size_t length = strlen(text);
    for (int i = 0; i < 2000; i++) length += text_format(text + length, 8, "\"x\": 1,");
    length += text_format(text + length, 16, "\"y\": 1}]}");
    assert_int_not_equal(
        dio_asset_load_memory(dio_app_assets(app), "a.diofx", text, length, NULL, NULL).id, 0);
    assert_int_equal(count_of(world->log, "[unknown-key]"), 1);
    assert_contains(world->log, "(and 1936 more like it)");
}

static const char triangle[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

WORLD_TEST(a_save_makes_paths_count_from_the_file_and_spares_a_newer_one) {
    DioAssets *assets = dio_app_assets(app);
    Scratch scratch = {0};
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.model = scratch_write_text(&scratch, "models/leaf.obj", triangle);
    const char *newer = scratch_write_text(&scratch, "fx/new.diofx", "{\"version\": 2}");
    const char *first = scratch_path(&scratch, "fx/a.diofx"),
               *copy = scratch_path(&scratch, "b.diofx");
    DioAsset asset = dio_effect_create(assets, &emitter, 1, NULL, NULL);
    DioError error;
    assert_false(dio_effect_save(assets, asset, NULL, &error));
    assert_false(dio_effect_save(assets, asset, newer, &error));
    assert_string_equal(read_back(&scratch, newer), "{\"version\": 2}");
    assert_true(dio_effect_save(assets, asset, first, NULL));
    assert_true(dio_effect_save(assets, asset, copy, NULL));
    assert_contains(read_back(&scratch, first), "\"model\": \"../models/leaf.obj\"");
    assert_contains(read_back(&scratch, copy), "\"model\": \"models/leaf.obj\"");
    DioAsset again = dio_effect_asset(app, dio_effect_load(app, first, NULL, NULL));
    DioAsset other = dio_effect_asset(app, dio_effect_load(app, copy, NULL, NULL));
    assert_true(again.id &&
                dio_id_equal(dio_effect_id(assets, again), dio_effect_id(assets, asset)));
    assert_true(other.id &&
                !dio_id_equal(dio_effect_id(assets, other), dio_effect_id(assets, asset)));
    scratch_remove(&scratch);
}

#define EFFECT_OF(emitter) "{\"version\": 1, \"emitters\": [{" emitter "}]}"

WORLD_TEST(a_node_follows_a_reload_and_plays_on_if_the_new_files_are_missing) {
    Scratch scratch = {0};
    const char *path = scratch_write_text(&scratch, "a.diofx", EFFECT_OF("\"rate\": 60"));
    DioNode node = dio_effect_load(app, path, NULL, NULL);
    run(app, 10);
    DioLoadOptions again = dio_load_options();
    again.reload = true;
    scratch_write_text(&scratch, "a.diofx", EFFECT_OF("\"rate\": 600, \"model\": \"gone.glb\""));
    dio_asset_load(dio_app_assets(app), path, &again, NULL);
    run(app, 2);
    world_draw(world);
    assert_int_equal(dio_effect_particle_count(app, node), 30);
    assert_int_equal(count_of(world->log, "a.diofx: line 1: emitters[0]: model: "), 1);

    DioError error;
    assert_int_equal(dio_effect_load(app, path, NULL, &error).id, 0);
    assert_contains(error.message, "gone.glb");
    path = scratch_write_text(&scratch, "b.diofx", EFFECT_OF("\"image\": \"gone.png\""));
    assert_int_not_equal(dio_effect_load(app, path, NULL, NULL).id, 0);
    assert_contains(world->log, "[image-missing]");
    path = scratch_write_text(&scratch, "c.diofx", EFFECT_OF("\"shape\": \"mesh\""));
    assert_int_equal(dio_effect_load(app, path, NULL, &error).id, 0);
    assert_contains(error.message, "no model is given");
    scratch_remove(&scratch);
}

WORLD_TEST(a_saved_effect_follows_its_file_live) {
    DioAssets *assets = dio_app_assets(app);
    Scratch scratch = {0};
    DioNode node = play(app, steady(0));
    assert_true(dio_app_set_live_reload(app, true, NULL));
    assert_true(dio_effect_save(assets, dio_effect_asset(app, node),
                                scratch_path(&scratch, "a.diofx"), NULL));
    run(app, 1);
    scratch_write_text(&scratch, "a.diofx", EFFECT_OF("\"rate\": 600"));
    for (double began = clock_seconds(); dio_effect_particle_count(app, node) == 0; run(app, 1)) {
        assert_true(clock_seconds() - began < 20);
        clock_sleep(5);
    }
    scratch_remove(&scratch);
}

WORLD_TEST(a_model_that_has_moved_is_found_by_its_id) {
    DioAssets *assets = dio_app_assets(app);
    Scratch scratch = {0};
    const char *meta = "{\"version\": 1, \"id\": \"11111111-2222-4333-8444-555555555555\"}";
    scratch_write_text(&scratch, "diorama.json", "{\"version\": 1}");
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.model = scratch_write_text(&scratch, "leaf.obj", triangle);
    const char *old_meta = scratch_write_text(&scratch, "leaf.obj.meta", meta);
    const char *path = scratch_path(&scratch, "a.diofx");
    assert_true(
        dio_effect_save(assets, dio_effect_create(assets, &emitter, 1, NULL, NULL), path, NULL));
    assert_true(remove(emitter.model) == 0 && remove(old_meta) == 0);
    scratch_write_text(&scratch, "plants/frond.obj", triangle);
    scratch_write_text(&scratch, "plants/frond.obj.meta", meta);
    DioAsset asset = dio_effect_asset(app, dio_effect_load(app, path, NULL, NULL));
    assert_contains(world->log, "frond.obj");
    assert_true(dio_effect_save(assets, asset, NULL, NULL));
    assert_contains(read_back(&scratch, path), "\"model\": \"plants/frond.obj\"");
    scratch_remove(&scratch);
}

WORLD_TEST(a_file_s_material_gets_its_uniforms) {
    Scratch scratch = {0};
    scratch_write_text(
        &scratch, "glow.glsl",
        "uniform vec3 glow;\nvoid surface(inout Surface s) { s.color = glow; s.alpha = 1.0; }\n");
#define GLOWING(name)                                                                              \
    EFFECT_OF("\"size\": 4, \"speed\": 0, \"bursts\": [{\"count\": 1}], \"material\": "            \
              "\"glow.glsl\", \"uniforms\": [{\"name\": \"" name "\", \"x\": 0.42, \"z\": 0.2}]")
    dio_effect_load(app, scratch_write_text(&scratch, "a.diofx", GLOWING("glow")), NULL, NULL);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.42, 0, 0.2);
    DioError error;
    assert_int_equal(dio_effect_load(app, scratch_write_text(&scratch, "b.diofx", GLOWING("gloww")),
                                     NULL, &error)
                         .id,
                     0);
    assert_contains(error.message, "its uniforms are: glow");
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(the_defaults_make_a_first_effect),
        world_test(the_defaults_show_in_2d_and_those_of_3d_get_a_hint_there),
        world_test(it_pauses_stops_ends_once_and_plays_again),
        world_test(a_restart_a_seek_and_a_pre_warm_all_give_what_playing_gives),
        world_test(a_long_seek_passes_over_early_births_and_gives_the_same_particles),
        world_test(a_seek_of_an_hour_keeps_the_long_lived_on_their_way),
        world_test(a_pre_warm_is_where_the_game_puts_the_node_by_the_first_picture),
        world_test(nodes_differ_unless_they_are_given_one_seed),
        world_test(speed_scales_its_time_and_intensity_its_births),
        world_test(p3_a_one_shot_runs_out_of_sight_and_takes_its_node_with_it),
        world_test(a_callback_may_destroy_its_node_and_then_its_handle_does_nothing),
        world_test(callbacks_may_make_and_destroy_effects),
        world_test(a_pause_a_hit_stop_and_a_pushed_stage_hold_it_and_its_stage_ends_it),
        world_test(the_game_adds_finds_and_kills_particles),
        world_test(a_playing_node_follows_changes_and_undo_and_keeps_its_particles),
        cmocka_unit_test(sub_emitters_follow_renames_and_removals_and_may_not_form_a_circle),
        world_test(the_frozen_file_means_what_it_meant),
        cmocka_unit_test(a_bad_file_gets_its_line_and_key),
        world_test(unknown_keys_get_notes_and_are_saved_again),
        world_test(a_key_that_repeats_on_one_line_is_placed_a_few_times_and_then_counted),
        world_test(a_save_makes_paths_count_from_the_file_and_spares_a_newer_one),
        world_test(a_node_follows_a_reload_and_plays_on_if_the_new_files_are_missing),
        world_test(a_saved_effect_follows_its_file_live),
        world_test(a_model_that_has_moved_is_found_by_its_id),
        world_test(a_file_s_material_gets_its_uniforms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
