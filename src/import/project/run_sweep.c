// What becomes of the products of sources that are no longer where they were.
#include "core/error.h"
#include "core/file_steps.h"
#include "core/path_parts.h"
#include "import/key_table.h"
#include "import/project/kinds.h"
#include "import/project/run.h"
#include "import/project/stage.h"

#include <stdlib.h>

typedef struct Sweep {
    DioImport *run;
    Arena *arena;
    const char *top;   // the imported folder, as path_real_folder spells it
    KeyTable known;    // the paths of the run's records, and of the folders that have been swept
    KeyTable failed;   // the ids of the sources that failed
    KeyTable products; // the paths of the run's own; filled when it is first needed
} Sweep;

static bool put(KeyTable *table, const void *key, size_t size) {
    uint32_t *slot = key ? key_table_value(table, key, size) : NULL;
    if (slot) *slot = 0;
    return slot != NULL;
}

static bool put_text(KeyTable *table, const char *text) {
    return text && put(table, text, strlen(text));
}

static bool has(const KeyTable *table, const void *key, size_t size) {
    return key_table_find(table, key, size) == 0;
}

static bool has_text(const KeyTable *table, const char *text) {
    return has(table, text, strlen(text));
}

static bool index_results(Sweep *sweep) {
    const DioImport *run = sweep->run;
    if (sweep->products.count > 0 || sweep->failed.count > 0) return true;
    for (uint32_t r = 0; r < run->results.count; r++) {
        const DioImportResult *result = run->results.items[r];
        if (result->error && !put(&sweep->failed, &result->id, sizeof result->id)) return false;
        for (int32_t i = 0; i < result->product_count; i++) {
            if (!put_text(&sweep->products, result->products[i])) return false;
        }
    }
    return true;
}

// The files may be a renamed source's by now.
static bool retire(Sweep *sweep, const char *output, const char *path, Record *record,
                   DioError *error) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < record->products.count; i++) {
        RecordedFile product = record->products.items[i];
        const char *file = path_join(output, product.path, sweep->arena);
        if (!file) return error_no_memory(error);
        if (!has_text(&sweep->products, file)) record->products.items[count++] = product;
    }
    record->products.count = count;
    Stage stage;
    if (!stage_open(&stage, output, sweep->arena, error)) return false;
    bool done = stage_retire(&stage, record->products, error) && file_remove(path, error);
    stage_close(&stage);
    return done;
}

static bool sweep_record(Sweep *sweep, const char *output, const char *path, DioError *error) {
    Arena *arena = sweep->arena;
    SourceOutcome outcome = {.status = DIO_IMPORT_REMOVED};
    Record *record = &outcome.record;
    if (!record_read(path, arena, record) || !index_results(sweep)) return error_no_memory(error);
    if (!record->source) return true;
    const char *real = record_source(path_real_folder(output, arena), record, arena);
    const char *meta = real ? meta_path(real, arena) : NULL;
    Source source = {.path =
                         path_join(sweep->run->path, path_relative(sweep->top, real, arena), arena),
                     .output = output};
    if (!meta || !source.path) return error_no_memory(error);
    if (!path_is_within(sweep->top, real) || file_name_is_taken(real)) return true;
    // It has moved, and these are its last good products.
    if (!id_is_null(record->id) && has(&sweep->failed, &record->id, sizeof record->id)) return true;
    bool had_products = record->products.count > 0;
    if (had_products && file_name_is_taken(meta)) {
        outcome.status = DIO_IMPORT_MISSING;
    } else if (!retire(sweep, output, path, record, &outcome.error)) {
        outcome.status = DIO_IMPORT_FAILED;
    }
    record->note_count = record->inputs.count = 0;
    if (had_products) run_report(sweep->run, &source, &outcome, true);
    return true;
}

static bool sweep_folder(Sweep *sweep, const char *output, DioError *error) {
    if (!output) return error_no_memory(error);
    if (has_text(&sweep->known, output)) return true;
    PathList records = {0};
    bool done = (put_text(&sweep->known, output) && records_list(output, sweep->arena, &records)) ||
                error_no_memory(error);
    for (uint32_t i = 0; done && i < records.count; i++) {
        done = has_text(&sweep->known, records.items[i]) ||
               sweep_record(sweep, output, records.items[i], error);
    }
    free(records.items);
    return done;
}

static bool sweep_all(Sweep *sweep, PathList *files, DioError *error) {
    const DioImport *run = sweep->run;
    const char *output = run->options.output ? run->options.output : run->path;
    if (file_stamp(output).kind != FILE_FOLDER) return true;
    if (!(sweep->top = path_real_folder(run->path, sweep->arena))) return error_no_memory(error);
    for (uint32_t i = 0; i < run->files.count; i++) {
        const Source *source = &run->files.items[i];
        if (!put_text(&sweep->known,
                      record_path(source->output, source->from_output, sweep->arena)))
            return error_no_memory(error);
    }
    if (!folder_walk(output, sweep->arena, files, NULL, error)) return false;
    for (uint32_t i = 0; i < files->count; i++) {
        int kind = entry_kind_of_name(files->items[i]);
        if (kind < DIO_ENTRY_PREFAB || kind > DIO_ENTRY_IMAGE) continue;
        const char *below = path_folder(files->items[i], sweep->arena);
        if (!sweep_folder(sweep, path_join(output, below, sweep->arena), error)) return false;
    }
    return true;
}

bool run_sweep(DioImport *run, DioError *error) {
    Arena arena = {0};
    Sweep sweep = {run, &arena, .known = {.arena = &arena}, .failed = {.arena = &arena},
                   .products = {.arena = &arena}};
    PathList files = {0};
    bool done = sweep_all(&sweep, &files, error);
    free(files.items);
    arena_release(&arena);
    return done;
}
