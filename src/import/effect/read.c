#include "import/effect/effect.h"

#include "core/error.h"
#include "core/field.h"
#include "core/json_lines.h"
#include "core/json_nesting.h"
#include "core/options_json.h"

#include <stdlib.h>

static const char *const root_keys[] = {"version", "id", "emitters", "references", NULL};

typedef struct Reader {
    Arena *arena;
    Notes notes;
    JsonLines lines;
    ARRAY(UnknownKey) unknown; // of the object that is being read
} Reader;

static bool out_of_memory(Json where) {
    return json_fail(where, DIO_ERROR_MEMORY, "%s", "out of memory");
}

static bool is_root_key(const char *key) {
    const char *const *known = root_keys;
    while (*known && strcmp(*known, key) != 0) known++;
    return *known != NULL;
}

static void keep_unknown(Reader *reader, Json member, const DioField *list, uint32_t item) {
    JsonText key = json_key(member);
    UnknownKey kept = {list, item, arena_copy_text(reader->arena, key.chars, key.length),
                       json_to_text(member, reader->arena)};
    if (!kept.key || !kept.json || !ARRAY_PUSH(reader->unknown, kept)) out_of_memory(member);
}

static void keep_unknown_in_items(Reader *reader, Json array, const DioField *list) {
    const DioField *group = list->members;
    uint32_t index = 0;
    JSON_EACH_ITEM(item, array) {
        JSON_EACH_MEMBER(member, item) {
            if (!field_find(group->members, (uint32_t)group->member_count, json_key(member).chars))
                keep_unknown(reader, member, list, index);
        }
        index++;
    }
}

static bool read_options(Reader *reader, Json object, void *options, UnknownKeys *unknown) {
    const DioFieldTable *table = ((const DioOptionsHeader *)options)->table;
    bool is_root = table == &effect_settings_table;
    OptionsReader fields = {reader->arena, &reader->notes, is_root ? root_keys : NULL};
    if (!options_from_json(&fields, object, options)) return false;
    reader->unknown.count = 0;
    JSON_EACH_MEMBER(member, object) {
        const char *key = json_key(member).chars;
        const DioField *field = field_find(table->fields, table->field_count, key);
        if (!field && !(is_root && is_root_key(key))) keep_unknown(reader, member, NULL, 0);
        if (field && field->type == DIO_FIELD_LIST && field->members->type == DIO_FIELD_GROUP)
            keep_unknown_in_items(reader, member, field);
    }
    *unknown = (UnknownKeys){ARENA_NEW(reader->arena, UnknownKey, reader->unknown.count),
                             reader->unknown.count};
    if (!unknown->items) return out_of_memory(object);
    for (uint32_t i = 0; i < unknown->count; i++) unknown->items[i] = reader->unknown.items[i];
    return !object.document->failed;
}

static bool read_emitters(Reader *reader, Json array, Effect *effect) {
    uint32_t count = json_count(array);
    if (array.document->failed) return false;
    if (count < 1 || count > MOST_EMITTERS)
        return json_invalid(array, "it has %u emitters, and must have 1 to %d", count,
                            MOST_EMITTERS);
    effect->emitters = ARENA_NEW(reader->arena, EffectEmitter, count);
    if (!effect->emitters || !json_lines_find(&reader->lines, array.document->source))
        return out_of_memory(array);
    JSON_EACH_ITEM(item, array) {
        EffectEmitter *emitter = &effect->emitters[effect->emitter_count];
        emitter->serial = effect->emitter_count++;
        emitter->line = json_line_of(&reader->lines, item);
        emitter->options = emitter_defaults(&effect->settings);
        if (!read_options(reader, item, &emitter->options, &emitter->unknown)) return false;
    }
    return true;
}

static bool read_references(Reader *reader, Json array, Effect *effect) {
    effect->references = ARENA_NEW(reader->arena, AssetReference, json_count(array));
    if (!effect->references) return out_of_memory(json_root(array.document));
    JSON_EACH_ITEM(item, array) {
        AssetReference reference = reference_read(item, reader->arena);
        if (reference.path) effect->references[effect->reference_count++] = reference;
    }
    return !array.document->failed;
}

static Json item_at(Json array, uint32_t index) {
    JSON_EACH_ITEM(item, array) {
        if (index-- == 0) return item;
    }
    return array;
}

// The last of that name, in any spelling, as the options were read.
static Json option_in(Json object, const char *name) {
    Json found = object;
    JSON_EACH_MEMBER(member, object) {
        if (json_exists(member) && field_names_match(name, json_key(member).chars)) found = member;
    }
    return found;
}

static bool link_emitters(Json emitters, Effect *effect) {
    EffectFault fault;
    DioError cause;
    if (effect_link(effect, &fault, &cause)) return true;
    Json emitter = item_at(emitters, fault.emitter);
    Json place =
        fault.sub_emitter == NO_INDEX
            ? option_in(emitter, "name")
            : option_in(item_at(option_in(emitter, "sub_emitters"), fault.sub_emitter), "emitter");
    return json_fail(place, DIO_ERROR_INVALID, "%s", cause.message);
}

static bool read_root(Reader *reader, Json root, Effect *effect) {
    if (json_version(root, EFFECT_VERSION) == 0) return false;
    effect->id = json_as_id(json_member(root, "id"));
    dio_effect_settings_init(&effect->settings, sizeof effect->settings);
    return read_options(reader, root, &effect->settings, &effect->unknown) &&
           read_emitters(reader, json_required(root, "emitters"), effect) &&
           read_references(reader, json_member(root, "references"), effect) &&
           link_emitters(json_member(root, "emitters"), effect);
}

static bool parse(const DioLimits *limits, Bytes text, AssetContent *content, DioError *error) {
    Effect *effect = content->data;
    effect->path = content->path;
    Reader reader = {content->arena, .notes.arena = content->arena};
    JsonDocument document;
    bool parsed = json_parse_within(limits, &document, text, "see docs/effect-files.md", error);
    document.source = text;
    parsed = parsed && read_root(&reader, json_root(&document), effect) &&
             (notes_finish(&reader.notes) || error_no_memory(error));
    json_release(&document);
    free(reader.unknown.items);
    free(reader.lines.items);
    content->notes = reader.notes.items;
    content->note_count = reader.notes.count;
    return parsed;
}

AssetContent effect_read(const ImportRequest *request, DioError *error) {
    Arena scratch = {0};
    Bytes text;
    AssetContent content = {0};
    if (import_read_source(request, &scratch, &text, error)) {
        content = content_create(DIO_ASSET_EFFECT, request->path, sizeof(Effect));
        if (content.data ? !parse(request->files.limits, text, &content, error)
                         : !error_no_memory(error)) {
            error_prefix(error, request->path);
            content_destroy(content);
            content = (AssetContent){0};
        }
        if (content.data && !request->bytes)
            ((Effect *)content.data)->file_sum = files_sum_of(text);
    }
    arena_release(&scratch);
    return content;
}
