#include "core/hash_index.h"

#include <stdlib.h>

static HashSlot *slot_at(const HashIndex *index, size_t at) {
    return &index->slots[at & (index->capacity - 1)];
}

void hash_index_add(HashIndex *index, uint32_t hash, void *thing) {
    size_t at = hash;
    while (slot_at(index, at)->thing) at++;
    *slot_at(index, at) = (HashSlot){thing, hash};
    index->count++;
}

bool hash_index_reserve(HashIndex *index, size_t extra) {
    size_t needed = 2 * (index->count + extra);
    if (needed <= index->capacity) return true;
    HashIndex grown = {.capacity = 16};
    while (grown.capacity < needed) grown.capacity *= 2;
    grown.slots = calloc(grown.capacity, sizeof *grown.slots);
    if (!grown.slots) return false;
    for (size_t i = 0; i < index->capacity; i++) {
        if (index->slots[i].thing)
            hash_index_add(&grown, index->slots[i].hash, index->slots[i].thing);
    }
    free(index->slots);
    *index = grown;
    return true;
}

void hash_index_remove(HashIndex *index, uint32_t hash, const void *thing) {
    if (index->count == 0) return;
    size_t gap = hash, mask = index->capacity - 1;
    for (; slot_at(index, gap)->thing != thing; gap++) {
        if (!slot_at(index, gap)->thing) return;
    }
    // Each later one that was pushed past the gap moves back into it.
    for (size_t at = gap + 1; slot_at(index, at)->thing; at++) {
        if (((at - slot_at(index, at)->hash) & mask) < ((at - gap) & mask)) continue;
        *slot_at(index, gap) = *slot_at(index, at);
        gap = at;
    }
    *slot_at(index, gap) = (HashSlot){0};
    index->count--;
}

void *hash_index_next(const HashIndex *index, uint32_t hash, size_t *cursor) {
    while (index->count > 0) {
        const HashSlot *slot = slot_at(index, hash + (*cursor)++);
        if (!slot->thing || slot->hash == hash) return slot->thing;
    }
    return NULL;
}
