#include "game/scenes/json_value.h"

#include "core/error.h"

bool json_parse_value(JsonDocument *document, const char *text, Arena *scratch, DioError *error) {
    *document = (JsonDocument){0};
    size_t size = strlen(text) + 2;
    char *padded = ARENA_NEW(scratch, char, size + FILE_PADDING);
    if (!padded) return error_no_memory(error);
    text_format(padded, size + 1, "[%s]", text);
    return json_parse(document, (Bytes){(const uint8_t *)padded, size}, "mend it", error) &&
           (json_count(json_root(document)) == 1 ||
            error_set(error, DIO_ERROR_INVALID, "%s", "it is not one JSON value"));
}
