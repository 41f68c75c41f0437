// The fields whose values vary: ranges, curves and gradients. field.c hands them on to these.
#ifndef DIORAMA_CORE_FIELD_SPANS_H
#define DIORAMA_CORE_FIELD_SPANS_H

#include <diorama/options.h>

typedef union SpanValue {
    DioRange range;
    DioCurve curve;
    DioGradient gradient;
} SpanValue;

static inline bool field_is_span(const DioField *field) {
    return field->type >= DIO_FIELD_RANGE && field->type <= DIO_FIELD_GRADIENT;
}

// `value` starts zeroed. The result is still to be checked.
bool span_parse(const DioField *field, const char *text, SpanValue *value);

bool span_is_allowed(const DioField *field, const void *value);

// As in "it must be ...".
void span_describe(const DioField *field, char *text, size_t capacity);

// Returns the length that the whole text has.
size_t span_format(const DioField *field, const void *value, char *text, size_t capacity);

#endif
