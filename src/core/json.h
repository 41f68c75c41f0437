// Reading JSON, for every format that uses it. Values are read straight from simdjson's tape.
//
// A value of the wrong type does not stop a reader: it gets the fallback, and the document keeps
// the first such error, with the value's path. So a run of reads needs one check, of `failed`.
// A member that is null counts as absent, and the members of an absent value are absent.
#ifndef DIORAMA_CORE_JSON_H
#define DIORAMA_CORE_JSON_H

#include "core/array.h"
#include "core/file.h"
#include "core/json_tape.h"

#include <diorama/id.h>

#include <string.h>

typedef struct JsonDocument {
    JsonTape tape;
    DioError *error;
    const char *advice; // the way out that ends each message about invalid content
    bool failed;
    Bytes source; // set it after json_parse, to text that lasts, and errors start with the line
} JsonDocument;

typedef struct Json {
    JsonDocument *document;
    const uint64_t *word; // NULL if there is no such value
} Json;

typedef enum JsonKind {
    JSON_KIND_ABSENT,
    JSON_KIND_BOOLEAN,
    JSON_KIND_NUMBER,
    JSON_KIND_TEXT,
    JSON_KIND_ARRAY,
    JSON_KIND_OBJECT,
} JsonKind;

// Whether text starts as a JSON object does, in any encoding that json_parse can name.
bool json_opens_object(Bytes text);

// FILE_PADDING readable bytes must follow `text`, which is not needed afterwards. A syntax error
// gives its line and column. Release the document whatever the result.
bool json_parse(JsonDocument *document, Bytes text, const char *advice, DioError *error);
void json_release(JsonDocument *document);

// Such as "nodes[3].rotation". It walks from the root, so it is for messages only.
void json_path(Json value, char *path, size_t capacity);

// That path, after "line 12: " if the document has its source.
void json_place(Json value, char *place, size_t capacity);

// The value as compact JSON. NULL if there is no memory.
char *json_to_text(Json value, Arena *arena);

void json_report(Json value, DioErrorCode code, const char *format, ...) PRINTF_LIKE(3, 4);
void json_report_invalid(Json value, const char *format, ...) PRINTF_LIKE(2, 3);

// Both fail the document, unless it has failed already, and are false. The second adds the advice.
#define json_fail(value, code, ...) (json_report(value, code, __VA_ARGS__), false)
#define json_invalid(value, ...) (json_report_invalid(value, __VA_ARGS__), false)

static inline Json json_root(JsonDocument *document) {
    return (Json){document, document->tape.words + 1};
}

static inline char json_tag(Json value) {
    if (!value.word) return 'n';
    return tape_tag(value.word);
}

static inline bool json_exists(Json value) { return json_tag(value) != 'n'; }

static inline JsonKind json_kind(Json value) {
    switch (json_tag(value)) {
    case '{': return JSON_KIND_OBJECT;
    case '[': return JSON_KIND_ARRAY;
    case '"': return JSON_KIND_TEXT;
    case 't':
    case 'f': return JSON_KIND_BOOLEAN;
    case 'n': return JSON_KIND_ABSENT;
    default: return JSON_KIND_NUMBER;
    }
}

// Fails the document unless `value` is absent.
void json_report_kind(Json value, JsonKind wanted);

static inline Json json_first_item(Json array) {
    bool is_array = json_tag(array) == '[';
    if (!is_array && array.word) json_report_kind(array, JSON_KIND_ARRAY);
    bool any = is_array && tape_tag(array.word + 1) != ']';
    return (Json){array.document, any ? array.word + 1 : NULL};
}

static inline Json json_next_item(Json item) {
    const uint64_t *next = tape_skip(&item.document->tape, item.word);
    return (Json){item.document, tape_tag(next) == ']' ? NULL : next};
}

static inline Json json_first_member(Json object) {
    bool is_object = json_tag(object) == '{';
    if (!is_object && object.word) json_report_kind(object, JSON_KIND_OBJECT);
    bool any = is_object && tape_tag(object.word + 1) != '}';
    return (Json){object.document, any ? object.word + 2 : NULL};
}

static inline Json json_next_member(Json member) {
    const uint64_t *key = tape_skip(&member.document->tape, member.word);
    return (Json){member.document, tape_tag(key) == '}' ? NULL : key + 1};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define JSON_EACH_ITEM(item, array)                                                                \
    for (Json item = json_first_item(array); item.word; item = json_next_item(item))
#define JSON_EACH_MEMBER(member, object)                                                           \
    for (Json member = json_first_member(object); member.word; member = json_next_member(member))
// NOLINTEND(bugprone-macro-parentheses)

// The key of a value that was found as a member. Texts last as long as the document.
static inline JsonText json_key(Json member) {
    return tape_text(&member.document->tape, member.word - 1);
}

// With a literal, this compiles to a few compares.
static inline bool json_text_is(JsonText text, const char *literal) {
    return text.length == strlen(literal) && memcmp(text.chars, literal, strlen(literal)) == 0;
}

// A search through the members. Where objects come in thousands, go through them once instead.
Json json_member(Json object, const char *key);
Json json_required(Json object, const char *key);

// The items in an array.
uint32_t json_count(Json array);

static inline JsonText json_as_text(Json value) {
    if (json_tag(value) == '"') return tape_text(&value.document->tape, value.word);
    json_report_kind(value, JSON_KIND_TEXT);
    return (JsonText){"", 0};
}

bool json_as_bool(Json value, bool fallback);
double json_as_double(Json value, double fallback);
float json_as_float(Json value, float fallback); // always finite, unless it is the fallback

// A whole number from 0 to `most`, however it is spelled: 1, 1.0 or 1e0.
uint64_t json_as_whole(Json value, uint64_t most, uint64_t fallback);

// An index into `list`, which has `count` items; or NO_INDEX.
uint32_t json_as_index(Json value, uint32_t count, const char *list);

// A UUID as text; null if it is absent.
DioId json_as_id(Json value);

// The "version" of one of the engine's files, from 1 to `newest`. Otherwise it fails the document,
// for a newer one with DIO_ERROR_UNSUPPORTED, and is 0.
uint32_t json_version(Json root, uint32_t newest);

// Which of `count` names the text is.
uint32_t json_as_choice(Json value, const char *const *names, uint32_t count, uint32_t fallback);

// An array of exactly `count` numbers. If it is absent, `numbers` stays as it is.
void json_as_floats(Json array, float *numbers, uint32_t count);

#endif
