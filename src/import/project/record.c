#include "import/project/record.h"

#include "core/bounded_file.h"
#include "core/error.h"
#include "core/file_steps.h"
#include "core/hash.h"
#include "core/id.h"
#include "core/path_parts.h"
#include "import/project/names.h"
#include "import/project/values.h"

#include <inttypes.h>
#include <stdlib.h>

enum { RECORD_VERSION = 1, KEY_LENGTH = sizeof "-0123456789abcdef.json" - 1 };

uint64_t record_sum(Bytes bytes) { return hash_bytes(0, bytes.data, bytes.size) | 1; }

// Sources from different folders may have one name and one output folder.
const char *record_path(const char *output, const char *source, Arena *arena) {
    const char *folder = path_join(output, RECORDS_FOLDER, arena);
    const char *stem = source ? product_stem(source, arena) : NULL;
    if (!folder || !stem) return NULL;
    return arena_format(arena, "%s/%s-%016" PRIx64 ".json", folder, stem,
                        hash_bytes(0, source, strlen(source)));
}

const char *record_source(const char *real_output, const Record *record, Arena *arena) {
    return path_real(path_join(real_output, record->source, arena), arena);
}

static RecordedFiles read_files(Json array, bool are_products, Arena *arena) {
    RecordedFiles files = {json_room_for(array, sizeof(RecordedFile), arena), 0};
    if (!files.items) return files;
    JSON_EACH_ITEM(item, array) {
        Json path = json_required(item, "path");
        files.items[files.count++] = (RecordedFile){
            are_products ? json_as_product_name(path, arena) : json_as_copy(path, arena),
            json_as_hash(json_member(item, "mark")), json_as_hash(json_member(item, "sum"))};
    }
    return files;
}

static void read_members(Json top, Arena *arena, Record *record) {
    if (!json_version(top, RECORD_VERSION)) return;
    record->source = json_as_copy(json_required(top, "source"), arena);
    record->kind = (int)json_as_whole(json_member(top, "kind"), 64, 0) - 1;
    record->id = json_as_id(json_member(top, "id"));
    record->path = json_as_copy(json_member(top, "path"), arena);
    record->basis = json_as_hash(json_member(top, "basis"));
    record->inputs = read_files(json_member(top, "inputs"), false, arena);
    record->products = read_files(json_member(top, "products"), true, arena);
    record->stale = read_files(json_member(top, "stale"), true, arena);
    record->error_code = (DioErrorCode)json_as_whole(json_member(top, "error_code"), 64, DIO_OK);
    record->error = json_as_copy(json_member(top, "error"), arena);
    Json notes = json_member(top, "notes");
    if (!(record->notes = json_room_for(notes, sizeof(DioNote), arena))) return;
    JSON_EACH_ITEM(note, notes) {
        record->notes[record->note_count++] =
            (DioNote){json_as_copy(json_member(note, "code"), arena),
                      json_as_copy(json_member(note, "message"), arena)};
    }
}

bool record_read(const char *path, Arena *arena, Record *record) {
    *record = (Record){0};
    DioError error = {0};
    Bytes text;
    if (!path) return false;
    if (!bounded_file_read(LARGEST_PROJECT_FILE, path, arena, &text, &error))
        return error.code != DIO_ERROR_MEMORY;
    JsonDocument document;
    bool parsed = json_parse(&document, text, "", &error);
    if (parsed) read_members(json_root(&document), arena, record);
    if (!parsed || document.failed) *record = (Record){0};
    json_release(&document);
    return record->source || error.code != DIO_ERROR_MEMORY;
}

static void write_files(JsonWriter *writer, const char *key, RecordedFiles files) {
    if (files.count == 0) return;
    json_begin_array(writer, key, JSON_LINES);
    for (uint32_t i = 0; i < files.count; i++) {
        json_begin_object(writer, NULL, JSON_ONE_LINE);
        json_write_text(writer, "path", files.items[i].path);
        json_write_hash(writer, "mark", files.items[i].mark);
        json_write_hash(writer, "sum", files.items[i].sum);
        json_end(writer);
    }
    json_end(writer);
}

bool record_encode(const Record *record, Arena *arena, Bytes *bytes, DioError *error) {
    JsonWriter writer = {0};
    json_begin_object(&writer, NULL, JSON_LINES);
    json_write_whole(&writer, "version", RECORD_VERSION);
    json_write_text(&writer, "source", record->source);
    json_write_whole(&writer, "kind", record->kind + 1);
    if (!id_is_null(record->id)) json_write_id(&writer, "id", record->id);
    if (record->path) json_write_text(&writer, "path", record->path);
    json_write_hash(&writer, "basis", record->basis);
    write_files(&writer, "inputs", record->inputs);
    write_files(&writer, "products", record->products);
    write_files(&writer, "stale", record->stale);
    json_begin_array(&writer, "notes", JSON_LINES);
    for (uint32_t i = 0; i < record->note_count; i++) {
        json_begin_object(&writer, NULL, JSON_ONE_LINE);
        json_write_text(&writer, "code", record->notes[i].code);
        json_write_text(&writer, "message", record->notes[i].message);
        json_end(&writer);
    }
    json_end(&writer);
    if (record->error_code != DIO_OK) {
        json_write_whole(&writer, "error_code", record->error_code);
        json_write_text(&writer, "error", record->error);
    }
    json_end(&writer);
    return json_finish(&writer, arena, bytes, error);
}

bool records_list(const char *output, Arena *arena, PathList *paths) {
    const char *folder = path_join(output, RECORDS_FOLDER, arena);
    if (folder && file_is_link(folder)) return true; // no import writes through one
    DioError error = {.code = DIO_ERROR_MEMORY};
    PathList names = {0};
    bool fits = (folder && folder_walk(folder, arena, &names, NULL, &error)) ||
                error.code != DIO_ERROR_MEMORY;
    for (uint32_t i = 0; fits && i < names.count; i++) {
        const char *name = names.items[i];
        if (strchr(name, '/') || strlen(name) < KEY_LENGTH) continue;
        if (strcmp(path_ending(name), ".json") != 0) continue;
        const char *path = path_join(folder, name, arena);
        fits = path && (file_is_link(path) || ARRAY_PUSH(*paths, path));
    }
    free(names.items);
    return fits;
}

static bool lists_product(const Record *record, const char *name) {
    for (uint32_t i = 0; i < record->products.count; i++) {
        if (strcmp(record->products.items[i].path, name) == 0) return true;
    }
    return false;
}

const char *record_of_product(const char *product, Arena *arena, Record *record) {
    const char *output = path_real_folder(path_folder(product, arena), arena);
    const char *name = path_last_name(product), *source = "";
    PathList paths = {0};
    if (!output || !records_list(output, arena, &paths)) source = NULL;
    for (uint32_t i = 0; source && !*source && i < paths.count; i++) {
        const char *key = path_last_name(paths.items[i]);
        if (strncmp(key, name, strlen(key) - KEY_LENGTH) != 0) continue;
        if (!record_read(paths.items[i], arena, record)) {
            source = NULL;
        } else if (lists_product(record, name)) {
            source = record_source(output, record, arena);
        }
    }
    free(paths.items);
    return source;
}

const char *record_source_of_product(const char *product, Arena *arena) {
    return record_of_product(product, arena, &(Record){0});
}
