// A hash table from bytes to an index, so that finding equal things takes linear time.
#ifndef DIORAMA_IMPORT_KEY_TABLE_H
#define DIORAMA_IMPORT_KEY_TABLE_H

#include "core/arena.h"

#include <stdint.h>

typedef struct KeyEntry KeyEntry;

// Start with only `arena` set. It holds the table and copies of the keys.
typedef struct KeyTable {
    Arena *arena;
    KeyEntry *entries;
    size_t count, capacity;
} KeyTable;

// Where the key's value is kept, until the next call. That of a new key is NO_INDEX.
// NULL if there is no memory.
uint32_t *key_table_value(KeyTable *table, const void *key, size_t size);

// Adds nothing, and so cannot fail. NO_INDEX if there is no such key.
uint32_t key_table_find(const KeyTable *table, const void *key, size_t size);

// Start from an address: a file cannot know it, so cannot be made of keys that collide.
static inline uint64_t hash_add(uint64_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ hash >> 32;
}

#endif
