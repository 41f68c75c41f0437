// JSON under the limit on nesting.
#ifndef DIORAMA_CORE_JSON_NESTING_H
#define DIORAMA_CORE_JSON_NESTING_H

#include "core/json.h"
#include "core/limits.h"

// As json_parse.
bool json_parse_within(const DioLimits *limits, JsonDocument *document, Bytes text,
                       const char *advice, DioError *error);

#endif
