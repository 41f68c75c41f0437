#include "import/effect/effect.h"

#include "core/field.h"
#include "core/options_json.h"

static void write_unknown(JsonWriter *writer, UnknownKeys keys, const DioField *list,
                          uint32_t item) {
    for (uint32_t i = 0; i < keys.count; i++) {
        const UnknownKey *key = &keys.items[i];
        if (key->list == list && key->item == item) json_write_raw(writer, key->key, key->json);
    }
}

static void write_if_changed(JsonWriter *writer, const DioField *field, const char *values,
                             const char *defaults) {
    if (!field_values_are_equal(field, values + field->offset, defaults + field->offset))
        field_to_json(writer, field->name, field, values + field->offset);
}

// `scratch` is room for another such list.
static void write_groups(JsonWriter *writer, const DioField *list, const char *value, char *scratch,
                         UnknownKeys unknown) {
    if (field_part_count(list, value) == 0) return;
    const DioField *group = list->members;
    field_resize_list(list, scratch, 1);
    json_begin_array(writer, list->name, JSON_LINES);
    for (uint32_t item = 0; item < field_part_count(list, value); item++) {
        json_begin_object(writer, NULL, JSON_ONE_LINE);
        for (int32_t i = 0; i < group->member_count; i++) {
            write_if_changed(writer, &group->members[i], value + field_part_offset(list, item),
                             scratch + field_part_offset(list, 0));
        }
        write_unknown(writer, unknown, list, item);
        json_end(writer);
    }
    json_end(writer);
}

static void write_emitter(JsonWriter *writer, const Effect *effect, const EffectEmitter *emitter) {
    DioEmitterOptions defaults = emitter_defaults(&effect->settings);
    const char *values = (const char *)&emitter->options;
    json_begin_object(writer, NULL, JSON_LINES);
    for (uint32_t i = 0; i < emitter_options_table.field_count; i++) {
        const DioField *field = &emitter_options_table.fields[i];
        if (field->type == DIO_FIELD_LIST && field->members->type == DIO_FIELD_GROUP) {
            write_groups(writer, field, values + field->offset, (char *)&defaults + field->offset,
                         emitter->unknown);
        } else {
            write_if_changed(writer, field, values, (const char *)&defaults);
        }
    }
    write_unknown(writer, emitter->unknown, NULL, 0);
    json_end(writer);
}

bool effect_write(const Effect *effect, Arena *arena, Bytes *text, DioError *error) {
    JsonWriter writer = {0};
    json_begin_object(&writer, NULL, JSON_LINES);
    json_write_whole(&writer, "version", EFFECT_VERSION);
    if (!id_is_null(effect->id)) json_write_id(&writer, "id", effect->id);
    options_to_json(&writer, &effect->settings, OPTIONS_CHANGED);
    json_begin_array(&writer, "emitters", JSON_LINES);
    for (uint32_t i = 0; i < effect->emitter_count; i++)
        write_emitter(&writer, effect, &effect->emitters[i]);
    json_end(&writer);
    if (effect->reference_count > 0) {
        json_begin_array(&writer, "references", JSON_LINES);
        for (uint32_t i = 0; i < effect->reference_count; i++)
            reference_write(&writer, NULL, effect->references[i]);
        json_end(&writer);
    }
    write_unknown(&writer, effect->unknown, NULL, 0);
    json_end(&writer);
    return json_finish(&writer, arena, text, error);
}
