// From a document to the JSON of its file, with the keys always in one order.
#include "game/scenes/document.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/options_json.h"
#include "game/scenes/sections.h"

#include <stdlib.h>

typedef struct Writer {
    JsonWriter json;
    const char *path;     // from which references are made afresh; or NULL
    Catalogue references; // so made, by file
    bool skips_transforms;
} Writer;

static AssetReference reference_for(Writer *writer, const SceneFile *file) {
    if (!writer->path) return file->reference;
    Arena *arena = writer->references.indices.arena;
    void **entry =
        catalogue_entry(&writer->references, &(uintptr_t){(uintptr_t)file}, sizeof(uintptr_t));
    AssetReference *made = entry ? *entry : NULL;
    if (entry && !made && (made = *entry = ARENA_NEW(arena, AssetReference, 1))) {
        *made = reference_to(writer->path, file->path, arena);
        if (file->fault || id_is_null(made->id)) made->id = file->reference.id;
    }
    writer->json.failed |= !made || !made->path;
    return made ? *made : file->reference;
}

static void write_setting(Writer *writer, const Setting *setting) {
    if (setting->file) {
        reference_write(&writer->json, setting->key, reference_for(writer, setting->file));
    } else if (!setting->field) {
        json_write_raw(&writer->json, setting->key, setting->value);
    } else if (IS_ITEM_OPTION(setting, clip)) {
        reference_write(&writer->json, setting->key,
                        (AssetReference){setting->id, *(const char *const *)setting->value});
    } else if (!writer->skips_transforms || !setting_is_transform(setting)) {
        field_to_json(&writer->json, setting->key, setting->field, setting->value);
    }
}

static void write_settings(Writer *writer, const Settings *settings) {
    for (Section section = SECTION_NODE; section < SECTION_COUNT; section++) {
        bool is_open = false;
        EACH_SETTING(setting, settings) {
            if (setting->section != section) continue;
            if (section != SECTION_NODE && !is_open) {
                json_begin_object(&writer->json, section_names[section], JSON_LINES);
                is_open = true;
            }
            write_setting(writer, setting);
        }
        if (is_open) json_end(&writer->json);
    }
}

static void write_content(Writer *writer, const Item *item) {
    JsonWriter *json = &writer->json;
    json_write_text(json, "kind", item_kind_names[item->kind]);
    if (item->file) reference_write(json, "file", reference_for(writer, item->file));
    write_settings(writer, &item->settings);
    if (!item->overrides) return;
    writer->skips_transforms = false;
    json_begin_array(json, "overrides", JSON_LINES);
    for (const Override *override = item->overrides; override; override = override->next) {
        json_begin_object(json, NULL, JSON_LINES);
        reference_write(json, "target", override->target);
        write_settings(writer, &override->settings);
        json_end(json);
    }
    json_end(json);
}

static void write_children(Writer *writer, const char *key, const Item *parent) {
    JsonWriter *json = &writer->json;
    json_begin_array(json, key, JSON_LINES);
    for (const Item *item = parent->first_child; item; item = item->next) {
        json_begin_object(json, NULL, JSON_LINES);
        json_write_id(json, "id", item->id);
        json_write_text(json, "name", item->name);
        write_content(writer, item);
        if (item->first_child) write_children(writer, "children", item);
        json_end(json);
    }
    json_end(json);
}

bool document_write(const SceneDocument *document, const char *path, Arena *arena, Bytes *text,
                    DioError *error) {
    Writer writer = {.path = path, .references.indices.arena = arena};
    json_begin_object(&writer.json, NULL, JSON_LINES);
    json_write_whole(&writer.json, "version", SCENE_VERSION);
    if (!id_is_null(document->id)) json_write_id(&writer.json, "id", document->id);
    write_settings(&writer, &document->root.settings);
    write_children(&writer, "items", &document->root);
    json_end(&writer.json);
    return json_finish(&writer.json, arena, text, error);
}

bool item_hash_content(const Item *item, uint64_t *hash) {
    Writer writer = {.skips_transforms = true};
    json_begin_object(&writer.json, NULL, JSON_ONE_LINE);
    write_content(&writer, item);
    *hash = hash_bytes(0, writer.json.text.items, writer.json.text.count);
    free(writer.json.text.items);
    return !writer.json.failed;
}
