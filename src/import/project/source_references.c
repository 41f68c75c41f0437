// The public list of what a source refers to.
#include <diorama/references.h>

#include "core/error.h"
#include "core/path.h"
#include "import/import.h"
#include "import/project/kinds.h"

#include <diorama/project.h>

#include <stdlib.h>
#include <string.h>

typedef struct References {
    DioReferences listed; // first, so that the one leads to the other
    Arena arena;
    ARRAY(DioReference) items;
    bool out_of_memory;
} References;

static const char *copy(References *references, const char *text) {
    const char *kept = arena_copy_text(&references->arena, text, strlen(text));
    references->out_of_memory |= !kept;
    return kept;
}

static void add(const char *referrer, const char *text, const char *found, void *user) {
    References *references = user;
    DioReference item = {copy(references, referrer), copy(references, text),
                         copy(references, found)};
    references->out_of_memory |= !ARRAY_PUSH(references->items, item);
}

static bool finish(References *references, const Prefab *prefab, DioError *error) {
    DioNote *notes = ARENA_NEW(&references->arena, DioNote, prefab->note_count);
    for (uint32_t i = 0; notes && i < prefab->note_count; i++) {
        notes[i] = (DioNote){copy(references, prefab->notes[i].code),
                             copy(references, prefab->notes[i].message)};
    }
    references->listed =
        (DioReferences){references->items.items, notes, (int32_t)references->items.count,
                        (int32_t)prefab->note_count};
    return (notes && !references->out_of_memory) || error_no_memory(error);
}

// An import takes no other .json file for a source.
static bool check_json(const char *source, DioError *error) {
    const char *ending = strrchr(path_file_name(source), '.');
    if (!ending || !text_equal_ignoring_case(ending, ".json")) return true;
    Arena scratch = {0};
    Bytes content;
    bool is_model =
        file_read(source, &scratch, &content, error) &&
        (entry_kind_of_json(content) == DIO_ENTRY_SOURCE ||
         error_set(error, DIO_ERROR_UNSUPPORTED,
                   "%s: it is not a block model, which has \"elements\" or a \"parent\"", source));
    arena_release(&scratch);
    return is_model;
}

static bool read_source(References *references, const char *source, DioError *error) {
    if (!source) return error_set(error, DIO_ERROR_ARGUMENT, "%s", "the source's path is NULL");
    if (!check_json(source, error)) return false;
    FileRecord record;
    file_record_init(&record);
    record.on_reference = add;
    record.user = references;
    DioImportSettings settings = dio_import_settings();
    ImportRequest request = {.path = source, .settings = &settings, .files.record = &record};
    Prefab *prefab = import_prefab(&request, error);
    bool done = prefab && finish(references, prefab, error);
    prefab_destroy(prefab);
    file_record_release(&record);
    return done;
}

const DioReferences *dio_references_open(const char *source, DioError *callers_error) {
    DioError error;
    References *references = calloc(1, sizeof *references);
    if (references ? read_source(references, source, &error) : error_no_memory(&error))
        return &references->listed;
    dio_references_destroy((DioReferences *)references);
    error_report(NULL, &error, callers_error);
    return NULL;
}

void dio_references_destroy(const DioReferences *references) {
    References *own = (References *)references;
    if (!own) return;
    free(own->items.items);
    arena_release(&own->arena);
    free(own);
}
