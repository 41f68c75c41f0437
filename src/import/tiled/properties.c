// Reads lists of properties as the files give them.
#include "core/file_search.h"
#include "import/tiled/reader.h"

#include <math.h>
#include <stdlib.h>

static const char *const type_names[] = {"string", "int",  "float",  "bool",
                                         "color",  "file", "object", "class"};

typedef struct List {
    DioProperty *items;
    uint32_t count;
} List;

static const DioProperties *read_items(Element parent, const char *tag, const char *key,
                                       uint32_t depth);
static const DioProperties *read_members(Element values, const DioProperties *hints,
                                         uint32_t depth);

static int compare_names(const void *a, const void *b) {
    const DioProperty *first = *(const DioProperty *const *)a,
                      *second = *(const DioProperty *const *)b;
    int order = strcmp(first->name, second->name);
    return order ? order : (first > second) - (first < second);
}

// Tiled writes them in order. Of two with one name the later counts, as it does there.
static bool sort_by_name(Element at, List *list) {
    bool is_sorted = true;
    for (uint32_t i = 1; i < list->count; i++) {
        is_sorted &= strcmp(list->items[i - 1].name, list->items[i].name) < 0;
    }
    if (is_sorted) return true;
    const DioProperty **order = TILED_SCRATCH(at, const DioProperty *, list->count);
    List sorted = {TILED_KEEP(at, DioProperty, list->count), 0};
    if (!order || !sorted.items) return false;
    for (uint32_t i = 0; i < list->count; i++) order[i] = &list->items[i];
    qsort(order, list->count, sizeof *order, compare_names);
    for (uint32_t i = 0; i < list->count; i++) {
        if (i + 1 < list->count && strcmp(order[i]->name, order[i + 1]->name) == 0) {
            element_note(at, "value-repaired",
                         "of two properties named \"%.80s\", the later is kept", order[i]->name);
        } else {
            sorted.items[sorted.count++] = *order[i];
        }
    }
    *list = sorted;
    return true;
}

static const DioProperties *finish(Element at, List list) {
    if (list.count == 0 || !sort_by_name(at, &list)) return &no_properties;
    DioProperties *properties = TILED_KEEP(at, DioProperties, 1);
    if (!properties) return &no_properties;
    *properties = (DioProperties){list.items, list.count, no_properties.extras};
    return properties;
}

static DioProperty named(Element at, const char *name) {
    return (DioProperty){tiled_keep_text(at, name), .type_name = "", .text = "",
                         .members = &no_properties};
}

// It is made absolute, so that it means the same to a load that has a base folder of its own.
static const char *path_of(Element value, const char *text) {
    const FoundFile *file = *text ? documents_find(value, text) : NULL;
    if (!file) return "";
    if (file->code == DIO_ERROR_UNSUPPORTED) return tiled_keep_text(value, text); // an address
    const char *referrer = value.document->path, *slash = strrchr(referrer, '/');
    bool is_packed = files_pack_length(tiled_of(value)->request->files, referrer) > 0;
    int folder = slash && (*text != '/' || is_packed) ? (int)(slash + 1 - referrer) : 0;
    char joined[PATH_CAPACITY];
    text_format(joined, sizeof joined, "%.*s%s", folder, referrer, text);
    if (!file->path) {
        element_note(value, "file-missing", "a property names \"%.200s\", which is not there",
                     text);
    }
    const char *path =
        file_path_from_root(file->path ? file->path : joined, &tiled_of(value)->scratch);
    return tiled_check_memory(tiled_of(value), path != NULL) ? tiled_keep_text(value, path) : "";
}

static void read_color(Element value, DioProperty *property) {
    if (!*element_as_text(value)) return;
    DioColor c = property->color = element_as_color(value, (DioColor){0});
    char text[16];
    text_format(text, sizeof text, "#%02lx%02lx%02lx%02lx", lroundf(c.r * 255), lroundf(c.g * 255),
                lroundf(c.b * 255), lroundf(c.a * 255));
    property->text = tiled_keep_text(value, text);
}

// In XML, `value` is the <property> for a class.
static void read_class(Element value, DioProperty *property, uint32_t depth) {
    if (depth + 1 >= PROPERTIES_DEEPEST) {
        properties_refuse_depth(value);
        return;
    }
    const DioProperties *members = classes_find(value, property->type_name, USE_PROPERTY);
    if (!members && *property->type_name) {
        // Without its place, so that a class gets one note however many things use it.
        notes_add(&tiled_of(value)->notes, "class-unknown",
                  "no .tiled-project in the map's folder or above it defines the class \"%.80s\", "
                  "so members that were left at their defaults are absent",
                  property->type_name);
    }
    property->members = element_is_xml(value) ? read_items(element_member(value, "properties"),
                                                           "property", NULL, depth + 1)
                                              : read_members(value, members, depth + 1);
}

static void read_value(Element value, DioProperty *property, uint32_t depth) {
    const int64_t exact = (int64_t)1 << 53;
    switch (property->type) {
    case DIO_PROPERTY_STRING:
        property->text = tiled_keep_text(value, element_as_text(value));
        break;
    case DIO_PROPERTY_INT:
        property->number = (double)element_as_whole(value, -exact, exact, 0);
        break;
    case DIO_PROPERTY_FLOAT: property->number = element_as_number(value, 0); break;
    case DIO_PROPERTY_BOOL: property->number = element_as_bool(value, false); break;
    case DIO_PROPERTY_COLOR: read_color(value, property); break;
    case DIO_PROPERTY_FILE: property->text = path_of(value, element_as_text(value)); break;
    case DIO_PROPERTY_OBJECT:
        property->number = (double)element_as_whole(value, 0, INT32_MAX, 0);
        break;
    case DIO_PROPERTY_CLASS: read_class(value, property, depth); break;
    }
}

// From the name of a type, or else from the value. False, with a note, for one that is not read.
static bool choose_type(Element at, const char *name, Element value, DioProperty *property) {
    Json json = element_json(value);
    if (!*name) {
        static const char *const of_kind[] = {"string", "bool", "float", "string", "list", "class"};
        bool is_int = json_tag(json) == 'l' && fabs(json_as_double(json, 0)) <= INT32_MAX;
        name = is_int ? "int" : of_kind[json_kind(json)];
    }
    for (uint32_t i = 0; i < COUNT_OF(type_names); i++) {
        property->type = (DioPropertyType)i;
        if (strcmp(name, type_names[i]) == 0) return true;
    }
    element_note(at, "property-type",
                 "the property \"%.80s\" is left out, as it is of type \"%.40s\"", property->name,
                 name);
    return false;
}

// XML has a value of several lines as the element's text, and object types call theirs "default".
static Element value_of(Element item, DioPropertyType type) {
    Element value = element_member(item, "value");
    if (!element_is_xml(item)) return value;
    if (!value.node) value = element_member(item, "default");
    const char *content = element_as_text(item);
    bool has_content = content[strspn(content, " \t\r\n")] != '\0';
    return type == DIO_PROPERTY_CLASS || (has_content && !*element_as_text(value)) ? item : value;
}

static const DioProperties *read_items(Element parent, const char *tag, const char *key,
                                       uint32_t depth) {
    uint32_t count = element_count_items(parent, tag, key);
    List list = {count ? TILED_KEEP(parent, DioProperty, count) : NULL, 0};
    if (!list.items) return &no_properties;
    EACH_ITEM(item, parent, tag, key) {
        DioProperty property = named(item, element_text(item, "name"));
        if (!choose_type(item, element_text(item, "type"), element_member(item, "value"),
                         &property)) {
            continue;
        }
        const char *type_name = element_text(item, "propertytype");
        if (!*type_name) type_name = element_text(item, "propertyType"); // as a project spells it
        property.type_name = tiled_keep_text(item, type_name);
        read_value(value_of(item, property.type), &property, depth);
        list.items[list.count++] = property;
    }
    return finish(parent, list);
}

// If not, the class has changed since the map was saved, and the value keeps the type that it
// shows.
static bool suits(DioPropertyType type, Json value) {
    switch (type) {
    case DIO_PROPERTY_INT:
    case DIO_PROPERTY_OBJECT: return json_tag(value) == 'l';
    case DIO_PROPERTY_FLOAT: return json_kind(value) == JSON_KIND_NUMBER;
    case DIO_PROPERTY_BOOL: return json_kind(value) == JSON_KIND_BOOLEAN;
    case DIO_PROPERTY_CLASS: return json_kind(value) == JSON_KIND_OBJECT;
    default: return json_kind(value) == JSON_KIND_TEXT;
    }
}

// JSON's members of a class have no types, but `hints`, which may be NULL, has them by name.
static const DioProperties *read_members(Element values, const DioProperties *hints,
                                         uint32_t depth) {
    Json json = element_members(values);
    uint32_t count = 0;
    JSON_EACH_MEMBER(member, json) count++;
    List list = {count ? TILED_KEEP(values, DioProperty, count) : NULL, 0};
    if (!list.items) return &no_properties;
    JSON_EACH_MEMBER(member, json) {
        Element value = {values.document, member.word};
        if (!json_exists(member) || tiled_of(value)->failed) continue;
        DioProperty property = named(value, element_name(value));
        const DioProperty *hint = properties_find_own(hints, property.name);
        if (hint && depth > 0 && !suits(hint->type, member)) hint = NULL;
        // The types of the old form are themselves read as properties, whose text is the type.
        const char *type = !hint ? "" : depth == 0 ? hint->text : type_names[hint->type];
        if (hint) property.type_name = hint->type_name;
        if (!choose_type(value, type, value, &property)) continue;
        read_value(value, &property, depth);
        list.items[list.count++] = property;
    }
    return finish(values, list);
}

const DioProperties *properties_read_list(Element parent, const char *tag, const char *key) {
    return read_items(parent, tag, key, 0);
}

const DioProperties *properties_read_old(Element values, Element types) {
    return read_members(values, read_members(types, NULL, 0), 0);
}

const DioProperties *properties_read(Element owner) {
    Element list = element_member(owner, "properties");
    if (json_kind(element_json(list)) == JSON_KIND_OBJECT) {
        return properties_read_old(list, element_member(owner, "propertytypes"));
    }
    return read_items(list, "property", NULL, 0);
}
