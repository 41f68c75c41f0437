#include "import/cooked/document.h"

#include "core/json_nesting.h"
#include "core/options_json.h"
#include "import/extras_builder.h"

enum { MOST_UNKNOWN_KEYS_NOTED = 256 }; // each takes a walk through the file, for its line

bool document_open(Document *document, Bytes text, const char *format, uint32_t newest,
                   DioError *error) {
    if (!json_parse_within(document->import->request->files.limits, &document->json, text,
                           "mend it, or import its source again with --force", error)) {
        return false;
    }
    document->json.source = text;
    document->root = json_root(&document->json);
    json_as_choice(json_member(document->root, "format"), &format, 1, 0);
    return json_version(document->root, newest) > 0 && document_ok(document);
}

bool document_close(Document *document) {
    json_release(&document->json);
    return document_ok(document);
}

void *document_alloc(Document *document, Json cause, size_t count, size_t size) {
    if (!document_ok(document)) return NULL;
    if (!import_spend(document->import, count, size)) {
        json_report(
            cause, DIO_ERROR_LIMIT,
            "it asks for far more data than files of this size can hold; check its counts%s",
            budget_way_out(&document->import->budget).text);
        return NULL;
    }
    void *memory = arena_zalloc(&document->import->prefab->arena, count, size);
    document_check_memory(document, memory != NULL);
    return memory;
}

static bool is_listed(JsonText key, const char *const *keys) {
    while (*keys && !json_text_is(key, *keys)) keys++;
    return *keys != NULL;
}

void document_check_keys(Document *document, Json object, const char *const *keys) {
    if (object.word && !json_exists(object)) {
        json_report_invalid(object, "%s", "it must be an object, not null");
    }
    JSON_EACH_MEMBER(member, object) {
        if (!document_ok(document) || is_listed(json_key(member), keys)) continue;
        if (document->unknown_keys++ < MOST_UNKNOWN_KEYS_NOTED) {
            json_note_unknown_key(document->notes, member, NULL, 0, keys);
        }
    }
}

const char *document_text(Document *document, Json value) {
    JsonText text = json_as_text(value);
    if (text.length == 0) return "";
    const char *copy = arena_copy_text(&document->import->prefab->arena, text.chars, text.length);
    return document_check_memory(document, copy != NULL) ? copy : "";
}

const Extras *document_extras(Document *document, Json object) {
    return extras_read(json_member(object, "extras"), &document->import->prefab->arena);
}

static void check_range(Json value, float number, float low, float high) {
    if (number >= low && number <= high) return;
    if (number < low && high >= 1e9f) {
        json_report_invalid(value, "it must be %g or more, not %g", low, number);
    } else {
        json_report_invalid(value, "it must be from %g to %g, not %g", low, high, number);
    }
}

float document_number(Json object, const char *key, float fallback, float low, float high) {
    Json value = json_member(object, key);
    float number = json_as_float(value, fallback);
    if (json_exists(value)) check_range(value, number, low, high);
    return number;
}

DioVec3 document_color(Json object, const char *key, DioVec3 fallback, float high) {
    Json array = json_member(object, key);
    float color[3] = {fallback.x, fallback.y, fallback.z};
    json_as_floats(array, color, 3);
    JSON_EACH_ITEM(item, array) check_range(item, json_as_float(item, 0), 0, high);
    return vec3_load(color);
}

uint32_t document_index(Json value, uint32_t count, const char *list) {
    if (!json_exists(value)) json_report_invalid(value, "it must be an index into %s", list);
    return json_as_index(value, count, list);
}
