// Groups and lists, and what works on a field with all that is inside it.
#include "core/field.h"

#include <math.h>
#include <string.h>

uint32_t field_part_count(const DioField *field, const void *value) {
    if (field->type != DIO_FIELD_LIST) return (uint32_t)field->member_count;
    int32_t count = *(const int32_t *)value;
    return count < 0 ? 0 : count > field->max ? (uint32_t)field->max : (uint32_t)count;
}

const DioField *field_find(const DioField *fields, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (field_names_match(fields[i].name, name)) return &fields[i];
    }
    return NULL;
}

// Games make options for every tween and timer, so the commonest defaults skip the parser.
static bool is_zero(const DioField *field) {
    const char *text = field->default_text;
    if (field->type == DIO_FIELD_ENUM) return strcmp(text, field->choices[0]) == 0;
    if (text[0] == '\0') return true;
    return field->type != DIO_FIELD_STRING && field->type != DIO_FIELD_CURVE &&
           (strcmp(text, "0") == 0 || strcmp(text, "off") == 0);
}

bool field_set_default(const DioField *field, void *value, DioError *error) {
    if (field->type != DIO_FIELD_GROUP) {
        return is_zero(field) || field_parse(field, field->default_text, value, error);
    }
    for (int32_t i = 0; i < field->member_count; i++) {
        const DioField *member = &field->members[i];
        if (!field_set_default(member, (char *)value + member->offset, error)) return false;
    }
    return true;
}

void field_resize_list(const DioField *field, void *value, uint32_t count) {
    for (uint32_t i = field_part_count(field, value); i < count; i++) {
        char *item = (char *)value + field_part_offset(field, i);
        DioError for_the_check; // which a default that is wrong then fails
        memset(item, 0, field->members->size);
        (void)field_set_default(field->members, item, &for_the_check);
    }
    *(int32_t *)value = (int32_t)count;
}

static bool floats_are_equal(const void *a, const void *b, size_t size) {
    const float *first = a, *second = b;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (first[i] != second[i] && !(isnan(first[i]) && isnan(second[i]))) return false;
    }
    return true;
}

static bool texts_are_equal(const char *a, const char *b) {
    return !strcmp(a ? a : "", b ? b : "");
}

static size_t size_of_keys(int32_t count, size_t key_size) {
    return count < 0 || count > DIO_MAX_CURVE_KEYS ? 0 : (size_t)count * key_size;
}

static bool curves_are_equal(const DioCurve *a, const DioCurve *b) {
    return a->count == b->count && a->smooth == b->smooth &&
           floats_are_equal(a->keys, b->keys, size_of_keys(a->count, sizeof *a->keys));
}

static bool gradients_are_equal(const DioGradient *a, const DioGradient *b) {
    return a->count == b->count &&
           floats_are_equal(a->keys, b->keys, size_of_keys(a->count, sizeof *a->keys));
}

static bool parts_are_equal(const DioField *field, const char *a, const char *b) {
    uint32_t count = field_part_count(field, a);
    if (count != field_part_count(field, b)) return false;
    for (uint32_t i = 0; i < count; i++) {
        size_t offset = field_part_offset(field, i);
        if (!field_values_are_equal(field_part(field, i), a + offset, b + offset)) return false;
    }
    return true;
}

bool field_values_are_equal(const DioField *field, const void *a, const void *b) {
    switch (field->type) {
    case DIO_FIELD_STRING: return texts_are_equal(*(const char *const *)a, *(const char *const *)b);
    case DIO_FIELD_FLOAT:
    case DIO_FIELD_COLOR:
    case DIO_FIELD_VEC3:
    case DIO_FIELD_RANGE: return floats_are_equal(a, b, field->size);
    case DIO_FIELD_CURVE: return curves_are_equal(a, b);
    case DIO_FIELD_GRADIENT: return gradients_are_equal(a, b);
    case DIO_FIELD_GROUP:
    case DIO_FIELD_LIST: return parts_are_equal(field, a, b);
    default: return memcmp(a, b, field->size) == 0;
    }
}
