// What a trigger says, in Tiled's properties or in glTF's extras.
#include "game/triggers.h"

#include "core/field.h"
#include "core/json.h"
#include "core/options.h"
#include "game/maps.h"
#include "scene/placed_item.h"

static const char *const shape_names[] = {"box", "sphere", NULL};

static const DioField trigger_fields[] = {
    FIELD(TriggerOptions, to, STRING, "", .help = "The level to load."),
    FIELD(TriggerOptions, color, COLOR, "transparent", .help = "What covers the change."),
    FIELD(TriggerOptions, fade, COLOR, "transparent", .help = "The same as color."),
    FIELD(TriggerOptions, duration, FLOAT, "0", .max = 3600,
          .help = "Of the fade, and the reveal."),
    FIELD(TriggerOptions, collision_layers, MASK, "1", .help = "That it is on."),
    FIELD(TriggerOptions, collision_mask, MASK, "1", .help = "The layers that fire it."),
    FIELD(TriggerOptions, shape, ENUM, "box", .choices = shape_names, .help = "In glTF."),
};
static const DioFieldTable trigger_table =
    FIELD_TABLE(TriggerOptions, trigger_options, trigger_fields);

// Without `to` it is a plain sensor, whose other properties are the game's.
static void check_name(Level *level, const Trigger *trigger, const char *name) {
    bool is_passed = dio_options_find(&trigger->passed, name) != NULL;
    bool is_own = dio_options_find(&trigger->own, name) != NULL;
    if (level->is_map && field_names_match(name, "shape")) is_own = false;
    if (!trigger->own.to && is_passed) {
        level_warn(level, "%s: the level option \"%s\" does nothing without a property \"to\"",
                   trigger->place, name);
    } else if (trigger->own.to && !is_passed && !is_own && !field_names_match(name, "async") &&
               !field_names_match(name, "class")) {
        level_warn(level,
                   "%s: \"%s\" is no option of a trigger or a level; check the spelling, unless "
                   "the game reads it",
                   trigger->place, name);
    }
}

static bool read_object(Level *level, Trigger *trigger, const MapNode *node, DioError *error) {
    if (!maps_apply(node, NULL, &trigger->own, error) ||
        !maps_apply(node, NULL, &trigger->passed, error))
        return false;
    if (trigger->own.to && !trigger->own.to[0]) trigger->own.to = NULL;
    const DioProperties *properties = node->object->properties;
    for (uint32_t i = 0; i < properties->count; i++)
        check_name(level, trigger, properties->items[i].name);
    return true;
}

// Blender writes a vector as an array, and a colour as an array of linear values.
static bool read_array(Json array, const DioField *field, void *value, DioError *error) {
    float parts[4] = {0, 0, 0, 1};
    uint32_t count = json_count(array);
    bool fits = (field->type == DIO_FIELD_VEC3 && count == 3) ||
                (field->type == DIO_FIELD_COLOR && (count == 3 || count == 4));
    if (fits) json_as_floats(array, parts, count);
    if (!fits || array.document->failed)
        return error_set(error, DIO_ERROR_INVALID, "%s",
                         "cannot be this array; give it a plain value");
    if (field->type == DIO_FIELD_VEC3) {
        *(DioVec3 *)value = (DioVec3){parts[0], parts[1], parts[2]};
    } else {
        *(DioColor *)value = color_clamped(
            dio_color_from_linear((DioLinearColor){parts[0], parts[1], parts[2], parts[3]}));
    }
    return field_check(field, value, error);
}

static bool read_value(Level *level, Json json, const DioField *field, void *value,
                       DioError *error) {
    DioProperty property = {.type = DIO_PROPERTY_FLOAT, .text = ""};
    switch (json_kind(json)) {
    case JSON_KIND_ABSENT: return true;
    case JSON_KIND_ARRAY: return read_array(json, field, value, error);
    case JSON_KIND_OBJECT:
        return error_set(error, DIO_ERROR_INVALID, "%s",
                         "cannot be an object; give it a plain value");
    case JSON_KIND_BOOLEAN: property.number = json_as_bool(json, false); break;
    case JSON_KIND_NUMBER: property.number = json_as_double(json, 0); break;
    case JSON_KIND_TEXT:
        property.type = DIO_PROPERTY_STRING;
        property.text = arena_copy_text(&level->trigger_arena, json_as_text(json).chars,
                                        json_as_text(json).length);
        if (!property.text) return error_no_memory(error);
        break;
    }
    if (field->type == DIO_FIELD_STRING && property.type != DIO_PROPERTY_STRING)
        return error_set(error, DIO_ERROR_INVALID, "%s", "cannot be a number; make it a string");
    return maps_read_property(NULL, &property, field, value, error);
}

// As a number or a boolean, `solid` is the node's own mark and not the level option.
static bool is_solid_mark(Json member) {
    return json_text_is(json_key(member), "solid") && json_kind(member) != JSON_KIND_TEXT;
}

static bool read_members(Level *level, Trigger *trigger, Json object, DioError *error) {
    JSON_EACH_MEMBER(member, object) {
        const char *name = json_key(member).chars;
        void *options =
            dio_options_find(&trigger->own, name) ? (void *)&trigger->own : &trigger->passed;
        const DioField *field = dio_options_find(options, name);
        if (!field || is_solid_mark(member) ||
            read_value(level, member, field, (char *)options + field->offset, error))
            continue;
        return error_set(error, error->code == DIO_ERROR_MEMORY ? error->code : DIO_ERROR_INVALID,
                         "%s: property \"%s\" %s", trigger->place, name, error->message);
    }
    if (trigger->own.to && !trigger->own.to[0]) trigger->own.to = NULL;
    JSON_EACH_MEMBER(member, object) {
        if (!is_solid_mark(member)) check_name(level, trigger, json_key(member).chars);
    }
    return true;
}

// From the JSON, since the list of properties leaves out arrays.
static bool read_extras(Level *level, Trigger *trigger, const Extras *extras, DioError *error) {
    const char *json = extras_json(extras);
    if (json[0] != '{') return true;
    size_t size = strlen(json);
    uint8_t *padded = ARENA_NEW(&level->trigger_arena, uint8_t, size + FILE_PADDING);
    if (!padded) return error_no_memory(error);
    memcpy(padded, json, size + 1);
    JsonDocument document;
    bool done = json_parse(&document, (Bytes){padded, size}, "export it again", error) &&
                read_members(level, trigger, json_root(&document), error);
    json_release(&document);
    return done;
}

bool trigger_read(DioApp *app, Level *level, Trigger *trigger, DioError *error) {
    TriggerOptions *own = &trigger->own;
    options_init(&trigger_table, own, sizeof *own);
    trigger->passed = dio_level_options();
    uint32_t slot = app_slot(app, trigger->node);
    if (!(level->is_map ? read_object(level, trigger, map_node_at(&app->scene, slot), error)
                        : read_extras(level, trigger, placed_extras(&app->scene, slot), error)))
        return false;
    if (own->color.a == 0) own->color = own->fade;
    if (own->to && (own->color.a > 0) != (own->duration > 0)) {
        level_warn(level, "%s: a fade needs both a color and a duration, so there will be none",
                   trigger->place);
    } else if (!own->to && own->color.a > 0 && own->duration > 0) {
        level_warn(level, "%s: its fade does nothing without a property \"to\"", trigger->place);
    }
    return true;
}
