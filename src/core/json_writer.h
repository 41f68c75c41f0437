// Writing JSON that is fit for diffs: keys in the order given, and the same bytes in any locale.
// It is valid whatever goes in. A lack of memory shows only at the end.
#ifndef DIORAMA_CORE_JSON_WRITER_H
#define DIORAMA_CORE_JSON_WRITER_H

#include "core/json.h"

#include <diorama/id.h>

typedef enum JsonLayout { JSON_LINES, JSON_ONE_LINE } JsonLayout;

// Start it zeroed.
typedef struct JsonWriter {
    ARRAY(char) text;
    uint32_t depth, one_line_from; // the latter is the depth of the outermost such value, or 0
    char closers[TAPE_DEEPEST];
    bool has_items, failed;
} JsonWriter;

// `key` is NULL for the root and for an array's items.
void json_begin_object(JsonWriter *writer, const char *key, JsonLayout layout);
void json_begin_array(JsonWriter *writer, const char *key, JsonLayout layout);
void json_end(JsonWriter *writer);

// Bytes that are not UTF-8 are taken for Latin-1, so a path that has them still finds its file.
void json_write_text(JsonWriter *writer, const char *key, const char *text);
void json_write_bool(JsonWriter *writer, const char *key, bool value);
void json_write_whole(JsonWriter *writer, const char *key, int64_t number);
void json_write_id(JsonWriter *writer, const char *key, DioId id);

// In the fewest digits that read back exactly. NaN and infinity become null.
void json_write_float(JsonWriter *writer, const char *key, float number);
void json_write_double(JsonWriter *writer, const char *key, double number);
void json_write_floats(JsonWriter *writer, const char *key, const float *numbers, size_t count);

// A value that was read, such as one under a key that this version does not know.
void json_write_value(JsonWriter *writer, const char *key, Json value);

// Text that is JSON already.
void json_write_raw(JsonWriter *writer, const char *key, const char *json);

// Releases the writer, whatever the result. The bytes go in `arena`, padded as file_read pads.
bool json_finish(JsonWriter *writer, Arena *arena, Bytes *bytes, DioError *error);

#endif
