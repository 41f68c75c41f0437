#include "core/json_nesting.h"

#include "core/error.h"

_Static_assert((int)LIMITS_DEEPEST == (int)TAPE_DEEPEST, "the parser enforces the highest nesting");

static bool is_deeper(Json value, uint64_t levels) {
    JsonKind kind = json_kind(value);
    if (kind != JSON_KIND_ARRAY && kind != JSON_KIND_OBJECT) return false;
    if (levels == 0) return true;
    bool is_array = kind == JSON_KIND_ARRAY;
    for (Json inner = is_array ? json_first_item(value) : json_first_member(value); inner.word;
         inner = is_array ? json_next_item(inner) : json_next_member(inner)) {
        if (is_deeper(inner, levels - 1)) return true;
    }
    return false;
}

bool json_parse_within(const DioLimits *limits, JsonDocument *document, Bytes text,
                       const char *advice, DioError *error) {
    uint64_t levels = limit_of(limits, LIMIT_NESTING);
    if (json_parse(document, text, advice, error)) {
        if (levels == LIMITS_DEEPEST || !is_deeper(json_root(document), levels)) return true;
    } else if (error->code != DIO_ERROR_LIMIT || text.size >= UINT32_MAX) {
        return false;
    }
    document->failed = true;
    return error_set(error, DIO_ERROR_LIMIT, "the JSON nests more than %u deep; flatten it%s",
                     (unsigned)levels, limit_text(limits, LIMIT_NESTING).text);
}
