// Finds things by a hash of their key, among others that come and go. The caller compares the keys.
// A zeroed one is empty; free its `slots` with free().
#ifndef DIORAMA_CORE_HASH_INDEX_H
#define DIORAMA_CORE_HASH_INDEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct HashSlot {
    void *thing; // NULL in a free slot
    uint32_t hash;
} HashSlot;

typedef struct HashIndex {
    HashSlot *slots;
    size_t count, capacity;
} HashIndex;

// Makes room for `extra` more; false if there is no memory.
bool hash_index_reserve(HashIndex *index, size_t extra);

// In room that was reserved.
void hash_index_add(HashIndex *index, uint32_t hash, void *thing);

// One that is not there does no harm.
void hash_index_remove(HashIndex *index, uint32_t hash, const void *thing);

// Each thing with this hash in turn, and then NULL. Start `cursor` at 0.
void *hash_index_next(const HashIndex *index, uint32_t hash, size_t *cursor);

#endif
