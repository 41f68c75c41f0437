// For the steps that change a prefab before it is handed over. Its arrays may lie in a mapped file,
// so a step changes copies.
#ifndef DIORAMA_ASSET_PREFAB_EDITS_H
#define DIORAMA_ASSET_PREFAB_EDITS_H

#include "asset/prefab.h"

#include <string.h>

static inline void *arena_copy_items(Arena *arena, const void *items, size_t count, size_t room,
                                     size_t size) {
    void *copy = arena_zalloc(arena, count + room, size);
    if (copy && count > 0) memcpy(copy, items, count * size);
    return copy;
}

// With `room` zeroed items after them. NULL if there is no memory.
#define ARENA_COPY(arena, items, count, room)                                                      \
    arena_copy_items(arena, items, count, room, sizeof *(items))

// At the top, with nothing to show.
static inline PrefabNode prefab_empty_node(const char *name, uint32_t subtree_end) {
    return (PrefabNode){.name = name,
                        .rest = TRANSFORM_IDENTITY,
                        .parent = NO_INDEX,
                        .subtree_end = subtree_end,
                        .shape = NO_INDEX,
                        .light = NO_INDEX,
                        .camera = NO_INDEX,
                        .skin = NO_INDEX};
}

#endif
