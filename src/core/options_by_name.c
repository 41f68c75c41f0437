// Finding, getting and setting a field by its name or path.
#include "core/error.h"
#include "core/field.h"
#include "core/options.h"

#include <stdlib.h>
#include <string.h>

typedef struct Place {
    const DioField *field;
    size_t offset;
    char path[192]; // in the table's spelling
    // The first list on the way that lacks the item named, and how many items it has.
    const DioField *short_list;
    size_t list_offset;
    uint32_t list_count;
    bool skips_items; // adding one item to that list would not be enough
} Place;

static void extend_path(Place *place, const char *separator, const char *step, size_t length) {
    size_t used = strlen(place->path);
    text_format(place->path + used, sizeof place->path - used, "%s%.*s", separator, (int)length,
                step);
}

static bool enter_member(Place *place, const char **rest, DioError *error) {
    char name[96];
    size_t length = strcspn(*rest, ".[");
    text_format(name, sizeof name, "%.*s", (int)length, *rest);
    *rest += length;
    const DioField *group = place->field;
    uint32_t count = group->type == DIO_FIELD_GROUP ? (uint32_t)group->member_count : 0;
    const DioField *member = field_find(group->members, count, name);
    if (member) {
        place->field = member;
        place->offset += member->offset;
        extend_path(place, ".", member->name, strlen(member->name));
        return true;
    }
    char names[640] = "";
    for (uint32_t i = 0; i < count; i++)
        text_list_append(names, sizeof names, group->members[i].name);
    return error_set(error, DIO_ERROR_NOT_FOUND, "%s has no option \"%s\"%s%s", place->path, name,
                     count ? "; it has: " : "", names);
}

static bool enter_item(Place *place, const char *options, const char **rest, DioError *error) {
    const DioField *list = place->field;
    size_t digits = strspn(*rest + 1, "0123456789");
    if (list->type != DIO_FIELD_LIST) {
        return error_set(error, DIO_ERROR_NOT_FOUND, "%s is not a list", place->path);
    }
    unsigned long index = digits > 0 && digits < 9 ? strtoul(*rest + 1, NULL, 10) : NO_INDEX;
    if ((*rest)[1 + digits] != ']' || (double)index >= list->max) {
        return error_set(error, DIO_ERROR_NOT_FOUND, "%s takes an index from [0] to [%g]",
                         place->path, list->max - 1);
    }
    uint32_t count = place->short_list ? 0 : field_part_count(list, options + place->offset);
    if (index >= count) {
        place->skips_items |= place->short_list || index > count;
        if (!place->short_list) {
            place->short_list = list;
            place->list_offset = place->offset;
            place->list_count = count;
        }
    }
    place->field = list->members;
    place->offset += field_part_offset(list, (uint32_t)index);
    extend_path(place, "", *rest, digits + 2);
    *rest += digits + 2;
    return true;
}

static bool locate(const void *options, const char *name, Place *place, DioError *error) {
    DioField whole = options_as_group(options);
    *place = (Place){0};
    if (!whole.name || !name) {
        return error_set(
            error, DIO_ERROR_ARGUMENT,
            "a name, a text and a struct from a function such as dio_app_options() are "
            "all needed");
    }
    extend_path(place, "", whole.name, strlen(whole.name));
    place->field = &whole;
    bool found = enter_member(place, &name, error);
    while (found && *name) {
        bool is_item = *name == '[';
        name += *name == '.';
        found =
            is_item ? enter_item(place, options, &name, error) : enter_member(place, &name, error);
    }
    if (!found) place->field = NULL;
    return found;
}

static bool report_missing_item(const Place *place, DioError *error) {
    return error_set(error, DIO_ERROR_NOT_FOUND,
                     "there is no %s, as %s has %u; set its count first", place->path,
                     place->short_list->name, place->list_count);
}

const DioField *dio_options_find(const void *options, const char *name) {
    Place place;
    DioError unwanted;
    return locate(options, name, &place, &unwanted) ? place.field : NULL;
}

void *options_value(void *options, const char *name) {
    Place place;
    DioError unwanted;
    bool found = locate(options, name, &place, &unwanted) && !place.short_list;
    return found ? (char *)options + place.offset : NULL;
}

static bool set(char *options, const char *name, const char *text, DioError *error) {
    Place place;
    if (!locate(options, text ? name : NULL, &place, error)) return false;
    if (place.skips_items) return report_missing_item(&place, error);
    char *list = options + place.list_offset;
    if (place.short_list) field_resize_list(place.short_list, list, place.list_count + 1);
    if (field_parse(place.field, text, options + place.offset, error)) return true;
    if (place.short_list) field_resize_list(place.short_list, list, place.list_count);
    return error_set(error, error->code, "%s %s", place.path, error->message);
}

bool dio_options_set(void *options, const char *name, const char *text, DioError *error) {
    DioError failure;
    if (set(options, name, text, &failure)) return true;
    error_report(NULL, &failure, error);
    return false;
}

static bool get(const char *options, const char *name, char *text, size_t capacity,
                DioError *error) {
    Place place;
    if (!locate(options, text ? name : NULL, &place, error)) return false;
    if (place.short_list) return report_missing_item(&place, error);
    size_t length = field_format(place.field, options + place.offset, text, capacity);
    return length < capacity ||
           error_set(error, DIO_ERROR_ARGUMENT, "the text of %s needs %zu bytes, and has %zu",
                     place.field->name, length + 1, capacity);
}

bool dio_options_get(const void *options, const char *name, char *text, size_t capacity,
                     DioError *error) {
    DioError failure;
    if (get(options, name, text, capacity, &failure)) return true;
    error_report(NULL, &failure, error);
    return false;
}
