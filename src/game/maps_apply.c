// Fills options structs from Tiled's properties.
#include "game/maps.h"

#include "core/field.h"
#include "core/options.h"

#include <stdlib.h>
#include <string.h>

static bool is_duration(const DioField *field) {
    return field->type == DIO_FIELD_FLOAT && strcmp(field->name, "duration") == 0;
}

// Tiled may store an enum as its index, and stores flags in a signed int.
static bool read_number(const DioField *field, double number, void *value, DioError *error) {
    char digits[32];
    if (is_duration(field)) number /= 1000;
    if (field->type == DIO_FIELD_MASK && number < 0 && number >= INT32_MIN) number += 0x1p32;
    text_format(digits, sizeof digits, "%.15g", number);
    if (field->type == DIO_FIELD_STRING) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "cannot be the number %s; make it a string in Tiled", digits);
    }
    for (int32_t i = 0; field->type == DIO_FIELD_ENUM && field->choices[i]; i++) {
        if (number == i) return field_parse(field, field->choices[i], value, error);
    }
    return field_parse(field, digits, value, error);
}

bool maps_read_property(const TileMap *map, const DioProperty *property, const DioField *field,
                        void *value, DioError *error) {
    double number = property->number;
    if (property->type == DIO_PROPERTY_CLASS) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "cannot be a class; give it a plain value in Tiled");
    }
    if (property->type == DIO_PROPERTY_OBJECT && number == 0) return true;
    if (property->type == DIO_PROPERTY_OBJECT && field->type == DIO_FIELD_STRING) {
        uint32_t index =
            number > 0 && number <= UINT32_MAX ? map_find_object(map, (uint32_t)number) : NO_INDEX;
        if (index != NO_INDEX) return field_parse(field, map->objects[index].name, value, error);
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "refers to object %.0f, which is not in the map; choose another", number);
    }
    if (property_is_number(property)) return read_number(field, number, value, error);
    if (!property->text[0] &&
        (property->type != DIO_PROPERTY_STRING || field->type != DIO_FIELD_STRING)) {
        return true;
    }
    return is_duration(field) && text_to_double(property->text, &number)
               ? read_number(field, number, value, error)
               : field_parse(field, property->text, value, error);
}

static bool blame(const MapNode *node, const char *group, const char *property, DioError *error) {
    char place[256] = "the map";
    if (node->layer) text_format(place, sizeof place, "layer \"%s\"", node->layer->name);
    if (node->object) {
        const MapObject *object = node->object;
        text_format(place, sizeof place, "object %u (\"%s\") in layer \"%s\"", object->id,
                    object->name, node->map->data->layers[object->layer].name);
    }
    return error_set(error, DIO_ERROR_INVALID, "%s: %s: property \"%s%s%s\" %s",
                     node->map->revision->content.path, place, group ? group : "", group ? "." : "",
                     property, error->message);
}

static bool apply_one(const TileMap *map, const DioProperty *property, void *options,
                      DioError *error) {
    const DioField *field = dio_options_find(options, property->name);
    if (!field) return true;
    void *value = options_value(options, property->name);
    return value ? maps_read_property(map, property, field, value, error)
                 : error_set(error, DIO_ERROR_ARGUMENT, "%s",
                             "is past the end of its list; give the list's count in a property of "
                             "its name");
}

bool maps_apply(const MapNode *node, const char *group, void *options, DioError *error) {
    const DioProperties *properties = map_node_properties(node);
    if (group) {
        const DioProperty *found = properties_find(properties, group);
        if (!found) return true;
        if (found->type != DIO_PROPERTY_CLASS) {
            error_format(error, DIO_ERROR_INVALID, "%s",
                         "has no members; make it a class in Tiled");
            return blame(node, NULL, group, error);
        }
        properties = found->members;
    }
    size_t size = ((const DioOptionsHeader *)options)->size;
    void *trial = malloc(size); // so that a failure changes nothing
    if (!trial) return error_no_memory(error);
    memcpy(trial, options, size);
    bool is_applied = true;
    for (uint32_t i = 0; is_applied && i < properties->count; i++) {
        const DioProperty *property = &properties->items[i];
        is_applied = apply_one(node->map->data, property, trial, error) ||
                     blame(node, group, property->name, error);
    }
    if (is_applied) memcpy(options, trial, size);
    free(trial);
    return is_applied;
}

bool dio_map_apply(DioApp *app, DioNode node, const char *group, void *options, DioError *error) {
    DioError failure;
    uint32_t slot = app_require_slot(app, node, __func__, &failure);
    if (slot == NO_INDEX) return app_report(app, &failure, error);
    const MapNode *found = map_node_at(&app->scene, slot);
    if (!found) {
        app_wrong_kind(app, slot, "a map, or one of its layers or objects", __func__, &failure);
    } else if (!dio_options_name(options)) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: the options must come from a function such as dio_tween_options()",
                     __func__);
    } else if (maps_apply(found, group, options, &failure)) {
        return true;
    }
    return app_report(app, &failure, error);
}
