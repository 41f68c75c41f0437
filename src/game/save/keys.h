// The keys that the game has registered, with their values.
#ifndef DIORAMA_GAME_SAVE_KEYS_H
#define DIORAMA_GAME_SAVE_KEYS_H

#include "core/array.h"
#include "core/hash_index.h"
#include "game/save/value.h"

// A value with room of its own for a string, which is reused.
typedef struct SaveSlot {
    SaveValue value;
    char *room; // NULL for the other types
    size_t capacity;
} SaveSlot;

typedef struct SaveKey SaveKey;
struct SaveKey {
    SaveSlot current;
    bool is_default; // neither read from the file nor set
    // The writer's business.
    SaveSlot sealed;
    uint64_t batch; // that last sealed it; 0 is none
    bool is_open;
    SaveKey *next_open;
    char name[];
};

typedef struct SaveKeys {
    ARRAY(SaveKey *) all; // in the order of their registering
    HashIndex by_name;
} SaveKeys;

SaveKey *save_keys_find(const SaveKeys *keys, const char *name);

// NULL if there is no memory.
SaveKey *save_keys_add(SaveKeys *keys, const char *name, SaveValue value);
void save_keys_release(SaveKeys *keys);

// False if there is no memory, with the slot as it was. Putting cannot fail after it.
bool save_slot_reserve(SaveSlot *slot, SaveValue value);
void save_slot_put(SaveSlot *slot, SaveValue value);

#endif
