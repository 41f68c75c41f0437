#include "core/json_writer.h"

#include "core/error.h"
#include "core/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void put_bytes(JsonWriter *writer, const char *bytes, size_t size) {
    if (writer->failed || size == 0) return;
    writer->failed = !ARRAY_RESERVE(writer->text, size);
    if (writer->failed) return;
    memcpy(writer->text.items + writer->text.count, bytes, size);
    writer->text.count += (uint32_t)size;
}

static void put(JsonWriter *writer, const char *text) { put_bytes(writer, text, strlen(text)); }

// With the escapes of json_to_text, so that what is read and written again does not change.
static void put_quoted(JsonWriter *writer, const char *text) {
    static const char specials[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    put(writer, "\"");
    while (*text) {
        char escape[8] = {'\\'};
        const char *special = strchr(specials, *text);
        size_t length = utf8_length(text);
        if (length == 0) {
            utf8_put_latin_1(escape, *text);
            put(writer, escape);
        } else if (special) {
            escape[1] = letters[special - specials];
            put(writer, escape);
        } else if ((uint8_t)*text < ' ') {
            text_format(escape, sizeof escape, "\\u%04x", (unsigned)*text);
            put(writer, escape);
        } else {
            put_bytes(writer, text, length);
        }
        text += length ? length : 1;
    }
    put(writer, "\"");
}

static void break_line(JsonWriter *writer) {
    put(writer, "\n");
    for (uint32_t i = 0; i < writer->depth; i++) put(writer, "  ");
}

static void begin_value(JsonWriter *writer, const char *key) {
    if (writer->has_items) put(writer, writer->one_line_from ? ", " : ",");
    if (writer->depth > 0 && !writer->one_line_from) break_line(writer);
    writer->has_items = true;
    if (!key) return;
    put_quoted(writer, key);
    put(writer, ": ");
}

static void begin(JsonWriter *writer, const char *key, JsonLayout layout, const char brackets[2]) {
    begin_value(writer, key);
    if (writer->depth == sizeof writer->closers) writer->failed = true;
    if (writer->failed) return;
    put_bytes(writer, brackets, 1);
    writer->closers[writer->depth++] = brackets[1];
    if (layout == JSON_ONE_LINE && !writer->one_line_from) writer->one_line_from = writer->depth;
    writer->has_items = false;
}

void json_begin_object(JsonWriter *writer, const char *key, JsonLayout layout) {
    begin(writer, key, layout, "{}");
}

void json_begin_array(JsonWriter *writer, const char *key, JsonLayout layout) {
    begin(writer, key, layout, "[]");
}

void json_end(JsonWriter *writer) {
    if (writer->failed || writer->depth == 0) return;
    writer->depth--;
    if (writer->has_items && !writer->one_line_from) break_line(writer);
    if (writer->one_line_from > writer->depth) writer->one_line_from = 0;
    put_bytes(writer, &writer->closers[writer->depth], 1);
    writer->has_items = true;
}

void json_write_raw(JsonWriter *writer, const char *key, const char *json) {
    begin_value(writer, key);
    put(writer, json);
}

void json_write_text(JsonWriter *writer, const char *key, const char *text) {
    begin_value(writer, key);
    put_quoted(writer, text);
}

void json_write_bool(JsonWriter *writer, const char *key, bool value) {
    json_write_raw(writer, key, value ? "true" : "false");
}

void json_write_whole(JsonWriter *writer, const char *key, int64_t number) {
    char digits[24];
    text_format(digits, sizeof digits, "%" PRId64, number);
    json_write_raw(writer, key, digits);
}

void json_write_id(JsonWriter *writer, const char *key, DioId id) {
    json_write_text(writer, key, dio_id_text(id).chars);
}

// "-0" would be read as a whole number, which has no such sign.
static void write_real(JsonWriter *writer, const char *key, double number, NumberText text) {
    bool is_minus_zero = number == 0 && signbit(number);
    json_write_raw(writer, key, !isfinite(number) ? "null" : is_minus_zero ? "-0.0" : text.chars);
}

void json_write_float(JsonWriter *writer, const char *key, float number) {
    write_real(writer, key, number, text_of_float(number));
}

void json_write_double(JsonWriter *writer, const char *key, double number) {
    write_real(writer, key, number, text_of_double(number));
}

void json_write_floats(JsonWriter *writer, const char *key, const float *numbers, size_t count) {
    json_begin_array(writer, key, JSON_ONE_LINE);
    for (size_t i = 0; i < count; i++) json_write_float(writer, NULL, numbers[i]);
    json_end(writer);
}

void json_write_value(JsonWriter *writer, const char *key, Json value) {
    Arena scratch = {0};
    const char *text = json_exists(value) ? json_to_text(value, &scratch) : "null";
    if (text) json_write_raw(writer, key, text);
    writer->failed |= !text;
    arena_release(&scratch);
}

bool json_finish(JsonWriter *writer, Arena *arena, Bytes *bytes, DioError *error) {
    put(writer, "\n");
    Bytes text = {(const uint8_t *)writer->text.items, writer->text.count};
    bool done = !writer->failed && file_copy_from_memory(text, arena, bytes);
    free(writer->text.items);
    *writer = (JsonWriter){0};
    return done || error_no_memory(error);
}
