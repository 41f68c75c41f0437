#include "game/save/keys.h"

#include "core/text_hash.h"

#include <stdlib.h>
#include <string.h>

SaveKey *save_keys_find(const SaveKeys *keys, const char *name) {
    uint32_t hash = text_hash(name);
    size_t cursor = 0;
    for (SaveKey *key; (key = hash_index_next(&keys->by_name, hash, &cursor));) {
        if (strcmp(key->name, name) == 0) return key;
    }
    return NULL;
}

SaveKey *save_keys_add(SaveKeys *keys, const char *name, SaveValue value) {
    size_t name_size = strlen(name) + 1;
    bool has_room = ARRAY_RESERVE(keys->all, 1) && hash_index_reserve(&keys->by_name, 1);
    SaveKey *key = has_room ? calloc(1, sizeof *key + name_size) : NULL;
    if (!key || !save_slot_reserve(&key->current, value)) {
        free(key);
        return NULL;
    }
    memcpy(key->name, name, name_size);
    save_slot_put(&key->current, value);
    hash_index_add(&keys->by_name, text_hash(name), key);
    return keys->all.items[keys->all.count++] = key;
}

void save_keys_release(SaveKeys *keys) {
    for (uint32_t i = 0; i < keys->all.count; i++) {
        free(keys->all.items[i]->current.room);
        free(keys->all.items[i]->sealed.room);
        free(keys->all.items[i]);
    }
    free(keys->all.items);
    free(keys->by_name.slots);
}

bool save_slot_reserve(SaveSlot *slot, SaveValue value) {
    if (value.type != SAVE_STRING) return true;
    size_t size = strlen(value.string) + 1;
    if (slot->room && size <= slot->capacity) return true;
    char *room = realloc(slot->room, 2 * size);
    if (!room) return false;
    slot->value.string = slot->room = room;
    slot->capacity = 2 * size;
    return true;
}

void save_slot_put(SaveSlot *slot, SaveValue value) {
    // The new string may be the tail of the old one.
    if (slot->room) value.string = memmove(slot->room, value.string, strlen(value.string) + 1);
    slot->value = value;
}
