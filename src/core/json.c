#include "core/json.h"

#include "core/error.h"
#include "core/json_lines.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

// The item or member of `parent` that is `target` or holds it; its step is added to `path`.
static Json step_towards(Json parent, const uint64_t *target, char *path, size_t capacity) {
    const JsonTape *tape = &parent.document->tape;
    size_t length = strlen(path);
    if (json_kind(parent) == JSON_KIND_ARRAY) {
        uint32_t index = 0;
        Json item = json_first_item(parent);
        for (; item.word && tape_skip(tape, item.word) <= target; index++) {
            item = json_next_item(item);
        }
        text_format(path + length, capacity - length, "[%u]", index);
        return item;
    }
    JSON_EACH_MEMBER(member, parent) {
        if (tape_skip(tape, member.word) <= target) continue;
        text_format(path + length, capacity - length, "%s%s", length ? "." : "",
                    json_key(member).chars);
        return member;
    }
    return (Json){parent.document, NULL};
}

void json_path(Json value, char *path, size_t capacity) {
    path[0] = '\0';
    Json at = json_root(value.document);
    while (value.word && at.word && at.word != value.word) {
        at = step_towards(at, value.word, path, capacity);
    }
}

void json_place(Json value, char *place, size_t capacity) {
    char path[256];
    json_path(value, path, sizeof path);
    JsonLines lines = {0};
    if (value.word && value.document->source.data &&
        json_lines_find(&lines, value.document->source)) {
        text_format(place, capacity, "line %u%s%s", json_line_of(&lines, value), *path ? ": " : "",
                    path);
    } else {
        text_format(place, capacity, "%s", path);
    }
    free(lines.items);
}

static void report(Json value, DioErrorCode code, const char *advice, const char *format,
                   va_list arguments) PRINTF_LIKE(4, 0);
static void report(Json value, DioErrorCode code, const char *advice, const char *format,
                   va_list arguments) {
    if (value.document->failed) return;
    value.document->failed = true;
    char path[288], cause[1024];
    json_place(value, path, sizeof path);
    text_format_list(cause, sizeof cause, format, arguments);
    error_format(value.document->error, code, "%s%s%s%s%s", path, *path ? ": " : "", cause,
                 *advice ? "; " : "", advice);
}

void json_report(Json value, DioErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(value, code, "", format, arguments);
    va_end(arguments);
}

void json_report_invalid(Json value, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(value, DIO_ERROR_INVALID, value.document->advice, format, arguments);
    va_end(arguments);
}

static void report_mismatch(Json value, JsonKind wanted) {
    static const char *const names[] = {"null",     "true or false", "a number",
                                        "a string", "an array",      "an object"};
    json_report_invalid(value, "it must be %s, not %s", names[wanted], names[json_kind(value)]);
}

void json_report_kind(Json value, JsonKind wanted) {
    if (json_exists(value)) report_mismatch(value, wanted);
}

Json json_member(Json object, const char *key) {
    size_t length = strlen(key);
    Json found = {object.document, NULL};
    // Of several with one key the last counts, as glTF asks and as a walk over the members finds.
    JSON_EACH_MEMBER(member, object) {
        JsonText name = json_key(member);
        if (name.length == length && memcmp(name.chars, key, length) == 0) found = member;
    }
    return found;
}

Json json_required(Json object, const char *key) {
    Json member = json_member(object, key);
    if (!json_exists(member)) json_report_invalid(object, "\"%s\" is missing", key);
    return member;
}

uint32_t json_count(Json array) {
    if (!json_first_item(array).word) return 0;
    uint32_t count = tape_count(array.word);
    if (count < TAPE_COUNT_UNKNOWN) return count;
    count = 0;
    JSON_EACH_ITEM(item, array) count++;
    return count;
}

bool json_as_bool(Json value, bool fallback) {
    if (json_kind(value) == JSON_KIND_BOOLEAN) return json_tag(value) == 't';
    json_report_kind(value, JSON_KIND_BOOLEAN);
    return fallback;
}

static inline bool read_number(const uint64_t *word, double *number) {
    switch (tape_tag(word)) {
    case 'd': memcpy(number, word + 1, sizeof *number); return true;
    case 'l': *number = (double)(int64_t)word[1]; return true;
    case 'u': *number = (double)word[1]; return true;
    default: return false;
    }
}

double json_as_double(Json value, double fallback) {
    double number = fallback;
    if (value.word && !read_number(value.word, &number)) json_report_kind(value, JSON_KIND_NUMBER);
    return number;
}

// The largest float, printed with few digits, reads back as a little more than itself.
static inline bool narrow(double number, float *narrowed) {
    if (fabs(number) <= FLT_MAX) {
        *narrowed = (float)number;
        return true;
    }
    if (fabs(number) > FLT_MAX * 1.00001) return false;
    *narrowed = number < 0 ? -FLT_MAX : FLT_MAX;
    return true;
}

float json_as_float(Json value, float fallback) {
    float narrowed = fallback;
    if (json_exists(value) && !narrow(json_as_double(value, 0), &narrowed)) {
        json_report_invalid(value, "%g is too large", json_as_double(value, 0));
    }
    return json_kind(value) == JSON_KIND_NUMBER ? narrowed : fallback;
}

uint64_t json_as_whole(Json value, uint64_t most, uint64_t fallback) {
    if (json_tag(value) == 'l' && (int64_t)value.word[1] >= 0 && value.word[1] <= most) {
        return value.word[1];
    }
    double number = json_as_double(value, 0);
    if (json_kind(value) != JSON_KIND_NUMBER) return fallback;
    if (number >= 0 && number < 0x1p63 && number == floor(number) && (uint64_t)number <= most) {
        return (uint64_t)number;
    }
    json_report_invalid(value, "it must be a whole number from 0 to %" PRIu64 ", not %.15g", most,
                        number);
    return fallback;
}

uint32_t json_as_index(Json value, uint32_t count, const char *list) {
    if (!json_exists(value)) return NO_INDEX;
    uint32_t index = (uint32_t)json_as_whole(value, NO_INDEX - 1, NO_INDEX);
    if (index < count) return index;
    json_report_invalid(value, "there is no %s[%u], as that list has %u", list, index, count);
    return NO_INDEX;
}

uint32_t json_as_choice(Json value, const char *const *names, uint32_t count, uint32_t fallback) {
    if (!json_exists(value)) return fallback;
    JsonText text = json_as_text(value);
    for (uint32_t i = 0; i < count; i++) {
        if (json_text_is(text, names[i])) return i;
    }
    char choices[256] = "";
    for (uint32_t i = 0; i < count; i++) text_list_append(choices, sizeof choices, names[i]);
    json_report_invalid(value, "\"%s\" is not one of %s", text.chars, choices);
    return fallback;
}

void json_as_floats(Json array, float *numbers, uint32_t count) {
    if (json_tag(array) != '[') {
        json_report_kind(array, JSON_KIND_ARRAY);
        return;
    }
    if (tape_count(array.word) != count && json_count(array) != count) {
        json_report_invalid(array, "it must have %u numbers, not %u", count, json_count(array));
        return;
    }
    const uint64_t *word = array.word + 1;
    for (uint32_t i = 0; i < count; i++, word += 2) {
        double number = 0;
        if (read_number(word, &number) && narrow(number, &numbers[i])) continue;
        Json item = {array.document, word};
        if (json_kind(item) == JSON_KIND_NUMBER)
            json_report_invalid(item, "%g is too large", number);
        report_mismatch(item, JSON_KIND_NUMBER);
        return;
    }
}

DioId json_as_id(Json value) {
    DioId id = {{0}};
    if (json_exists(value) && !dio_id_parse(json_as_text(value).chars, &id)) {
        json_report_invalid(value, "%s", "it must be a UUID");
    }
    return id;
}

uint32_t json_version(Json root, uint32_t newest) {
    Json member = json_required(root, "version");
    uint32_t version = (uint32_t)json_as_whole(member, UINT32_MAX, 0);
    if (version == 0) json_report_invalid(member, "%s", "it must be 1 or more");
    if (version <= newest) return version;
    json_report(member, DIO_ERROR_UNSUPPORTED,
                "%u is from a newer Diorama than %s, which reads up to %u; update Diorama", version,
                dio_version(), newest);
    return 0;
}
