// The public functions that import whatever changes. Each change runs the whole import again, which
// passes over what is up to date; so the result is always that of `diorama import`.
#include <diorama/import_watch.h>

#include "core/error.h"
#include "core/file_identity.h"
#include "core/hash.h"
#include "core/limits.h"
#include "core/options.h"
#include "core/watch.h"
#include "import/key_table.h"
#include "import/project/run.h"
#include "import/project/settings_text.h"
#include "import/project/watch_events.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ENDING_SECONDS 0.05 // between looks at whether to end, during an import

// What one import leaves for the next.
typedef struct Round {
    Arena arena;
    KeyTable outcomes;           // by source: see outcome_of
    KeyTable outsiders;          // inputs that the folder's watch does not cover
    ARRAY(const char *) watched; // the same
    bool found_outsider;         // which may have changed before it was watched
    bool has_failure;
} Round;

struct DioImportWatch {
    Worker worker;
    WatchEvents events;
    DioImportProgress progress; // under the lock
    _Atomic bool is_ending;

    // The thread's.
    Arena texts;
    const char *path;
    DioImportOptions options;
    DioLimits limits; // which those point to
    bool is_folder, has_imported;
    Watch *files;
    Round rounds[2], *last;
    DioError last_failure;
};

static void tell_failure(DioImportWatch *watch, const DioError *error) {
    if (strcmp(error->message, watch->last_failure.message) == 0) return;
    watch->last_failure = *error;
    watch_events_post(&watch->events,
                      (DioWatchEvent){DIO_WATCH_FAILED, watch->path, .error = error});
}

static void tell_of_no_memory(DioImportWatch *watch) {
    DioError error;
    error_format(&error, DIO_ERROR_MEMORY, "%s: out of memory: some files are not watched",
                 watch->path);
    tell_failure(watch, &error);
}

static void clear_round(DioImportWatch *watch, Round *round) {
    for (uint32_t i = 0; i < round->watched.count; i++)
        watch_forget_file(watch->files, round->watched.items[i]);
    free(round->watched.items);
    arena_release(&round->arena);
    *round = (Round){.outcomes.arena = &round->arena, .outsiders.arena = &round->arena};
}

static bool is_covered(const DioImportWatch *watch, const char *path) {
    size_t length = strlen(watch->path);
    if (!watch->is_folder) return false;
    if (strcmp(watch->path, ".") == 0 && path[0] != '/' && path[0] != '.')
        return !strstr(path, "/.");
    if (watch->path[length - 1] == '/') length--;
    return strncmp(path, watch->path, length) == 0 && path[length] == '/' &&
           !strstr(path + length, "/.");
}

static bool watch_input(DioImportWatch *watch, Round *round, const char *path) {
    if (is_covered(watch, path)) return true;
    uint32_t *now = key_table_value(&round->outsiders, path, strlen(path));
    if (!now || *now != NO_INDEX) return now != NULL;
    const uint32_t *before = key_table_value(&watch->last->outsiders, path, strlen(path));
    const char *copy = arena_copy_text(&round->arena, path, strlen(path));
    if (!before || !copy || !ARRAY_RESERVE(round->watched, 1) ||
        !watch_add_file(watch->files, path, file_stamp(path)))
        return false;
    *now = round->watched.count;
    round->watched.items[round->watched.count++] = copy;
    round->found_outsider |= *before == NO_INDEX;
    return true;
}

// Never NO_INDEX, and the same for all that succeed.
static uint32_t outcome_of(const DioImportResult *result) {
    const char *message = result->error ? result->error->message : NULL;
    if (message) return (uint32_t)(hash_bytes(0, message, strlen(message)) >> 34) | 1U << 30;
    return result->status == DIO_IMPORT_COOKED ? DIO_IMPORT_UP_TO_DATE : result->status;
}

// A source that fails is tried each time, and that is news only if it or its error has changed.
static bool is_news(DioImportWatch *watch, Round *round, const DioImportResult *result) {
    uint32_t outcome = outcome_of(result);
    size_t length = strlen(result->source);
    uint32_t *now = key_table_value(&round->outcomes, result->source, length);
    const uint32_t *before = key_table_value(&watch->last->outcomes, result->source, length);
    if (now) *now = outcome;
    return result->status == DIO_IMPORT_COOKED || !before || *before != outcome ||
           (result->error && watch_told_of(watch->files, result->source));
}

// Later imports leave a .meta's settings alone, so a source that fails the first gets them now.
static void save_settings(const DioImportWatch *watch, const char *source) {
    DioImportSettings settings = dio_import_settings();
    DioError told_by_the_import;
    if (dio_import_settings_load(source, &settings, &told_by_the_import) &&
        settings_set_from_text(&settings, watch->options.set, &told_by_the_import))
        dio_import_settings_save(source, &settings, &told_by_the_import);
}

static void take_result(DioImportWatch *watch, Round *round, const DioImportResult *result) {
    bool is_watched = watch_input(watch, round, result->source);
    for (int32_t i = 0; i < result->input_count; i++)
        is_watched &= watch_input(watch, round, result->inputs[i]);
    if (!is_watched) tell_of_no_memory(watch);
    round->has_failure |= result->status == DIO_IMPORT_FAILED;
    if (result->error && !watch->has_imported && watch->options.set && !dio_id_is_null(result->id))
        save_settings(watch, result->source);
    if (!is_news(watch, round, result)) return;
    watch_events_post(&watch->events,
                      (DioWatchEvent){DIO_WATCH_IMPORTED, result->source, .result = result});
}

static void show_progress(DioImportWatch *watch, DioImportProgress progress) {
    worker_lock(&watch->worker);
    watch->progress = progress;
    worker_unlock(&watch->worker);
}

static bool follow_import(DioImportWatch *watch, Round *round, DioImport *import, DioError *error) {
    while (!watch->is_ending) {
        DioImportProgress progress = dio_import_progress(import);
        const DioImportResult *result = dio_import_next(import, ENDING_SECONDS);
        show_progress(watch, (DioImportProgress){progress.done, progress.total, false});
        if (result) take_result(watch, round, result);
        if (!result && progress.finished) return dio_import_wait(import, error);
    }
    return true;
}

// True if it should be done once more.
static bool import_once(DioImportWatch *watch) {
    Round *round = &watch->rounds[watch->last == watch->rounds];
    DioError error;
    if (!watch->is_folder && !watch_input(watch, round, watch->path)) tell_of_no_memory(watch);
    DioImport *import = watch->has_imported
                            ? run_start_again(watch->path, &watch->options, &error)
                            : dio_import_start(watch->path, &watch->options, &error);
    if (import && (follow_import(watch, round, import, &error) || round->has_failure))
        watch->last_failure.message[0] = '\0';
    else
        tell_failure(watch, &error);
    dio_import_destroy(import);
    watch->options.force = false;
    watch->has_imported = true;
    clear_round(watch, watch->last);
    watch->last = round;
    return round->found_outsider;
}

static bool are_one_file(const char *a, const char *b) {
    Arena arena = {0};
    const char *first = b ? file_identity(a, &arena) : NULL;
    const char *second = first ? file_identity(b, &arena) : NULL;
    bool are_one = second && strcmp(first, second) == 0;
    arena_release(&arena);
    return are_one;
}

// What an import writes must not start another, or there would be no end.
static bool calls_for_import(const DioImportWatch *watch, const WatchChange *change) {
    static const char *const products[] = {".diomesh", ".diomat", ".dioclip", ".dioprefab"};
    const char *ending = strrchr(change->path, '.');
    if (change->kind == WATCH_DELETED || change->kind == WATCH_MOVED) return true;
    for (size_t i = 0; ending && i < COUNT_OF(products); i++) {
        if (strcmp(ending, products[i]) == 0) return false;
    }
    return !are_one_file(change->path, watch->options.depfile) &&
           !are_one_file(change->path, watch->options.stamp);
}

// True if they call for an import.
static bool tell_changes(DioImportWatch *watch, WatchChanges changes) {
    static const DioWatchEventType types[] = {[WATCH_NEW] = DIO_WATCH_NEW,
                                              [WATCH_CHANGED] = DIO_WATCH_CHANGED,
                                              [WATCH_MOVED] = DIO_WATCH_MOVED,
                                              [WATCH_DELETED] = DIO_WATCH_DELETED};
    bool needs_import = false;
    for (uint32_t i = 0; i < changes.count; i++) {
        const WatchChange *change = &changes.items[i];
        watch_events_post(&watch->events, (DioWatchEvent){types[change->kind], change->path,
                                                          .old_path = change->old_path});
        needs_import = needs_import || calls_for_import(watch, change);
    }
    return needs_import;
}

static void *run(void *context) {
    DioImportWatch *watch = context;
    if (watch->is_folder && !watch_add_folder(watch->files, watch->path)) tell_of_no_memory(watch);
    for (bool needs_import = true; !watch->is_ending;) {
        while (needs_import && !watch->is_ending) needs_import = import_once(watch);
        DioImportProgress progress = dio_import_watch_progress(watch);
        show_progress(watch, (DioImportProgress){progress.done, progress.total, true});
        watch_events_post(&watch->events, (DioWatchEvent){DIO_WATCH_IDLE, .path = watch->path});
        needs_import = tell_changes(watch, watch_wait(watch->files, INFINITY));
    }
    return NULL;
}

static bool start(DioImportWatch *watch, const char *path, const DioImportOptions *options,
                  DioError *error) {
    if (!path || !path[0]) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_import_watch_start: the path is NULL or empty");
    }
    if (!options_read(dio_import_options().header.table, options, &watch->options, error) ||
        !options_read(&limits_table, watch->options.limits, &watch->limits, error))
        return false;
    watch->options.limits = &watch->limits;
    watch->path = arena_copy_text(&watch->texts, path, strlen(path));
    if (!watch->path || !options_copy_texts(&watch->options, &watch->texts))
        return error_no_memory(error);
    FileKind kind = file_stamp(path).kind;
    if (kind == FILE_ABSENT) {
        return error_set(error, DIO_ERROR_NOT_FOUND, "%s: there is no such file or folder to watch",
                         path);
    }
    watch->is_folder = kind == FILE_FOLDER;
    watch->files = watch_create(WATCH_SETTLE_SECONDS, error);
    return watch->files && worker_start(&watch->worker, run, watch, error);
}

DioImportWatch *dio_import_watch_start(const char *path, const DioImportOptions *options,
                                       DioError *error) {
    DioError failure;
    DioImportWatch *watch = calloc(1, sizeof *watch);
    if (watch) {
        worker_init(&watch->worker);
        watch->events.worker = &watch->worker;
        for (int i = 0; i < 2; i++) clear_round(watch, &watch->rounds[i]);
        watch->last = watch->rounds;
    }
    if (watch ? start(watch, path, options, &failure) : error_no_memory(&failure)) return watch;
    dio_import_watch_destroy(watch);
    error_report(NULL, &failure, error);
    return NULL;
}

const DioWatchEvent *dio_import_watch_next(DioImportWatch *watch, double seconds) {
    return watch ? watch_events_take(&watch->events, seconds > 1e9 ? INFINITY : seconds) : NULL;
}

DioImportProgress dio_import_watch_progress(DioImportWatch *watch) {
    if (!watch) return (DioImportProgress){.finished = true};
    worker_lock(&watch->worker);
    DioImportProgress progress = watch->progress;
    worker_unlock(&watch->worker);
    return progress;
}

void dio_import_watch_destroy(DioImportWatch *watch) {
    if (!watch) return;
    watch->is_ending = true;
    if (watch->files) watch_interrupt(watch->files);
    worker_release(&watch->worker);
    for (int i = 0; i < 2; i++) clear_round(watch, &watch->rounds[i]);
    watch_destroy(watch->files);
    watch_events_release(&watch->events);
    arena_release(&watch->texts);
    free(watch);
}
