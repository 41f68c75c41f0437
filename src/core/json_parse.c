// From text to a document. simdjson does not say where it failed, so jansson is asked then.
#include "core/error.h"
#include "core/json.h"
#include "core/json_habits.h"

#include <errno.h>
#include <jansson.h>
#include <locale.h>

static bool starts_with(Bytes text, const char *start, size_t length) {
    return text.size >= length && memcmp(text.data, start, length) == 0;
}

static const char *wide_encoding(Bytes text) {
    if (starts_with(text, "\xFF\xFE\0\0", 4) || starts_with(text, "\0\0\xFE\xFF", 4)) {
        return "UTF-32";
    }
    bool wide = starts_with(text, "\xFF\xFE", 2) || starts_with(text, "\xFE\xFF", 2) ||
                starts_with(text, "{\0", 2) || starts_with(text, "\0{", 2);
    return wide ? "UTF-16" : NULL;
}

static Bytes without_mark_and_padding(Bytes text) {
    while (starts_with(text, "\xEF\xBB\xBF", 3)) text = (Bytes){text.data + 3, text.size - 3};
    while (text.size > 0 && text.data[text.size - 1] == '\0') text.size--;
    return text;
}

bool json_opens_object(Bytes text) {
    if (wide_encoding(text)) return true;
    text = without_mark_and_padding(text);
    size_t first = json_skip_comments(text);
    return first < text.size && text.data[first] == '{';
}

static bool check_status(TapeStatus status, const JsonDocument *document) {
    switch (status) {
    case TAPE_OK: return true;
    case TAPE_NO_MEMORY: return error_no_memory(document->error);
    case TAPE_TOO_LARGE:
        return error_set(document->error, DIO_ERROR_LIMIT, "%s",
                         "the JSON is larger than 4 GiB; split it up");
    case TAPE_TOO_DEEP:
        return error_set(document->error, DIO_ERROR_LIMIT,
                         "the JSON nests more than %d deep; flatten it", TAPE_DEEPEST);
    default:
        return error_set(document->error, DIO_ERROR_INVALID, "it is not valid JSON; %s",
                         document->advice);
    }
}

typedef struct Place {
    size_t line, column;
} Place;

// Of the character before `end`. jansson's own count knows no line end but LF.
static Place place_of(Bytes text, size_t end) {
    Place place = {1, 0};
    for (size_t at = 0; at < end && at < text.size; at++) {
        uint8_t byte = text.data[at];
        place.line += byte == '\r' || (byte == '\n' && (at == 0 || text.data[at - 1] != '\r'));
        place.column = byte == '\r' || byte == '\n' ? 0 : place.column + ((byte & 0xC0) != 0x80);
    }
    return place;
}

static bool fail_on_syntax(const json_error_t *cause, Bytes text, const JsonDocument *document) {
    if (json_error_code(cause) == json_error_out_of_memory || cause->text[0] == '\0') {
        return error_no_memory(document->error);
    }
    size_t end = (unsigned)cause->position;
    Place place = place_of(text, end);
    const char *way_out = json_error_code(cause) == json_error_invalid_utf8
                              ? "save it as UTF-8"
                              : json_name_habit(text, end + 1);
    const char *what = cause->text;
    if (json_error_code(cause) == json_error_premature_end_of_input)
        what = json_skip_comments(text) >= text.size ? "it is empty" : "it is cut short";
    return error_set(document->error, DIO_ERROR_INVALID,
                     "line %zu, column %zu: it is not valid JSON (%s); %s", place.line,
                     place.column, what, way_out ? way_out : document->advice);
}

// simdjson refuses whole numbers beyond 64 bits, which are valid, and which JavaScript writes for
// anything below 1e21. jansson spells them with an exponent.
static TapeStatus parse_respelled(JsonDocument *document, const json_t *tree) {
    Arena scratch = {0};
    size_t flags = JSON_COMPACT | JSON_ENCODE_ANY, size = json_dumpb(tree, NULL, 0, flags);
    char *text = size > 0 ? arena_zalloc(&scratch, size + FILE_PADDING, 1) : NULL;
    TapeStatus status = text && json_dumpb(tree, text, size, flags) == size
                            ? tape_parse(&document->tape, (const uint8_t *)text, size)
                            : TAPE_NO_MEMORY;
    arena_release(&scratch);
    return status;
}

static bool parse_with_jansson(JsonDocument *document, Bytes text, TapeStatus status) {
    json_error_t cause = {0};
    errno = 0;
    json_t *tree = json_loadb((const char *)text.data, text.size,
                              JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &cause);
    if (!tree && errno == ENOMEM) return error_no_memory(document->error);
    if (!tree) return fail_on_syntax(&cause, text, document);
    if (status == TAPE_BAD_NUMBER) status = parse_respelled(document, tree);
    json_decref(tree);
    return check_status(status, document);
}

// jansson aborts in a locale whose decimal point takes more than one byte.
static bool look_closer(JsonDocument *document, Bytes text, TapeStatus status) {
    locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!c_locale) return error_no_memory(document->error);
    locale_t before = uselocale(c_locale);
    bool parsed = parse_with_jansson(document, text, status);
    uselocale(before);
    freelocale(c_locale);
    return parsed;
}

static bool parse(JsonDocument *document, Bytes text) {
    const char *encoding = wide_encoding(text);
    if (encoding) {
        return error_set(document->error, DIO_ERROR_INVALID,
                         "byte 0: the text is %s; save it as UTF-8", encoding);
    }
    text = without_mark_and_padding(text);
    TapeStatus status = tape_parse(&document->tape, text.data, text.size);
    bool refused = status == TAPE_BAD_NUMBER || status == TAPE_BAD_SYNTAX;
    return refused ? look_closer(document, text, status) : check_status(status, document);
}

bool json_parse(JsonDocument *document, Bytes text, const char *advice, DioError *error) {
    *document = (JsonDocument){.error = error, .advice = advice};
    document->failed = !parse(document, text);
    return !document->failed;
}

void json_release(JsonDocument *document) { json_tape_release(&document->tape); }
