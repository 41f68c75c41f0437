#include "game/reload/reimport.h"

#include "core/error.h"
#include "core/path.h"
#include "import/project/record.h"

#include <diorama/import.h>

#include <math.h>
#include <string.h>

enum { MOST_ROUNDS = 3 };

static bool has_same_paths(const FileSet *set, SeenFiles files) {
    for (uint32_t i = 0; set->count == files.count && i < set->count; i++) {
        if (strcmp(set->items[i].path, files.items[i].path) != 0) return false;
    }
    return set->count == files.count;
}

// True if they are other files than before, one of which may have changed before it was watched.
static bool take_inputs(const char *source, const DioImportResult *result, FileSet *sources,
                        Watch *watch, DioError *error) {
    FileRecord record;
    file_record_init(&record);
    file_record_add(&record, (SeenFile){source, .stamp = file_stamp(source)});
    for (int32_t i = 0; result && i < result->input_count; i++)
        file_record_add(&record,
                        (SeenFile){result->inputs[i], .stamp = file_stamp(result->inputs[i])});
    Arena scratch = {0};
    SeenFiles files;
    bool has_memory = file_record_list(&record, &scratch, &files);
    bool differ = has_memory && !has_same_paths(sources, files);
    if (differ) {
        file_set_clear(sources, watch);
        has_memory = file_set_fill(sources, files) && file_set_watch(sources, watch);
    }
    if (!has_memory) error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", source);
    arena_release(&scratch);
    file_record_release(&record);
    return differ;
}

static void take_notes(const DioImportResult *result, Reread *outcome) {
    for (int32_t i = 0; result->status == DIO_IMPORT_COOKED && i < result->note_count; i++) {
        size_t used = strlen(outcome->notes);
        text_format(outcome->notes + used, sizeof outcome->notes - used, "%s%s%s [%s]",
                    used ? "" : result->source, used ? "; " : ": ", result->notes[i].message,
                    result->notes[i].code);
    }
}

// True if it should be done once more.
static bool import_once(const char *source, const char *folder, const DioLimits *limits,
                        FileSet *sources, Watch *watch, Reread *outcome) {
    DioImportOptions options = dio_import_options();
    options.output = folder;
    options.limits = limits;
    options.threads = 1; // the game needs the others
    outcome->error.code = DIO_OK;
    // A source that is gone is no fault: a game may ship without it. It is watched for all the
    // same.
    bool exists = file_stamp(source).kind != FILE_ABSENT;
    DioImport *import = exists ? dio_import_start(source, &options, &outcome->error) : NULL;
    const DioImportResult *result = import ? dio_import_next(import, INFINITY) : NULL;
    if (import) (void)dio_import_wait(import, &outcome->error);
    if (result && result->error) outcome->error = *result->error;
    if (result) take_notes(result, outcome);
    bool again = take_inputs(source, result, sources, watch, &outcome->error);
    dio_import_destroy(import);
    return again;
}

void reimport(const ImportRequest *request, FileSet *sources, Watch *watch, Reread *outcome) {
    const char *path = request->path;
    const char *name = path_file_name(path), *ending = strrchr(name, '.');
    if (!ending || !text_equal_ignoring_case(ending, ".dioprefab")) return;
    Arena arena = {0};
    const char *source = record_source_of_product(path, &arena);
    const char *folder = name == path ? "." : arena_copy_text(&arena, path, (size_t)(name - path));
    if (!source || !folder) {
        error_format(&outcome->error, DIO_ERROR_MEMORY, "%s: out of memory", path);
    } else if (source[0]) {
        for (int round = 0; round < MOST_ROUNDS; round++) {
            if (!import_once(source, folder, request->files.limits, sources, watch, outcome)) break;
        }
    }
    arena_release(&arena);
}
