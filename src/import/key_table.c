#include "import/key_table.h"

#include "core/array.h"

#include <string.h>

struct KeyEntry {
    const char *key; // NULL in a free entry
    size_t size;
    uint32_t hash, value;
};

static uint32_t hash_key(const KeyTable *table, const char *key, size_t size) {
    uint64_t hash = (uintptr_t)table->arena + size;
    size_t at = 0;
    for (uint32_t word = 0; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, key + at, sizeof word);
        hash = hash_add(hash, word);
    }
    for (; at < size; at++) hash = hash_add(hash, (uint8_t)key[at]);
    return (uint32_t)hash;
}

static KeyEntry *find(const KeyTable *table, const KeyEntry *wanted) {
    for (size_t at = wanted->hash;; at++) {
        KeyEntry *entry = &table->entries[at & (table->capacity - 1)];
        if (!entry->key || (entry->hash == wanted->hash && entry->size == wanted->size &&
                            memcmp(entry->key, wanted->key, wanted->size) == 0)) {
            return entry;
        }
    }
}

static bool grow(KeyTable *table) {
    KeyTable grown = *table;
    grown.capacity = table->capacity ? table->capacity * 2 : 16;
    grown.entries = ARENA_NEW(table->arena, KeyEntry, grown.capacity);
    if (!grown.entries) return false;
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->entries[i].key) *find(&grown, &table->entries[i]) = table->entries[i];
    }
    *table = grown;
    return true;
}

uint32_t *key_table_value(KeyTable *table, const void *key, size_t size) {
    if (table->count >= table->capacity / 2 && !grow(table)) return NULL;
    KeyEntry wanted = {key, size, hash_key(table, key, size), NO_INDEX};
    KeyEntry *entry = find(table, &wanted);
    if (!entry->key) {
        wanted.key = arena_copy_text(table->arena, key, size);
        if (!wanted.key) return NULL;
        *entry = wanted;
        table->count++;
    }
    return &entry->value;
}

uint32_t key_table_find(const KeyTable *table, const void *key, size_t size) {
    if (table->count == 0) return NO_INDEX;
    const KeyEntry *entry = find(table, &(KeyEntry){key, size, hash_key(table, key, size), 0});
    return entry->key ? entry->value : NO_INDEX;
}
