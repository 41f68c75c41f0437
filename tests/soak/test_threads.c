// Keeps every kind of thread busy at once, for ThreadSanitizer to watch (`make tsan`).
#include "content.h"

#include "core/array.h"
#include "core/jobs.h"
#include "core/text.h"
#include "platform/clock.h"
#include "support/check.h"
#include "support/scratch.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <string.h>

#define PATIENCE 240.0 // seconds

enum { ITEMS = 64, TASKS = 6, ROUNDS = 300 };

// Plain memory, which only the pool's own ordering makes safe.
typedef struct Tally {
    Task task;
    JobPool *pool;
    int items[ITEMS], runs;
} Tally;

static void add_one(void *context, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) ((Tally *)context)->items[i]++;
    sched_yield();
}

static void run_batch(void *context) {
    Tally *tally = context;
    jobs_run(tally->pool, ITEMS, 16, add_one, tally);
}

static void *use_pool(void *context) {
    Tally *tallies = context;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 1; i < TASKS; i++) jobs_start(tallies->pool, &tallies[i].task);
        run_batch(tallies);
        tallies->runs++;
        for (int i = 1; i < TASKS; i++) {
            if ((round + i) % 3 == 0 && jobs_cancel(tallies->pool, &tallies[i].task)) continue;
            jobs_finish(tallies->pool, &tallies[i].task);
            tallies[i].runs++;
        }
    }
    return NULL;
}

TEST(two_threads_share_a_pool_for_batches_tasks_and_batches_in_tasks) {
    JobPool *pool = jobs_create(5);
    static Tally tallies[2 * TASKS];
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        tallies[i].task.function = run_batch;
        tallies[i].task.context = &tallies[i];
        tallies[i].pool = pool;
    }
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, use_pool, tallies + TASKS), 0);
    use_pool(tallies);
    pthread_join(other, NULL);
    jobs_destroy(pool);
    for (size_t i = 0; i < COUNT_OF(tallies); i++) {
        assert_in_range(tallies[i].runs, 2 * ROUNDS / 3, ROUNDS);
        for (int k = 0; k < ITEMS; k++) assert_int_equal(tallies[i].items[k], tallies[i].runs);
    }
}

typedef struct Bustle {
    Scratch live, still; // the second's files never change
    const char *pack, *saves;
    atomic_bool is_over;
    atomic_int packs;
    int reloads, preloaded, levels, imports;
} Bustle;

// As an artist does, with pauses long enough for a save to settle.
static void *keep_saving(void *context) {
    Bustle *bustle = context;
    for (int turn = 0; !bustle->is_over; turn++) {
        Content content = (Content)(turn % CONTENT_COUNT);
        if (turn % 11 == 10)
            content_save_broken(bustle->live.folder, content, turn);
        else
            content_save(bustle->live.folder, content, turn);
        clock_sleep(content == CONTENT_COUNT - 1 ? 300 : 2);
    }
    return NULL;
}

static void ignore(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

static bool write_pack(const Bustle *bustle, const char *path) {
    DioAssetsOptions options = dio_assets_options();
    options.threads = 3;
    DioAssets *assets = dio_assets_create(&options, NULL);
    dio_assets_on_log(assets, ignore, NULL);
    DioPackOptions packing = dio_pack_options();
    packing.project = bustle->still.folder;
    bool written = dio_pack_write(assets, &bustle->still.folder, 1, path, &packing, NULL);
    dio_assets_destroy(assets);
    return written;
}

// Over the pack that the game is reading.
static void *keep_packing(void *context) {
    Bustle *bustle = context;
    for (; !bustle->is_over; clock_sleep(100)) bustle->packs += write_pack(bustle, bustle->pack);
    return NULL;
}

static void count_event(DioApp *app, const DioEvent *event, void *user) {
    (void)app, (void)event;
    ++*(int *)user;
}

static void count_preloaded(DioApp *app, const char *name, DioAsset asset, const DioError *error,
                            void *user) {
    (void)app, (void)name, (void)error;
    ((Bustle *)user)->preloaded += asset.id != 0;
}

static const DioManifestEntry manifest[] = {{"garden", DIO_ASSET_AUTO, "packed/garden.glb"},
                                            {"meadow", DIO_ASSET_AUTO, "packed/meadow.tmx"},
                                            {"camp", DIO_ASSET_AUTO, "packed/camp.dioscene"},
                                            {"font", DIO_ASSET_AUTO, "packed/blocks.ttf"},
                                            {"beep", DIO_ASSET_SOUND, "packed/beep.wav"},
                                            {"tune", DIO_ASSET_MUSIC, "packed/beep.wav"},
                                            {"loose font", DIO_ASSET_AUTO, "blocks.ttf"},
                                            {"loose garden", DIO_ASSET_AUTO, "garden.glb"}};

static DioApp *open_game(Bustle *bustle) {
    DioAppOptions options = dio_app_options();
    options.headless = options.live_reload = true;
    options.width = options.height = 16;
    options.threads = 5;
    options.save_folder = bustle->saves;
    DioApp *app = dio_app_create("bustle", &options, NULL);
    assert_non_null(app);
    dio_assets_on_log(dio_app_assets(app), ignore, NULL);
    assert_true(
        dio_assets_set_folder(dio_app_assets(app), DIO_ASSET_AUTO, bustle->live.folder, NULL) &&
        dio_save_register_int(app, "turn", 0, NULL));
    dio_event_subscribe(app, DIO_EVENT_ASSET_RELOADED, count_event, &bustle->reloads, NULL, NULL);
    dio_event_subscribe(app, DIO_EVENT_LEVEL_LOADED, count_event, &bustle->levels, NULL, NULL);
    return app;
}

// Names and the pack go at another point of the preload each time.
static void preload_and_give_up(Bustle *bustle, DioApp *app, int turn) {
    DioAssets *assets = dio_app_assets(app);
    DioMountOptions mount = dio_mount_options();
    mount.folder = "packed";
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    options.on_asset = count_preloaded;
    options.user = bustle;
    assert_true(dio_pack_mount(assets, bustle->pack, &mount, NULL) &&
                dio_preload(app, manifest, COUNT_OF(manifest), DIO_STAGE_NONE, &options, NULL));
    // A step that finds a file read orders the threads, and a sleep does not.
    for (int i = 0; i < turn % 5; i++) {
        if (i > 0) dio_app_step(app, 1 / 60.0f);
        clock_sleep(2);
    }
    if (turn % 3 == 0) dio_music_play(app, "tune", NULL, NULL);
    if (turn % 4 == 0) dio_voice_set_pitch(app, dio_sound_play(app, "beep", NULL, NULL), 0.5f);
    assert_true(dio_pack_unmount(assets, bustle->pack, NULL));
    for (size_t i = 0; i < COUNT_OF(manifest); i++)
        dio_asset_unload(assets, manifest[i].name, NULL);
}

static void play_turn(Bustle *bustle, DioApp *app, int turn) {
    static const char *const levels[] = {"meadow.tmx", "garden.glb", "camp.dioscene"};
    // Each is watched from the first time that it is whole.
    for (int i = 0; i < CONTENT_COUNT; i++) {
        if (i != CONTENT_SHADER) dio_asset_load(dio_app_assets(app), content_names[i], NULL, NULL);
    }
    dio_level_load_in_background(app, levels[turn % 3], NULL, NULL, NULL, NULL);
    dio_voice_set_pan(app, dio_sound_play(app, "beep.wav", NULL, NULL), 0.5f);
    assert_true(dio_save_set_int(app, "turn", turn, NULL));
    preload_and_give_up(bustle, app, turn);
    if (turn % 7 == 0) assert_true(dio_save_flush(app, NULL));
    if (turn % 8 == 0) dio_app_draw(app, NULL);
    clock_sleep(5);
}

// Enough for their steps, poses and quads to be shared among the workers.
static void add_crowd(Bustle *bustle, DioApp *app) {
    const char *hero = scratch_path(&bustle->still, "hero.glb");
    for (int i = 0; i < 100; i++)
        assert_true(dio_clip_play(app, dio_model_load(app, hero, NULL, NULL), "Swing", NULL, NULL));
    DioEmitterOptions dust = dio_emitter_options();
    dust.lit = true;
    assert_true(dio_options_set(&dust, "size", "0.001", NULL));
    DioNode cloud = dio_effect_spawn_emitter(app, &dust, NULL, NULL);
    assert_true(dio_effect_burst(app, cloud, NULL, 40000, NULL));
    dio_app_step(app, 0.1f);
    dio_app_step(app, 0.1f);
    assert_true(dio_app_draw(app, NULL));
    assert_in_range(dio_app_stats(app)->particles, 30000, 50000);
    dio_node_destroy(app, cloud);
}

static bool has_done_enough(const Bustle *bustle, int lives) {
    return bustle->reloads >= 12 * lives && bustle->preloaded >= 12 * lives &&
           bustle->levels >= 6 * lives && bustle->imports >= 2 * lives && bustle->packs >= lives;
}

TEST(loads_reloads_imports_packs_saves_and_sound_all_overlap) {
    static Bustle bustle;
    Scratch output = {0};
    bustle.pack = scratch_path(&output, "game.diopack");
    bustle.saves = scratch_path(&output, "saves");
    content_save_all(scratch_path(&bustle.live, ""), 0);
    content_save_all(scratch_path(&bustle.still, ""), 0);
    assert_true(write_pack(&bustle, bustle.pack));
    DioImportOptions options = dio_import_options();
    options.output = scratch_path(&output, "cooked");
    options.threads = 3;
    DioImportWatch *watch = dio_import_watch_start(bustle.live.folder, &options, NULL);
    assert_non_null(watch);
    pthread_t saver, packer;
    assert_int_equal(pthread_create(&saver, NULL, keep_saving, &bustle), 0);
    assert_int_equal(pthread_create(&packer, NULL, keep_packing, &bustle), 0);

    double deadline = clock_seconds() + PATIENCE;
    for (int lives = 1, turn = 0; lives <= 3; lives++) {
        DioApp *app = open_game(&bustle);
        if (lives == 1) add_crowd(&bustle, app);
        while (!has_done_enough(&bustle, lives) && clock_seconds() < deadline) {
            play_turn(&bustle, app, turn++);
            for (const DioWatchEvent *event; (event = dio_import_watch_next(watch, 0));)
                bustle.imports += event->result && event->result->status == DIO_IMPORT_COOKED;
        }
        // It ends with work of every kind under way.
        dio_preload(app, manifest, COUNT_OF(manifest), DIO_STAGE_NONE, NULL, NULL);
        dio_save_set_int(app, "turn", -lives, NULL);
        dio_app_destroy(app);
    }
    dio_import_watch_destroy(watch);
    bustle.is_over = true;
    pthread_join(saver, NULL);
    pthread_join(packer, NULL);
    print_message("%d reloads, %d preloaded, %d levels, %d imports, %d packs\n", bustle.reloads,
                  bustle.preloaded, bustle.levels, bustle.imports, bustle.packs);
    assert_true(has_done_enough(&bustle, 3));
    DioApp *app = open_game(&bustle);
    assert_int_equal(dio_save_get_int(app, "turn", NULL), -3);
    dio_app_destroy(app);
    scratch_remove(&output);
    scratch_remove(&bustle.live);
    scratch_remove(&bustle.still);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_share_a_pool_for_batches_tasks_and_batches_in_tasks),
        cmocka_unit_test(loads_reloads_imports_packs_saves_and_sound_all_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
