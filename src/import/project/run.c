#include "import/project/run.h"

#include "core/error.h"
#include "core/limits.h"
#include "core/path_parts.h"
#include "import/importers_built.h"
#include "import/project/settings_text.h"

#include <stdlib.h>

#define OPTION(member, type, text, ...) FIELD(DioImportOptions, member, type, text, __VA_ARGS__)

static const DioField fields[] = {
    OPTION(output, STRING, "", .help = "The folder for products. Empty means beside each source."),
    OPTION(project, STRING, "",
           .help = "The project's root. Empty means the nearest folder with a diorama.json."),
    OPTION(set, STRING, "",
           .help = "Settings to save in each source's .meta, such as scale=0.01, palette=on."),
    OPTION(depfile, STRING, "", .help = "A file that gets a rule for Make or Ninja."),
    OPTION(stamp, STRING, "",
           .help = "A file that is written on success, and is the depfile's target."),
    OPTION(force, BOOL, "off", .help = "Cooks even what is up to date."),
    OPTION(threads, INT, "0", .min = 0, .max = 256, .help = "0 means one for each core."),
    OPTION(outside, BOOL, "on", .help = "Allows files from outside the project."),
};

const DioFieldTable import_options_table =
    FIELD_TABLE(DioImportOptions, dio_import_options, fields);

void dio_import_options_init(DioImportOptions *options, size_t size) {
    options_init(&import_options_table, options, size);
}

// Orders sources by their paths without endings, in any letter case.
static int compare_stems(const Source *a, const Source *b) {
    const char *x = a->path, *y = b->path, *x_end = path_ending(x), *y_end = path_ending(y);
    for (; x < x_end && y < y_end; x++, y++) {
        if (text_lower(*x) != text_lower(*y)) return text_lower(*x) - text_lower(*y);
    }
    return (x < x_end) - (y < y_end);
}

static int by_stem_then_path(const void *a, const void *b) {
    int order = compare_stems(a, b);
    return order != 0 ? order : strcmp(((const Source *)a)->path, ((const Source *)b)->path);
}

// Sources that want the same names go one after another, so that the same one always gets them.
static void import_some(void *context, uint32_t begin, uint32_t end) {
    DioImport *run = context;
    const Source *sources = run->files.items;
    for (uint32_t first = begin; first < end; first++) {
        if (first > 0 && compare_stems(&sources[first - 1], &sources[first]) == 0) continue;
        uint32_t last = first;
        while (last + 1 < run->files.count &&
               compare_stems(&sources[first], &sources[last + 1]) == 0)
            last++;
        for (uint32_t i = first; i <= last && !run->is_cancelled; i++)
            run_import(run, &sources[i], first == last && run->files.count > 1);
    }
}

static bool take_steps(DioImport *run, DioError *error) {
    if (!run_list_files(run, error)) return false;
    if (!notes_finish(&run->root_notes)) return error_no_memory(error);
    if (run->is_folder && !run_give_ids(run, error)) return false;
    worker_lock(&run->worker);
    run->total += run->files.count;
    worker_unlock(&run->worker);
    if (run->files.count == 1) {
        import_some(run, 0, 1); // which leaves the pool free for the work within it
    } else if (run->files.count > 1) {
        qsort(run->files.items, run->files.count, sizeof(Source), by_stem_then_path);
        jobs_run(run->source_options.jobs, run->files.count, 1, import_some, run);
        run_write_waiting(run);
    }
    if (run->is_cancelled || run->error.code != DIO_OK) return true;
    return (!run->is_folder || run_sweep(run, error)) &&
           (run->failures > 0 || run_write_depfile(run, error));
}

static void *work(void *context) {
    DioImport *run = context;
    DioError error;
    JobPool *jobs = run->source_options.jobs = jobs_create((uint32_t)run->options.threads);
    bool succeeded = jobs ? take_steps(run, &error) : error_no_memory(&error);
    if (jobs) jobs_destroy(jobs);
    for (RunProject *project = run->projects; project; project = project->next) {
        pthread_mutex_destroy(&project->lock);
        arena_release(&project->arena);
    }
    worker_lock(&run->worker);
    if (!succeeded) run->error = error;
    run->is_finished = true;
    worker_wake_all(&run->worker);
    worker_unlock(&run->worker);
    return NULL;
}

static bool check_request(DioImport *run, const char *path, DioError *error) {
    DioImportOptions *options = &run->options;
    const char **texts[] = {&options->output, &options->project, &options->set, &options->depfile,
                            &options->stamp};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (*texts[i] && !**texts[i]) *texts[i] = NULL;
    }
    FileKind kind = file_stamp(path).kind;
    run->is_folder = kind == FILE_FOLDER;
    if (kind == FILE_ABSENT) {
        return error_set(
            error, DIO_ERROR_NOT_FOUND,
            "%s: there is no such file or folder; check the name and the working folder", path);
    }
    if (options->project && file_stamp(options->project).kind != FILE_FOLDER) {
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: there is no such folder; the project must be one", options->project);
    }
    DioImportSettings trial = dio_import_settings();
    if (!settings_set_from_text(&trial, options->set, error)) return false;
    if (!options_read(&limits_table, options->limits, &run->limits, error)) return false;
    options->limits = &run->limits;
    run->path = arena_copy_text(&run->arena, path, strlen(path));
    return (run->path && options_copy_texts(options, &run->arena)) || error_no_memory(error);
}

static DioImport *start(const char *path, const DioImportOptions *options, SourceOptions given,
                        DioError *error) {
    if (!path) return (void)error_set(error, DIO_ERROR_ARGUMENT, "%s", "the path is NULL"), NULL;
    if (!importers_are_built(error)) return error_prefix(error, path), NULL;
    DioImport *run = calloc(1, sizeof *run);
    if (!run) return (void)error_no_memory(error), NULL;
    worker_init(&run->worker);
    run->root_notes.arena = &run->arena;
    if (options_read(&import_options_table, options, &run->options, error) &&
        check_request(run, path, error)) {
        run->source_options = given;
        run->source_options.set = run->options.set;
        run->source_options.limits = &run->limits;
        run->source_options.force = run->options.force;
        run->source_options.allows_outside = run->options.outside;
        if (worker_start(&run->worker, work, run, error)) return run;
    }
    dio_import_destroy(run);
    return NULL;
}

DioImport *run_start(const char *path, const DioImportOptions *options, uint32_t importer_version,
                     DioError *error) {
    return start(path, options, (SourceOptions){.importer_version = importer_version}, error);
}

DioImport *run_start_again(const char *path, const DioImportOptions *options, DioError *error) {
    SourceOptions given = {.importer_version = IMPORTER_VERSION, .sets_only_new = true};
    return start(path, options, given, error);
}

DioImport *dio_import_start(const char *path, const DioImportOptions *options,
                            DioError *callers_error) {
    DioError error;
    DioImport *run = run_start(path, options, IMPORTER_VERSION, &error);
    if (!run) error_report(NULL, &error, callers_error);
    return run;
}

void dio_import_destroy(DioImport *import) {
    if (!import) return;
    import->is_cancelled = true;
    worker_release(&import->worker);
    free(import->files.items);
    free(import->results.items);
    arena_release(&import->results_arena);
    arena_release(&import->arena);
    free(import);
}
