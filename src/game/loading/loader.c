#include "game/loading/loader.h"

#include "core/options.h"
#include "game/input/input.h"
#include "game/loading/hand_over.h"
#include "game/scenes/prefetch.h"
#include "game/scope.h"
#include "import/key_table.h"
#include "platform/clock.h"

#include <diorama/loading.h>

#include <stdlib.h>

#define SLICE_SECONDS 0.004 // of each step, for reading files when there is no thread to do it

enum { COST_OF_A_FILE = 16 << 10 }; // in the progress, as bytes on top of its own

typedef struct Preload {
    struct Preload *next;
    DioPreloadOptions options;
    Scope scope; // of its callbacks
    bool is_new; // made during this step's reports, and so left for the next step
    uint32_t count, reported, failures;
    NamedAsset *names[]; // it holds those that are not reported yet
} Preload;

struct Loader {
    Preload *preloads;            // reported one after another, the oldest first
    uint64_t cost, cost_reported; // since there were last none
    float progress;
    uint32_t preloads_made;
    HandOver hand_over;
};

static const DioField preload_fields[] = {
    FIELD(DioPreloadOptions, background, BOOL, "off",
          .help = "Loads behind the current stage, and changes to no other."),
};
static const DioFieldTable preload_table =
    FIELD_TABLE(DioPreloadOptions, dio_preload_options, preload_fields);

void dio_preload_options_init(DioPreloadOptions *options, size_t size) {
    options_init(&preload_table, options, size);
}

static uint64_t cost_of(const NamedAsset *named) { return named->source.size + COST_OF_A_FILE; }

static void free_preload(DioAssets *assets, Preload *preload) {
    for (uint32_t i = preload->reported; i < preload->count; i++) {
        name_drop(assets, preload->names[i]);
    }
    free(preload);
}

static const char *name_of(const DioManifestEntry *entry) {
    return entry->name && entry->name[0] ? entry->name : entry->path;
}

static bool check_manifest(const DioManifestEntry *manifest, int32_t count, DioError *error) {
    if (count < 0 || (count > 0 && !manifest)) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_preload: the manifest is NULL, or its count is negative");
    }
    for (int32_t i = 0; i < count; i++) {
        if (!manifest[i].path || !manifest[i].path[0]) {
            return error_set(error, DIO_ERROR_ARGUMENT, "dio_preload: entry %d has no path", i);
        }
        if (!asset_type_check(manifest[i].type, "dio_preload", error)) return false;
    }
    return true;
}

static bool check_names_differ(const Preload *preload, DioError *error) {
    Arena scratch = {0};
    KeyTable seen = {.arena = &scratch};
    bool differ = true;
    for (uint32_t i = 0; differ && i < preload->count; i++) {
        const char *name = preload->names[i]->name;
        uint32_t *first = key_table_value(&seen, name, strlen(name));
        if (!first) {
            differ = error_no_memory(error);
        } else if (*first != NO_INDEX) {
            differ = error_set(error, DIO_ERROR_ARGUMENT,
                               "dio_preload: entries %u and %u are both called \"%s\"; rename one",
                               *first, i, name);
        } else {
            *first = i;
        }
    }
    arena_release(&scratch);
    return differ;
}

// All the memory that starting it takes, so that a preload starts whole or not at all.
static Preload *allocate(DioApp *app, const DioManifestEntry *manifest, uint32_t count) {
    if (!app->loader) app->loader = calloc(1, sizeof *app->loader);
    if (!app->loader || !names_reserve(app->assets, count)) return NULL;
    Preload *preload = calloc(1, sizeof *preload + count * sizeof(NamedAsset *));
    for (; preload && preload->count < count; preload->count++) {
        const DioManifestEntry *entry = &manifest[preload->count];
        NamedAsset *named = name_create(app->assets, name_of(entry), entry->path, entry->type);
        if (!named) {
            free_preload(app->assets, preload);
            return NULL;
        }
        preload->names[preload->count] = named;
    }
    return preload;
}

// Only at set moments, so that all of a step sees one value.
static void measure_progress(Loader *loader, bool count_unreported) {
    uint64_t done = loader->cost_reported;
    for (const Preload *each = loader->preloads; each && count_unreported; each = each->next) {
        for (uint32_t i = each->reported; i < each->count; i++) {
            const NamedAsset *named = each->names[i];
            if (task_is_idle(&named->task) && named->was_read) done += cost_of(named);
        }
    }
    loader->progress = done ? float_min((float)((double)done / (double)loader->cost), 0.99f) : 0;
}

static void start(DioApp *app, Preload *preload) {
    Loader *loader = app->loader;
    if (!loader->preloads) loader->cost = loader->cost_reported = 0;
    loader->preloads_made++;
    for (uint32_t i = 0; i < preload->count; i++) {
        // Behind a loading screen the frame has no use for the pool, so a file may spread over it.
        if (!preload->options.background) {
            preload->names[i]->source.request.jobs = app->assets->jobs;
        }
        preload->names[i]->manifest = loader->preloads_made;
        preload->names[i] = names_start(app->assets, preload->names[i]);
        loader->cost += cost_of(preload->names[i]);
    }
    Preload **end = &loader->preloads;
    while (*end) end = &(*end)->next;
    *end = preload;
    preload->is_new = true;
    measure_progress(loader, false);
}

static bool begin(DioApp *app, const DioManifestEntry *manifest, int32_t count, int32_t next_stage,
                  const DioPreloadOptions *options, DioError *error) {
    if (!check_manifest(manifest, count, error)) return false;
    if (options->background && next_stage != DIO_STAGE_NONE) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_preload: a background preload changes no stage; pass DIO_STAGE_NONE, "
                         "and change stage in on_done");
    }
    Preload *preload = allocate(app, manifest, (uint32_t)count);
    if (!preload) return error_no_memory(error);
    preload->options = *options;
    // In the background they are its own stage's, whatever has been pushed by then.
    preload->scope = scope_here(app, !options->background, false);
    if (!check_names_differ(preload, error) ||
        (!options->background &&
         !hand_over_begin(app, &app->loader->hand_over, next_stage, options->argument, error))) {
        free_preload(app->assets, preload);
        return false;
    }
    start(app, preload);
    return true;
}

bool dio_preload(DioApp *app, const DioManifestEntry *manifest, int32_t count, int32_t next_stage,
                 const DioPreloadOptions *options, DioError *error) {
    DioError failure;
    DioPreloadOptions checked;
    return (app_require(app, __func__, &failure) &&
            options_read(&preload_table, options, &checked, &failure) &&
            begin(app, manifest, count, next_stage, &checked, &failure)) ||
           app_report(app, &failure, error);
}

// Any callback, the log's too, may unload the name; an entry that was unloaded is not reported.
static void report_asset(DioApp *app, Preload *preload) {
    NamedAsset *named = preload->names[preload->reported++];
    app->loader->cost_reported += cost_of(named);
    prefetch_finish(app->assets, named);
    bool failed = named->state == NAME_FAILED;
    preload->failures += failed;
    Caller caller = callback_begin(app, preload->scope);
    if (failed) app_report(app, &named->error, NULL);
    if (named->state == NAME_READY && named->has_notes_to_log) {
        named->has_notes_to_log = false;
        assets_log_notes(app->assets, named->asset);
    }
    if (!app->destroyed) prefetch_log_notes(app->assets, named);
    if (preload->options.on_asset && (failed || named->state == NAME_READY) && !app->destroyed) {
        preload->options.on_asset(app, named->name, named->asset, failed ? &named->error : NULL,
                                  preload->options.user);
    }
    callback_end(app, caller);
    name_drop(app->assets, named);
}

static void report_done(DioApp *app, Preload *preload) {
    app->loader->preloads = preload->next;
    if (preload->options.on_done) {
        Caller caller = callback_begin(app, preload->scope);
        preload->options.on_done(app, (int32_t)preload->failures, preload->options.user);
        callback_end(app, caller);
    }
    free_preload(app->assets, preload);
}

static bool may_finish(const DioApp *app, NamedAsset *named, double slice_end) {
    if (input_needs_determinism(app) || prefetch_is_ready(app->assets, named)) return true;
    return !jobs_have_workers(app->assets->jobs) && clock_seconds() < slice_end;
}

static void report_what_is_ready(DioApp *app) {
    double slice_end = INFINITY; // until the first file is done, so that every step gets on
    for (Preload *each = app->loader->preloads; each; each = each->next) each->is_new = false;
    while (app->loader->preloads && !app->loader->preloads->is_new && !app->destroyed) {
        Preload *preload = app->loader->preloads;
        // Its callbacks always find the loading stage there, however fast the files were.
        if (!preload->options.background && loading_stage_is_awaited(app)) return;
        if (preload->reported == preload->count) {
            report_done(app, preload);
        } else if (may_finish(app, preload->names[preload->reported], slice_end)) {
            if (isinf(slice_end)) slice_end = clock_seconds() + SLICE_SECONDS;
            report_asset(app, preload);
        } else {
            return;
        }
    }
}

static bool loading_stage_is_needed(const Loader *loader) {
    const Preload *preload = loader->preloads;
    while (preload && preload->options.background) preload = preload->next;
    return preload != NULL;
}

void loader_step(DioApp *app) {
    Loader *loader = app->loader;
    if (!loader) return;
    report_what_is_ready(app);
    if (app->destroyed) return;
    measure_progress(loader, !input_needs_determinism(app));
    if (!loading_stage_is_needed(loader)) hand_over_step(app, &loader->hand_over);
    if (!loader->preloads) leave_idle_loading_screen(app);
}

float loader_progress(const DioApp *app) {
    return app->loader && app->loader->preloads ? app->loader->progress : 1;
}

float dio_preload_progress(const DioApp *app) { return app ? loader_progress(app) : 1; }

void loader_destroy(DioApp *app) {
    Loader *loader = app->loader;
    while (loader && loader->preloads) {
        Preload *preload = loader->preloads;
        loader->preloads = preload->next;
        free_preload(app->assets, preload);
    }
    free(loader);
    app->loader = NULL;
}
