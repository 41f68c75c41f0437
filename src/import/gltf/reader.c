#include "import/gltf/reader.h"

#include "import/extras_builder.h"

enum { MOST_NOTE_PATHS = 512 };

bool gltf_check_memory(Gltf *gltf, bool succeeded) {
    return succeeded ? gltf_ok(gltf) : json_fail(gltf->root, DIO_ERROR_MEMORY, "out of memory");
}

bool gltf_spend(Gltf *gltf, Json cause, uint64_t count, uint64_t size) {
    if (import_spend(gltf->import, count, size)) return gltf_ok(gltf);
    return json_fail(cause, DIO_ERROR_LIMIT,
                     "it asks for far more data than a file of this size can hold; check its "
                     "counts, or export it again without compression%s",
                     budget_way_out(&gltf->import->budget).text);
}

void *gltf_alloc(Gltf *gltf, Arena *arena, Json cause, size_t count, size_t size) {
    if (!gltf_spend(gltf, cause, count, size)) return NULL;
    void *memory = arena_alloc(arena, count, size);
    gltf_check_memory(gltf, memory != NULL);
    return memory;
}

void *gltf_zalloc(Gltf *gltf, Arena *arena, Json cause, size_t count, size_t size) {
    void *memory = gltf_alloc(gltf, arena, cause, count, size);
    if (memory) memset(memory, 0, count * size);
    return memory;
}

JsonList gltf_list(Gltf *gltf, Json array) {
    Json *items = gltf_alloc(gltf, gltf->scratch, array, json_count(array), sizeof *items);
    if (!items) return (JsonList){0};
    uint32_t count = 0;
    JSON_EACH_ITEM(item, array) {
        if (json_tag(item) != '{') {
            json_report_invalid(item, "it must be an object");
            return (JsonList){0};
        }
        items[count++] = item;
    }
    return (JsonList){items, count};
}

void gltf_note(Gltf *gltf, Json where, const char *code, const char *format, ...) {
    if (!gltf_ok(gltf)) return;
    char path[256] = "", text[768];
    // Finding a path takes a walk through the file, which thousands of notes could not afford.
    if (gltf->paths_found < MOST_NOTE_PATHS && notes_have_room(&gltf->import->notes, code)) {
        gltf->paths_found++;
        json_path(where, path, sizeof path);
    }
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    notes_add(&gltf->import->notes, code, "%s%s%s", path, *path ? ": " : "", text);
}

const char *gltf_text(Gltf *gltf, Json value) {
    JsonText text = json_as_text(value);
    if (text.length == 0) return "";
    const char *copy = arena_copy_text(gltf->keep, text.chars, text.length);
    if (!copy) gltf_check_memory(gltf, false);
    return copy ? copy : "";
}

float gltf_number(Gltf *gltf, Json value, float fallback, float low, float high) {
    float number = json_as_float(value, fallback), clamped = float_clamp(number, low, high);
    bool is_rounding = fabsf(number - clamped) <= 1e-5f * fabsf(clamped);
    if (json_exists(value) && clamped != number && !is_rounding) {
        gltf_note(gltf, value, "value-repaired", "%g is out of range, so %g is used", number,
                  clamped);
    }
    return clamped;
}

void gltf_factors(Gltf *gltf, Json array, float *factors, uint32_t count, float high) {
    json_as_floats(array, factors, count);
    if (!gltf_ok(gltf)) return;
    JSON_EACH_ITEM(item, array) *factors++ = gltf_number(gltf, item, 0, 0, high);
}

const Extras *gltf_extras(Gltf *gltf, Json value) { return extras_read(value, gltf->keep); }
