#include "game/scenes/footprint.h"

#include <string.h>

enum {
    LEAST_TEXT = 8,    // of an item, an override or a setting
    ITEM_BYTES = 1024, // its node, its PlacedItem and its place in a scene's lists
    BUILT_A_BYTE = 4,  // of text: properties are kept as JSON, as strings and as a table
};

static void add_text(Footprint *footprint, const char *text) {
    footprint->text += text ? strlen(text) : 0;
}

static void add_settings(Footprint *footprint, const Settings *settings, uint64_t inherited) {
    bool has_properties = false;
    footprint->text += LEAST_TEXT;
    EACH_SETTING(setting, settings) {
        footprint->text += LEAST_TEXT;
        add_text(footprint, setting->key);
        if (!setting->field) add_text(footprint, setting->value);
        has_properties |= setting->section == SECTION_PROPERTIES;
    }
    if (has_properties) footprint->built += BUILT_A_BYTE * inherited;
}

Footprint item_footprint(const Item *item, uint64_t inherited) {
    Footprint footprint = {.built = ITEM_BYTES};
    add_text(&footprint, item->name);
    add_settings(&footprint, &item->settings, inherited);
    for (const Override *each = item->overrides; each; each = each->next) {
        add_text(&footprint, each->target.path);
        add_settings(&footprint, &each->settings, inherited);
    }
    footprint.built += BUILT_A_BYTE * footprint.text;
    return footprint;
}

uint64_t prefab_longest_extras(const Prefab *prefab) {
    size_t longest = strlen(extras_json(prefab->extras));
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        size_t length = strlen(extras_json(prefab->nodes[i].extras));
        if (length > longest) longest = length;
    }
    return longest;
}
