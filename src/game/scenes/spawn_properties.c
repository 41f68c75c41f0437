// Custom properties, which the game reads as it does glTF's extras.
#include "game/scenes/spawn.h"

#include "game/scenes/json_value.h"
#include "import/extras_builder.h"

#include <string.h>

static bool write_inherited(JsonWriter *writer, const Settings *settings, const Extras *base,
                            Arena *scratch) {
    if (extras_json(base)[0] != '{') return true;
    JsonDocument document;
    DioError error;
    bool done = json_parse_value(&document, base->json, scratch, &error);
    KeyTable given = {.arena = scratch};
    for (const Setting *at = settings->others; at && done; at = at->next) {
        if (at->section != SECTION_PROPERTIES) continue;
        uint32_t *mark = key_table_value(&given, at->key, strlen(at->key));
        if (mark) *mark = 0;
        done = mark != NULL;
    }
    JSON_EACH_MEMBER(member, done ? json_value(&document) : (Json){0}) {
        const char *key = json_key(member).chars;
        if (key_table_find(&given, key, strlen(key)) == NO_INDEX)
            json_write_value(writer, key, member);
    }
    json_release(&document);
    return done;
}

static const Extras *merge(const Settings *settings, const Extras *base, Arena *arena) {
    Arena scratch = {0};
    JsonWriter writer = {0};
    json_begin_object(&writer, NULL, JSON_ONE_LINE);
    bool done = write_inherited(&writer, settings, base, &scratch);
    for (const Setting *at = settings->others; at; at = at->next) {
        if (at->section == SECTION_PROPERTIES) json_write_raw(&writer, at->key, at->value);
    }
    json_end(&writer);
    Bytes text;
    DioError error;
    JsonDocument document = {0};
    done = json_finish(&writer, &scratch, &text, &error) && done &&
           json_parse(&document, text, "", &error);
    const Extras *extras = done ? extras_read(json_root(&document), arena) : NULL;
    if (document.failed) extras = NULL;
    json_release(&document);
    arena_release(&scratch);
    return extras;
}

bool placed_item_give_properties(Scene *scene, PlacedItem *placed, uint32_t slot,
                                 const Settings *settings, const Extras *base) {
    const Setting *any = settings->others;
    while (any && any->section != SECTION_PROPERTIES) any = any->next;
    if (!any) return true;
    const Extras *extras = merge(settings, base, &placed->arena);
    if (!extras) return false;
    NodeDetails *details = &scene->details.items[slot];
    if (!details->item) placed->holders++;
    details->item = placed;
    details->extras = extras;
    return true;
}
