#include "core/options.h"

#include "core/error.h"
#include "core/field.h"

#include <string.h>

enum { OPTIONS_MAGIC = 0x4F6F6944 };

static bool has_field(size_t struct_size, const DioField *field) {
    return field->offset + field_size(field) <= struct_size;
}

void options_init(const DioFieldTable *table, void *options, size_t size) {
    if (!options || size < sizeof(DioOptionsHeader)) return;
    memset(options, 0, size);
    *(DioOptionsHeader *)options = (DioOptionsHeader){OPTIONS_MAGIC, (uint32_t)size, table};
    for (uint32_t i = 0; i < table->field_count; i++) {
        const DioField *field = &table->fields[i];
        if (!has_field(size, field)) break;
        DioError bad_default;
        if (!field_set_default(field, (char *)options + field->offset, &bad_default)) {
            log_write(NULL, DIO_LOG_ERROR, "the default %s %s", field->name, bad_default.message);
        }
    }
}

static const DioOptionsHeader *header_of(const void *options) {
    const DioOptionsHeader *header = options;
    return header && header->magic == OPTIONS_MAGIC ? header : NULL;
}

static bool check_origin(const DioFieldTable *table, const void *given, DioError *error) {
    const DioOptionsHeader *header = header_of(given);
    if (!header || header->table != table) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "the %s did not come from %s(); start from what that function returns",
                         table->name, table->function);
    }
    if (header->size > table->size) {
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "the program's %s is from a newer Diorama than %s; update the library",
                         table->name, dio_version());
    }
    return true;
}

static void copy_fields(void *to, const void *from, size_t size) {
    size_t start = sizeof(DioOptionsHeader);
    memcpy((char *)to + start, (const char *)from + start, size - start);
}

// The error starts with the path from this field down.
static bool check_whole(const DioField *field, const char *name, const char *value,
                        DioError *error) {
    if (!field_check(field, value, error)) {
        return error_set(error, error->code, "%s %s", name, error->message);
    }
    for (uint32_t i = 0; field->members && i < field_part_count(field, value); i++) {
        const DioField *part = field_part(field, i);
        bool is_item = field->type == DIO_FIELD_LIST;
        if (check_whole(part, is_item ? "" : part->name, value + field_part_offset(field, i),
                        error))
            continue;
        return is_item ? error_set(error, error->code, "%s[%u]%s", name, i, error->message)
                       : error_set(error, error->code, "%s.%s", name, error->message);
    }
    return true;
}

bool options_read(const DioFieldTable *table, const void *given, void *checked, DioError *error) {
    if (given && !check_origin(table, given, error)) return false;
    size_t given_size = given ? header_of(given)->size : 0;
    if (given_size < table->size) options_init(table, checked, table->size);
    if (!given) return true;
    *(DioOptionsHeader *)checked = (DioOptionsHeader){OPTIONS_MAGIC, table->size, table};
    copy_fields(checked, given, given_size);
    for (uint32_t i = 0; i < table->field_count; i++) {
        const DioField *field = &table->fields[i];
        if (!check_whole(field, field->name, (const char *)checked + field->offset, error)) {
            return error_set(error, error->code, "%s.%s", table->name, error->message);
        }
    }
    return true;
}

bool options_write(const DioFieldTable *table, const void *values, void *given, DioError *error) {
    if (!check_origin(table, given, error)) return false;
    copy_fields(given, values, header_of(given)->size);
    return true;
}

const char *dio_options_name(const void *options) {
    const DioOptionsHeader *header = header_of(options);
    return header ? header->table->name : NULL;
}

int32_t dio_options_field_count(const void *options) {
    const DioOptionsHeader *header = header_of(options);
    uint32_t count = 0;
    while (header && count < header->table->field_count &&
           has_field(header->size, &header->table->fields[count])) {
        count++;
    }
    return (int32_t)count;
}

const DioField *dio_options_field(const void *options, int32_t index) {
    if (index < 0 || index >= dio_options_field_count(options)) return NULL;
    return &header_of(options)->table->fields[index];
}

DioField options_as_group(const void *options) {
    const DioOptionsHeader *header = header_of(options);
    return (DioField){.name = header ? header->table->name : NULL,
                      .type = DIO_FIELD_GROUP,
                      .members = header ? header->table->fields : NULL,
                      .member_count = dio_options_field_count(options)};
}

static bool copy_texts(const DioField *field, char *value, Arena *arena) {
    if (field->type == DIO_FIELD_STRING) {
        const char **text = (const char **)value;
        return !*text || (*text = arena_copy_text(arena, *text, strlen(*text))) != NULL;
    }
    for (uint32_t i = 0; i < field_part_count(field, value); i++) {
        if (!copy_texts(field_part(field, i), value + field_part_offset(field, i), arena))
            return false;
    }
    return true;
}

bool options_copy_texts(void *options, Arena *arena) {
    DioField group = options_as_group(options);
    return copy_texts(&group, options, arena);
}

bool options_are_equal(const void *a, const void *b) {
    DioField group = options_as_group(a);
    return field_values_are_equal(&group, a, b);
}
