// From the JSON of a .dioscene to its document.
#include "game/scenes/document.h"

#include "core/error.h"
#include "core/field.h"
#include "core/json_nesting.h"
#include "core/options.h"
#include "core/options_json.h"
#include "game/scenes/sections.h"

// The keys that are not options. Those of sections are only for the note on a misspelt one.
#define SECTION_KEYS                                                                               \
    "model", "light", "camera", "effect", "emitter", "shader", "uniforms", "properties"
static const char *const root_keys[] = {"version", "id", "items", "properties", NULL};
static const char *const item_keys[] = {"id",        "name",     "kind",       "file",
                                        "overrides", "children", SECTION_KEYS, NULL};
static const char *const override_keys[] = {"target", SECTION_KEYS, NULL};

typedef struct Reader {
    SceneDocument *document;
    FileSearch search;
    SectionOptions *defaults; // for each section that has a table, once it is needed
    Setting **end;            // of the others of the settings in hand
} Reader;

static bool lacks_memory(Json value) {
    return json_fail(value, DIO_ERROR_MEMORY, "%s", "out of memory");
}

static const char *keep(Reader *reader, Json place, JsonText text) {
    const char *copy = arena_copy_text(reader->document->arena, text.chars, text.length);
    if (!copy) lacks_memory(place);
    return copy ? copy : "";
}

static SceneFile *read_file(Reader *reader, Json value, AssetReference reference,
                            DioAssetType type) {
    if (value.document->failed) return NULL;
    bool is_new = false;
    SceneFile *file = document_file(reader->document, reference, type, &is_new);
    if (!file || (is_new && !document_find_file(reader->document, file, &reader->search)))
        lacks_memory(value);
    return file;
}

static Setting *new_setting(Reader *reader, Json member, Section section) {
    Setting *setting = ARENA_NEW(reader->document->arena, Setting, 1);
    if (!setting) lacks_memory(member);
    if (setting) setting->section = section;
    return setting;
}

static void read_other(Reader *reader, Json member, Section section) {
    Arena *arena = reader->document->arena;
    Setting *setting = new_setting(reader, member, section);
    if (!setting) return;
    setting->key = keep(reader, member, json_key(member));
    if (section == SECTION_UNIFORMS && uniform_names_an_image(member)) {
        setting->file = read_file(reader, member, reference_read(member, arena), DIO_ASSET_IMAGE);
    } else {
        setting->value = json_to_text(member, arena);
        if (!setting->value) lacks_memory(member);
    }
    *reader->end = setting;
    reader->end = &setting->next;
}

static void read_option(Reader *reader, Json member, Settings *settings, Section section,
                        const DioField *field) {
    Arena *arena = reader->document->arena;
    if (!json_exists(member)) return;
    Setting *option = new_setting(reader, member, section);
    void *value = arena_alloc(arena, 1, field->size);
    if (!option || !value) {
        lacks_memory(member);
        return;
    }
    *option = (Setting){.section = section, .key = field->name, .field = field, .value = value};
    memcpy(value, (const char *)&reader->defaults[section] + field->offset, field->size);
    if (IS_ITEM_OPTION(option, material) || IS_ITEM_OPTION(option, clip)) {
        AssetReference reference = reference_read(member, arena);
        if (!reference.path || !reference.path[0]) return;
        if (IS_ITEM_OPTION(option, material))
            option->file =
                read_file(reader, member, reference, material_asset_type(reference.path));
        option->id = reference.id;
        *(const char **)value = reference.path;
    } else {
        field_from_json(&(OptionsReader){.texts = arena, .notes = &reader->search.notes}, member,
                        field, value);
    }
    settings_put_option(settings, option);
}

static void read_member(Reader *reader, Json member, Settings *settings, Section section,
                        const char *const *keys) {
    DioField table = {0};
    if (section_has_table(section) && keys != root_keys) {
        void *defaults = &reader->defaults[section];
        if (!dio_options_name(defaults)) section_defaults(section, defaults);
        table = options_as_group(defaults);
    }
    uint32_t count = (uint32_t)table.member_count;
    const DioField *field = field_find(table.members, count, json_key(member).chars);
    if (field) {
        read_option(reader, member, settings, section, field);
        return;
    }
    if (section_has_table(section))
        json_note_unknown_key(&reader->search.notes, member, table.members, count, keys);
    read_other(reader, member, section);
}

static uint32_t index_among(const char *const *names, const char *name) {
    for (uint32_t i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0) return i;
    }
    return NO_INDEX;
}

static void read_settings(Reader *reader, Json object, Settings *settings,
                          const char *const *keys) {
    reader->end = &settings->others;
    JSON_EACH_MEMBER(member, object) {
        if (object.document->failed) return;
        const char *key = json_key(member).chars;
        uint32_t section = index_among(section_names, key);
        if (index_among(keys, key) == NO_INDEX) {
            read_member(reader, member, settings, SECTION_NODE, keys);
        } else if (section != NO_INDEX && json_kind(member) == JSON_KIND_TEXT) {
            json_report_invalid(member, "%s",
                                "it must be an object; a file is named by the key \"file\"");
        } else if (section != NO_INDEX) {
            JSON_EACH_MEMBER(inner, member)
            read_member(reader, inner, settings, (Section)section, NULL);
        }
    }
}

static void read_overrides(Reader *reader, Json array, Item *item) {
    Override **end = &item->overrides;
    JSON_EACH_ITEM(object, array) {
        Override *override = *end = ARENA_NEW(reader->document->arena, Override, 1);
        if (!override) lacks_memory(object);
        if (!override || array.document->failed) return;
        override->target = reference_read(json_required(object, "target"), reader->document->arena);
        read_settings(reader, object, &override->settings, override_keys);
        end = &override->next;
    }
}

// One that has none gets the same at each load, so that a reload knows it again.
static DioId read_id(Reader *reader, Json object, const Item *parent, const char *name) {
    Json given = json_member(object, "id");
    DioId id = json_as_id(given);
    if (!id_is_null(id) && !document_item(reader->document, id)) return id;
    if (!id_is_null(id) && notes_admit(&reader->search.notes, "id-repeated")) {
        char place[288];
        json_place(given, place, sizeof place);
        notes_add(&reader->search.notes, "id-repeated",
                  "%s: an earlier item has this id, so \"%s\" gets another", place, name);
    }
    id = id_derive(parent->id, name);
    if (parent->last_child && document_item(reader->document, id))
        id = id_derive(parent->last_child->id, "next");
    while (document_item(reader->document, id)) id = id_derive(id, "");
    return id;
}

static Item *read_item(Reader *reader, Json object, Item *parent) {
    SceneDocument *document = reader->document;
    Json file = json_member(object, "file");
    AssetReference reference = reference_read(file, document->arena);
    DioSceneItemKind kind = item_kind_read(object, reference);
    const char *name = json_as_text(json_member(object, "name")).chars;
    DioId id = read_id(reader, object, parent, name);
    if (object.document->failed) return NULL;
    Item *item = document_new_item(document, id, kind, name);
    if (!item) {
        lacks_memory(object);
        return NULL;
    }
    item_attach(item, parent, parent->last_child);
    if (reference.path) item->file = read_file(reader, file, reference, item_asset_type(kind));
    read_settings(reader, object, &item->settings, item_keys);
    read_overrides(reader, json_member(object, "overrides"), item);
    return item;
}

static void read_items(Reader *reader, Json array, Item *parent, uint32_t depth) {
    JSON_EACH_ITEM(object, array) {
        if (json_kind(object) != JSON_KIND_OBJECT) {
            json_report_invalid(object, "%s", "it must be an object");
        } else if (depth == DEEPEST_ITEM) {
            json_report(object, DIO_ERROR_LIMIT, "items are nested more than %d deep; flatten them",
                        DEEPEST_ITEM);
        }
        Item *item = array.document->failed ? NULL : read_item(reader, object, parent);
        if (!item) return;
        read_items(reader, json_member(object, "children"), item, depth + 1);
    }
}

static bool read_document(Reader *reader, Bytes text, DioError *error) {
    JsonDocument json;
    if (json_parse_within(reader->search.files.limits, &json, text, SCENE_ADVICE, error)) {
        json.source = text;
        Json root = json_root(&json);
        if (json_version(root, SCENE_VERSION) != 0) {
            reader->document->id = json_as_id(json_member(root, "id"));
            read_settings(reader, root, &reader->document->root.settings, root_keys);
            read_items(reader, json_member(root, "items"), &reader->document->root, 0);
        }
    }
    json_release(&json);
    return !json.failed && (notes_finish(&reader->search.notes) || error_no_memory(error));
}

AssetContent scene_read(const ImportRequest *request, DioError *error) {
    Arena scratch = {0};
    Bytes text;
    if (!import_read_source(request, &scratch, &text, error)) {
        arena_release(&scratch);
        return (AssetContent){0};
    }
    AssetContent content = document_create(request->path);
    Reader reader = {content.data,
                     {request->files, {.arena = &scratch}, {.arena = content.arena}},
                     .defaults = ARENA_NEW(&scratch, SectionOptions, SECTION_UNIFORMS)};
    bool done = content.data && reader.defaults ? read_document(&reader, text, error)
                                                : error_no_memory(error);
    arena_release(&scratch);
    content.notes = reader.search.notes.items;
    content.note_count = reader.search.notes.count;
    if (done) return content;
    error_prefix(error, request->path);
    content_destroy(content);
    return (AssetContent){0};
}
