// Handing a run's results over to its owner.
#include "core/error.h"
#include "core/path_parts.h"
#include "import/project/run.h"

#include <math.h>

static const char *copy(const char *text, Arena *arena) {
    return arena_copy_text(arena, text, strlen(text));
}

// With room for two more.
static const char **join_all(const char *folder, RecordedFiles files, Arena *arena) {
    const char **paths = ARENA_NEW(arena, const char *, (size_t)files.count + 2);
    for (uint32_t i = 0; paths && i < files.count; i++) {
        if (!(paths[i] = path_join(folder, files.items[i].path, arena))) return NULL;
    }
    return paths;
}

static bool copy_files(DioImportResult *result, const Source *source, const Record *record,
                       Arena *arena) {
    const char **inputs = join_all(source->folder, record->inputs, arena);
    result->inputs = inputs;
    result->input_count = (int32_t)record->inputs.count;
    result->products = join_all(source->output, record->products, arena);
    result->product_count = (int32_t)record->products.count;
    if (!inputs || !result->products) return false;
    if (result->status <= DIO_IMPORT_COOKED && result->product_count > 0)
        result->prefab = result->products[result->product_count - 1];
    if (!source->project) return true;
    if (source->project->root.file) inputs[result->input_count++] = source->project->root.file;
    return (inputs[result->input_count++] = meta_path(source->path, arena)) != NULL;
}

// What is wrong with a diorama.json is said once, with the first source that is cooked.
static bool copy_notes(DioImport *run, DioImportResult *result, const Record *record,
                       Arena *arena) {
    uint32_t of_roots = result->status == DIO_IMPORT_COOKED ? run->root_notes.count : 0;
    DioNote *notes = ARENA_NEW(arena, DioNote, (size_t)record->note_count + of_roots);
    for (uint32_t i = 0; notes && i < record->note_count + of_roots; i++) {
        DioNote note = i < of_roots ? run->root_notes.items[i] : record->notes[i - of_roots];
        notes[i] = (DioNote){copy(note.code, arena), copy(note.message, arena)};
        if (!notes[i].code || !notes[i].message) return false;
        result->note_count++;
    }
    run->root_notes.count -= of_roots;
    return (result->notes = notes) != NULL;
}

static bool add_result(DioImport *run, const Source *source, const SourceOutcome *outcome) {
    Arena *arena = &run->results_arena;
    DioImportResult *result = ARENA_NEW(arena, DioImportResult, 1);
    if (!result) return false;
    *result =
        (DioImportResult){copy(source->path, arena), outcome->status, .id = outcome->record.id};
    if (outcome->status == DIO_IMPORT_FAILED) {
        DioError *error = ARENA_NEW(arena, DioError, 1);
        if (!error) return false;
        *error = outcome->error;
        result->error = error;
    }
    return result->source && copy_files(result, source, &outcome->record, arena) &&
           copy_notes(run, result, &outcome->record, arena) && ARRAY_PUSH(run->results, result);
}

void run_report(DioImport *run, const Source *source, const SourceOutcome *outcome, bool is_extra) {
    worker_lock(&run->worker);
    run->total += is_extra;
    run->failures += outcome->status == DIO_IMPORT_FAILED;
    if (!add_result(run, source, outcome)) (void)error_no_memory(&run->error);
    worker_wake_all(&run->worker);
    worker_unlock(&run->worker);
}

const DioImportResult *dio_import_next(DioImport *import, double seconds) {
    if (!import) return NULL;
    double until = seconds > 1e9 ? INFINITY : worker_clock() + (seconds > 0 ? seconds : 0);
    worker_lock(&import->worker);
    while (import->taken == import->results.count && !import->is_finished && worker_clock() < until)
        worker_wait(&import->worker, until);
    const DioImportResult *result =
        import->taken < import->results.count ? import->results.items[import->taken++] : NULL;
    worker_unlock(&import->worker);
    return result;
}

DioImportProgress dio_import_progress(DioImport *import) {
    if (!import) return (DioImportProgress){.finished = true};
    worker_lock(&import->worker);
    DioImportProgress progress = {(int32_t)import->results.count, (int32_t)import->total,
                                  import->is_finished};
    worker_unlock(&import->worker);
    return progress;
}

static bool conclude(DioImport *import, DioError *error) {
    if (!import) return error_set(error, DIO_ERROR_ARGUMENT, "%s", "the import is NULL");
    worker_lock(&import->worker);
    while (!import->is_finished) worker_wait(&import->worker, INFINITY);
    worker_unlock(&import->worker);
    *error = import->error;
    const DioImportResult *first = NULL;
    for (uint32_t i = 0; i < import->results.count; i++) {
        const DioImportResult *result = import->results.items[i];
        if (result->error && (!first || strcmp(result->source, first->source) < 0)) first = result;
    }
    if (error->code != DIO_OK || !first) return error->code == DIO_OK;
    *error = *first->error;
    if (import->failures == 1) return false;
    return error_set(error, first->error->code, "%u files failed; the first: %s", import->failures,
                     first->error->message);
}

bool dio_import_wait(DioImport *import, DioError *callers_error) {
    DioError error;
    bool succeeded = conclude(import, &error);
    if (!succeeded) error_report(NULL, &error, callers_error);
    return succeeded;
}

bool dio_import(const char *path, const DioImportOptions *options, DioError *callers_error) {
    DioImport *import = dio_import_start(path, options, callers_error);
    if (!import) return false;
    for (const DioImportResult *result; (result = dio_import_next(import, INFINITY));) {
        for (int32_t i = 0; result->status == DIO_IMPORT_COOKED && i < result->note_count; i++)
            log_write(NULL, DIO_LOG_NOTE, "%s: %s [%s]", result->source, result->notes[i].message,
                      result->notes[i].code);
    }
    // A single failure is all in the error.
    for (uint32_t i = 0; import->failures > 1 && i < import->results.count; i++) {
        const DioError *error = import->results.items[i]->error;
        if (error) log_write(NULL, DIO_LOG_ERROR, "%s", error->message);
    }
    bool succeeded = dio_import_wait(import, callers_error);
    dio_import_destroy(import);
    return succeeded;
}
