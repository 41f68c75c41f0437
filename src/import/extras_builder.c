#include "import/extras_builder.h"

static bool add(ExtrasBuilder *builder, const char *key, const char *value) {
    builder->out_of_memory |= !value || builder->count == EXTRAS_MOST_MEMBERS;
    if (builder->out_of_memory) return false;
    builder->keys[builder->count] = key;
    builder->values[builder->count++] = value;
    return true;
}

void extras_add_number(ExtrasBuilder *builder, const char *key, float number) {
    if (!add(builder, key, arena_format(builder->arena, "%.7g", number))) return;
    builder->properties[builder->property_count++] = (Property){key, NULL, number};
}

void extras_add_json(ExtrasBuilder *builder, const char *key, Json value) {
    if (!json_exists(value) || !add(builder, key, json_to_text(value, builder->arena))) return;
    Property property = {.key = key};
    switch (json_kind(value)) {
    case JSON_KIND_NUMBER: property.number = json_as_double(value, 0); break;
    case JSON_KIND_BOOLEAN: property.number = json_as_bool(value, false); break;
    case JSON_KIND_TEXT:
        property.string =
            arena_copy_text(builder->arena, json_as_text(value).chars, json_as_text(value).length);
        builder->out_of_memory |= !property.string;
        break;
    default: return;
    }
    builder->properties[builder->property_count++] = property;
}

bool extras_finish(ExtrasBuilder *builder, const Extras **extras) {
    *extras = NULL;
    if (builder->out_of_memory || builder->count == 0) return !builder->out_of_memory;
    size_t size = sizeof "}", length = 0;
    for (uint32_t i = 0; i < builder->count; i++) {
        size += strlen(",\"\":") + strlen(builder->keys[i]) + strlen(builder->values[i]);
    }
    char *json = arena_alloc(builder->arena, size, 1);
    Extras *made = ARENA_NEW(builder->arena, Extras, 1);
    Property *properties = ARENA_NEW(builder->arena, Property, builder->property_count);
    if (!json || !made || !properties) return false;
    for (uint32_t i = 0; i < builder->count; i++) {
        length += text_format(json + length, size - length, "%c\"%s\":%s", i ? ',' : '{',
                              builder->keys[i], builder->values[i]);
    }
    text_format(json + length, size - length, "}");
    memcpy(properties, builder->properties, builder->property_count * sizeof *properties);
    *made = (Extras){json, properties, builder->property_count};
    *extras = made;
    return true;
}

static bool is_property(Json value) {
    JsonKind kind = json_kind(value);
    return kind == JSON_KIND_BOOLEAN || kind == JSON_KIND_NUMBER || kind == JSON_KIND_TEXT;
}

static bool read_property(Json member, Arena *arena, Property *property) {
    JsonText key = json_key(member);
    property->key = arena_copy_text(arena, key.chars, key.length);
    if (json_kind(member) == JSON_KIND_TEXT) {
        JsonText text = json_as_text(member);
        property->string = arena_copy_text(arena, text.chars, text.length);
        return property->key && property->string;
    }
    bool is_number = json_kind(member) == JSON_KIND_NUMBER;
    property->number = is_number ? json_as_double(member, 0) : json_as_bool(member, false);
    return property->key != NULL;
}

const Extras *extras_read(Json value, Arena *arena) {
    if (!json_exists(value)) return NULL;
    Json object = json_kind(value) == JSON_KIND_OBJECT ? value : (Json){value.document, NULL};
    uint32_t count = 0;
    JSON_EACH_MEMBER(member, object) count += is_property(member);
    Extras *extras = ARENA_NEW(arena, Extras, 1);
    Property *properties = ARENA_NEW(arena, Property, count);
    const char *json = json_to_text(value, arena);
    bool has_memory = extras && properties && json;
    if (has_memory) *extras = (Extras){json, properties, count};
    JSON_EACH_MEMBER(member, object) {
        if (has_memory && is_property(member))
            has_memory = read_property(member, arena, properties++);
    }
    if (has_memory) return extras;
    json_report(json_root(value.document), DIO_ERROR_MEMORY, "%s", "out of memory");
    return NULL;
}
