#include "core/options_json.h"

#include "core/color.h"
#include "core/field.h"
#include "core/field_spans.h"
#include "core/options.h"
#include "core/spelling.h"

void json_note_unknown_key(Notes *notes, Json member, const DioField *fields, uint32_t field_count,
                           const char *const *keys) {
    if (!notes_admit(notes, "unknown-key")) return;
    char place[288];
    json_place(member, place, sizeof place);
    NearestName nearest = {.wanted = json_key(member).chars};
    for (uint32_t i = 0; i < field_count; i++) nearest_name_offer(&nearest, fields[i].name);
    for (; keys && *keys; keys++) nearest_name_offer(&nearest, *keys);
    notes_add(notes, "unknown-key",
              "%s: this key is not known, and does nothing; the nearest is \"%s\"", place,
              nearest.name ? nearest.name : "");
}

static bool is_among(const char *const *keys, const char *key) {
    while (keys && *keys && strcmp(*keys, key) != 0) keys++;
    return keys && *keys;
}

static bool read_group(const OptionsReader *reader, Json object, const DioField *group,
                       char *value) {
    OptionsReader inner = {reader->texts, reader->notes, NULL};
    uint32_t count = (uint32_t)group->member_count;
    JSON_EACH_MEMBER(member, object) {
        if (is_among(reader->other_keys, json_key(member).chars)) continue;
        const DioField *field = field_find(group->members, count, json_key(member).chars);
        if (field && !field_from_json(&inner, member, field, value + field->offset)) return false;
        if (field || !reader->notes) continue;
        json_note_unknown_key(reader->notes, member, group->members, count, reader->other_keys);
    }
    return !object.document->failed;
}

static bool read_list(const OptionsReader *reader, Json array, const DioField *list, char *value) {
    uint32_t count = json_count(array), index = 0;
    if (array.document->failed) return false;
    if (count > list->max) {
        return json_invalid(array, "it has %u items, and may have %g", count, list->max);
    }
    field_resize_list(list, value, 0);
    field_resize_list(list, value, count);
    JSON_EACH_ITEM(item, array) {
        if (!field_from_json(reader, item, list->members, value + field_part_offset(list, index++)))
            return false;
    }
    return true;
}

static DioColor read_color(Json json) {
    DioColor color = {0, 0, 0, 1};
    if (json_kind(json) == JSON_KIND_ARRAY) {
        float channels[4] = {0, 0, 0, 1};
        json_as_floats(json, channels, json_count(json) == 3 ? 3 : 4);
        color = (DioColor){channels[0], channels[1], channels[2], channels[3]};
    } else if (!color_parse(json_as_text(json).chars, &color)) {
        json_report_invalid(json, "%s", "it must be a colour, such as \"#RRGGBB\"");
    }
    return color;
}

static void read_keys(Json array, bool is_curve, SpanValue *span) {
    if (json_count(array) > DIO_MAX_CURVE_KEYS) {
        json_report_invalid(array, "it has %u keys, and may have %d", json_count(array),
                            DIO_MAX_CURVE_KEYS);
        return;
    }
    JSON_EACH_ITEM(key, array) {
        if (json_kind(key) != JSON_KIND_ARRAY || json_count(key) != 2) {
            json_report_invalid(key, "it must be [time, %s]", is_curve ? "value" : "colour");
            return;
        }
        Json first = json_first_item(key), second = json_next_item(first);
        float time = json_as_float(first, -1);
        if (is_curve) {
            span->curve.keys[span->curve.count++] = (DioCurveKey){time, json_as_float(second, 0)};
        } else {
            span->gradient.keys[span->gradient.count++] =
                (DioGradientKey){time, read_color(second)};
        }
    }
}

// What is spelled as an array or an object. False if this type of field never is.
static bool read_compound(Json json, const DioField *field, SpanValue *value) {
    float numbers[3] = {0};
    switch (field->type) {
    case DIO_FIELD_VEC3:
    case DIO_FIELD_RANGE:
        json_as_floats(json, numbers, field->size / (uint32_t)sizeof(float));
        memcpy(value, numbers, field->size);
        return true;
    case DIO_FIELD_COLOR: {
        DioColor color = read_color(json);
        memcpy(value, &color, sizeof color);
        return true;
    }
    case DIO_FIELD_CURVE:
        if (json_kind(json) == JSON_KIND_OBJECT) {
            value->curve.smooth = json_as_bool(json_member(json, "smooth"), false);
            json = json_required(json, "keys");
        }
        read_keys(json, true, value);
        return true;
    case DIO_FIELD_GRADIENT: read_keys(json, false, value); return true;
    default: return false;
    }
}

static bool read_text(const OptionsReader *reader, Json json, const char **value) {
    JsonText text = json_as_text(json);
    if (strlen(text.chars) != text.length) return json_invalid(json, "%s", "it cannot hold a NUL");
    if (json.document->failed) return false;
    *value = text.length ? arena_copy_text(reader->texts, text.chars, text.length) : NULL;
    return *value || !text.length || json_fail(json, DIO_ERROR_MEMORY, "%s", "out of memory");
}

// A number or a flag goes by its text, so that it meets the same rules as anywhere else.
static bool read_simple(Json json, const DioField *field, void *value, DioError *error) {
    switch (json_kind(json)) {
    case JSON_KIND_TEXT: return field_parse(field, json_as_text(json).chars, value, error);
    case JSON_KIND_BOOLEAN:
        return field_parse(field, json_as_bool(json, false) ? "true" : "false", value, error);
    default: return field_parse(field, text_of_double(json_as_double(json, 0)).chars, value, error);
    }
}

bool field_from_json(const OptionsReader *reader, Json json, const DioField *field, void *value) {
    if (!json_exists(json)) return true;
    if (field->type == DIO_FIELD_GROUP) return read_group(reader, json, field, value);
    if (field->type == DIO_FIELD_LIST) return read_list(reader, json, field, value);
    if (field->type == DIO_FIELD_STRING) return read_text(reader, json, value);
    DioError error;
    if (json_kind(json) != JSON_KIND_ARRAY && json_kind(json) != JSON_KIND_OBJECT) {
        return read_simple(json, field, value, &error) ||
               json_fail(json, DIO_ERROR_INVALID, "it %s", error.message);
    }
    SpanValue read;
    memset(&read, 0, sizeof read);
    if (!read_compound(json, field, &read))
        return json_invalid(json, "%s", "it must be a single value");
    if (json.document->failed) return false;
    if (!field_check(field, &read, &error))
        return json_fail(json, DIO_ERROR_INVALID, "it %s", error.message);
    memcpy(value, &read, field->size);
    return true;
}

bool options_from_json(const OptionsReader *reader, Json object, void *options) {
    DioField group = options_as_group(options);
    return read_group(reader, object, &group, options);
}
