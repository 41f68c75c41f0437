// Level changes and live reloads, after which the process must hold what it held before them.
// SOAK=full in the environment makes 2,000 and 500 of them.
#include "census.h"
#include "content.h"

#include "core/text.h"
#include "platform/clock.h"
#include "support/check.h"
#include "support/scratch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE 60.0 // seconds
#define TICK (1 / 60.0f)

typedef struct Soak {
    DioApp *app;
    Scratch scratch;
    DioNode player;
    DioMaterial skin;
    DioAsset assets[CONTENT_COUNT];
    int version, tours_a_round;
    int changes, reloads, refusals;
    bool is_reloaded[CONTENT_COUNT];
    const char *broken;  // the file whose error is awaited
    char surprise[1024]; // the first message of any other kind
    DioStats drawn;
} Soak;

static void hear(DioLogLevel level, const char *message, void *user) {
    Soak *soak = user;
    if (soak->broken && level == DIO_LOG_ERROR && strstr(message, soak->broken)) {
        soak->refusals++;
    } else if (level != DIO_LOG_NOTE && !soak->surprise[0]) {
        text_format(soak->surprise, sizeof soak->surprise, "%s", message);
    }
}

static void count_reload(DioApp *app, const DioEvent *event, void *user) {
    (void)app;
    Soak *soak = user;
    for (int i = 0; i < CONTENT_COUNT; i++) {
        if (event->asset.id != soak->assets[i].id || soak->is_reloaded[i]) continue;
        soak->is_reloaded[i] = true;
        soak->reloads++;
    }
}

static DioNode adopt(DioApp *app, DioNode node) {
    assert_true(dio_node_set_parent(app, node, dio_level_current(app), NULL));
    return node;
}

static void furnish_2d(DioApp *app) {
    adopt(app, dio_light_create_2d(app, NULL, NULL));
    adopt(app, dio_shape_create_ellipse(app, (DioRect){8, 8, 6, 4}, NULL, NULL));
    adopt(app, dio_effect_spawn_emitter_2d(app, NULL, NULL, NULL));
    DioNode crate = adopt(app, dio_sprite_load(app, "tiles.png", NULL, NULL));
    assert_true(dio_body_attach_2d(app, crate, NULL, NULL));
    assert_int_not_equal(dio_tween_opacity(app, crate, 0.5f, 1, NULL, NULL).id, 0);
}

static void furnish_3d(const Soak *soak) {
    DioApp *app = soak->app;
    DioNode hero = adopt(app, dio_model_load(app, "hero.glb", NULL, NULL));
    assert_true(dio_clip_play(app, hero, "Swing", NULL, NULL) &&
                dio_node_set_material(app, hero, soak->skin, NULL) &&
                dio_body_attach_sphere_3d(app, hero, (DioVec3){0}, 0.5f, NULL, NULL));
    assert_int_not_equal(dio_tween_position(app, hero, (DioVec3){1, 0, 0}, 1, NULL, NULL).id, 0);
    adopt(app, dio_effect_load(app, "sparks.diofx", NULL, NULL));
    adopt(app, dio_mesh_spawn_box(app, (DioVec3){-2, 0, 0}, (DioVec3){1, 1, 1},
                                  (DioColor){1, 1, 1, 1}, NULL));
}

static void furnish(DioApp *app, const DioEvent *event, void *user) {
    Soak *soak = user;
    soak->changes++;
    dio_node_set_position(app, soak->player, (DioVec3){-50, -50, 0});
    if (dio_map_asset(app, event->level).id != 0)
        furnish_2d(app);
    else
        furnish_3d(soak);
    DioTextOptions lettering = dio_text_options();
    lettering.font = soak->assets[CONTENT_FONT];
    dio_node_set_floating(app, adopt(app, dio_text_create(app, "AB CD", &lettering, NULL)),
                          DIO_ANCHOR_TOP_LEFT);
}

static void play_frame(Soak *soak, float seconds) {
    DioError error;
    dio_app_step(soak->app, seconds);
    if (!dio_app_draw(soak->app, &error)) fail_msg("%s", error.message);
    if (soak->surprise[0]) fail_msg("%s", soak->surprise);
    const DioStats *stats = dio_app_stats(soak->app);
    soak->drawn.triangles += stats->triangles;
    soak->drawn.particles += stats->particles;
    soak->drawn.quads += stats->quads;
}

static void await_change(Soak *soak, int before) {
    DioApp *app = soak->app;
    for (double began = clock_seconds(); soak->changes == before; dio_app_step(app, TICK)) {
        assert_true(clock_seconds() < began + PATIENCE);
        if (dio_level_is_changing(app)) clock_sleep(1);
    }
    do play_frame(soak, TICK);
    while (dio_level_is_changing(app) || dio_stage_is_changing(app));
    assert_int_equal(soak->changes, before + 1);
}

static void load(Soak *soak, const char *name) {
    int before = soak->changes;
    dio_level_load(soak->app, name, NULL, NULL);
    await_change(soak, before);
}

static void walk_into(Soak *soak, DioVec3 trigger) {
    dio_node_set_position(soak->app, soak->player, trigger);
    await_change(soak, soak->changes);
}

static void enter_play(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    dio_level_load(app, "meadow.tmx", NULL, NULL);
}

// A file and a folder that the game has never seen, and will not see again.
static void visit_cellar(Soak *soak) {
    char name[32], path[4096];
    text_format(name, sizeof name, "%05d/cellar.tmx", soak->changes);
    content_save_cellar(soak->scratch.folder, name, soak->version);
    int before = soak->changes;
    assert_true(dio_level_load_in_background(soak->app, name, NULL, NULL, NULL, NULL));
    await_change(soak, before);
    assert_int_equal(dio_level_load(soak->app, "missing.glb", NULL, &(DioError){0}).id, 0);
    load(soak, "camp.dioscene");
    text_format(path, sizeof path, "%s/%s", soak->scratch.folder, name);
    assert_int_equal(remove(path), 0);
}

// Six changes, each made in another way.
static void tour(Soak *soak) {
    DioApp *app = soak->app;
    int before = soak->changes;
    DioStageChangeOptions change = dio_stage_change_options();
    change.force = true;
    assert_true(dio_stage_change(app, DIO_STAGE_PLAY, NULL, &change, NULL));
    await_change(soak, before);
    walk_into(soak, (DioVec3){108, 32, 0});
    walk_into(soak, (DioVec3){20, 0, 0});
    dio_level_reload(app, NULL, NULL);
    await_change(soak, before + 3);
    visit_cellar(soak);
}

static void wait_a_little(Soak *soak, double began) {
    assert_true(clock_seconds() < began + PATIENCE);
    if (soak->surprise[0]) fail_msg("%s", soak->surprise);
    clock_sleep(10);
    dio_app_step(soak->app, 0);
}

// Every file is saved anew, under each level in turn. One is first saved broken.
static void play_round(Soak *soak) {
    DioApp *app = soak->app;
    soak->version++;
    for (int i = 0; i < soak->tours_a_round; i++) tour(soak);
    static const Content levels[CONTENT_PERIOD] = {CONTENT_SCENE, CONTENT_MAP, CONTENT_GARDEN,
                                                   CONTENT_SCENE};
    load(soak, content_names[levels[soak->version % CONTENT_PERIOD]]);
    DioSoundOptions looping = dio_sound_options();
    looping.loop = true;
    DioVoice voice = dio_sound_play(app, "beep.wav", &looping, NULL);

    Content victim = (Content)(soak->version % CONTENT_COUNT);
    int refusals = soak->refusals;
    soak->broken = content_names[victim];
    content_save_broken(soak->scratch.folder, victim, soak->version);
    for (double began = clock_seconds(); soak->refusals == refusals;) wait_a_little(soak, began);
    play_frame(soak, TICK);

    int wanted = soak->reloads + CONTENT_COUNT;
    memset(soak->is_reloaded, 0, sizeof soak->is_reloaded);
    content_save_all(soak->scratch.folder, soak->version);
    for (double began = clock_seconds(); soak->reloads < wanted;) wait_a_little(soak, began);
    soak->broken = NULL;
    dio_voice_stop(app, voice);
    play_frame(soak, TICK);
}

static void start(Soak *soak) {
    DioAppOptions options = dio_app_options();
    options.headless = options.live_reload = true;
    options.width = options.height = 32;
    options.threads = 2;
    options.shader_cache = false; // a program from there has no shaders to count
    DioApp *app = soak->app = dio_app_create("soak", &options, NULL);
    assert_non_null(app);
    DioAssets *assets = dio_app_assets(app);
    dio_assets_on_log(assets, hear, soak);
    assert_true(
        dio_assets_set_folder(assets, DIO_ASSET_AUTO, scratch_path(&soak->scratch, ""), NULL));
    content_save_all(soak->scratch.folder, 0);
    for (int i = 0; i < CONTENT_COUNT; i++) {
        DioLoadOptions load_options = dio_load_options();
        if (i == CONTENT_SHADER) load_options.type = DIO_ASSET_DATA;
        soak->assets[i] = dio_asset_load(assets, content_names[i], &load_options, NULL);
    }
    soak->skin = dio_material_load(app, "skin.glsl", NULL, NULL);
    dio_material_set_texture(app, soak->skin, "detail", soak->assets[CONTENT_TILES], NULL);
    soak->player = dio_node_create(app, "player", NULL);
    dio_node_set_persistent(app, soak->player, true);
    dio_body_attach_circle_2d(app, soak->player, (DioVec2){0}, 4, NULL, NULL);
    dio_body_attach_sphere_3d(app, soak->player, (DioVec3){0}, 0.3f, NULL, NULL);
    DioTransitionOptions fade = dio_transition_options();
    fade.type = DIO_TRANSITION_FADE;
    fade.duration = TICK;
    dio_stage_set_transition(app, &fade, NULL);
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){.enter = enter_play}, NULL);
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, furnish, soak, NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_ASSET_RELOADED, count_reload, soak, NULL, NULL);
    assert_string_equal(soak->surprise, "");
}

// The watcher's thread lets go of things in its own time.
static Census settled_census(Soak *soak) {
    Census now = {0};
    for (int unchanged = 0; unchanged < 10;) {
        clock_sleep(30);
        play_frame(soak, 0);
        Census last = now;
        now = census_take(soak->scratch.folder);
        unchanged = memcmp(&last, &now, HELD_ALL_BYTES * sizeof *now.held) == 0 ? unchanged + 1 : 0;
    }
    return now;
}

// NULL if nothing did. How far the watcher's arrays have had to grow depends on timing, so bytes
// have some slack.
static const char *what_grew(const Census *before, const Census *after) {
    for (int i = 0; i < HELD_ALL_BYTES; i++) {
        if (after->held[i] > before->held[i] + (i == HELD_BYTES ? 2048 : 0))
            return holding_names[i];
    }
    return NULL;
}

static void play_period(Soak *soak) {
    for (int i = 0; i < CONTENT_PERIOD; i++) play_round(soak);
}

TEST(level_changes_and_live_reloads_leave_nothing_behind) {
    const char *length = getenv("SOAK");
    bool is_full = length && strcmp(length, "full") == 0;
    static Soak soak;
    soak.tours_a_round = is_full ? 6 : 1;
    start(&soak);
    play_period(&soak);
    Census before = settled_census(&soak);
    soak.changes = soak.reloads = soak.refusals = 0;
    do play_period(&soak);
    while (is_full && (soak.changes < 2000 || soak.reloads < 500));
    Census after = settled_census(&soak);
    for (int i = 0; i < 30 && what_grew(&before, &after); i++) after = settled_census(&soak);
    dio_app_destroy(soak.app);
    scratch_remove(&soak.scratch);

    print_message("%d level changes, %d live reloads, %d errors for broken saves\n", soak.changes,
                  soak.reloads, soak.refusals);
    for (int i = 0; i < HOLDING_COUNT; i++)
        print_message("%-17s %10" PRId64 " %10" PRId64 "\n", holding_names[i], before.held[i],
                      after.held[i]);
    assert_true(soak.drawn.triangles > 0 && soak.drawn.particles > 0 && soak.drawn.quads > 0);
    assert_true(before.held[HELD_BLOCKS] > 0 && before.held[HELD_TEXTURES] > 0);
    if (what_grew(&before, &after)) fail_msg("%s grew", what_grew(&before, &after));
    // A sanitizer's allocator is not the one that is measured, and keeps what is freed.
    if (before.held[HELD_ALL_BYTES] < before.held[HELD_BYTES]) return;
    // The driver's caches come and go. A library that lost 2 KiB in each level change would exceed
    // this in a full run.
    assert_true(after.held[HELD_ALL_BYTES] < before.held[HELD_ALL_BYTES] + (3 << 20));
    assert_true(after.held[HELD_ALL_MAPPINGS] < before.held[HELD_ALL_MAPPINGS] + 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_changes_and_live_reloads_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
