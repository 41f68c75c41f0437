// One field of an options struct: its value as text, and whether it is in range.
#ifndef DIORAMA_CORE_FIELD_H
#define DIORAMA_CORE_FIELD_H

#include "core/text.h"

#include <diorama/options.h>

// `value` points at the field itself. Messages do not name the field; the caller does. Of a list
// or a group, field_check checks only the count.
bool field_parse(const DioField *field, const char *text, void *value, DioError *error);
bool field_check(const DioField *field, const void *value, DioError *error);

// Returns the length that the whole text has.
size_t field_format(const DioField *field, const void *value, char *text, size_t capacity);

static inline size_t field_size(const DioField *field) { return field->size; }

// As #RRGGBBAA.
NumberText field_color_text(DioColor color);

// `value` must be zeroed. False for a mistake in the table.
bool field_set_default(const DioField *field, void *value, DioError *error);

// Ignoring what lies past the count of a list or of keys.
bool field_values_are_equal(const DioField *field, const void *a, const void *b);

// The fields directly in a group, or the items that a list has now. Any other field has none.
uint32_t field_part_count(const DioField *field, const void *value);

static inline const DioField *field_part(const DioField *field, uint32_t index) {
    return &field->members[field->type == DIO_FIELD_LIST ? 0 : index];
}

static inline size_t field_part_offset(const DioField *field, uint32_t index) {
    const DioField *part = field_part(field, index);
    return part->offset + (field->type == DIO_FIELD_LIST ? (size_t)index * part->size : 0);
}

// `count` is within the list's room. New items get their defaults.
void field_resize_list(const DioField *field, void *value, uint32_t count);

// NULL if none of `fields` has this name.
const DioField *field_find(const DioField *fields, uint32_t count, const char *name);

// Ignoring case and underscores. A hyphen counts as an underscore.
bool field_names_match(const char *a, const char *b);

#endif
