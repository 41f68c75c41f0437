// Reading one JSON value, of any kind, from a C string.
#ifndef DIORAMA_GAME_SCENES_JSON_VALUE_H
#define DIORAMA_GAME_SCENES_JSON_VALUE_H

#include "core/json.h"

// `scratch` takes a padded copy. Release the document whatever the result.
bool json_parse_value(JsonDocument *document, const char *text, Arena *scratch, DioError *error);

static inline Json json_value(JsonDocument *document) {
    return json_first_item(json_root(document));
}

#endif
