// How much showing a prefab takes, which a small file can make large by repeating things.
#ifndef DIORAMA_ASSET_PREFAB_SIZE_H
#define DIORAMA_ASSET_PREFAB_SIZE_H

#include "asset/prefab.h"

// Each part of each instance of each node. A morph weight takes memory for each node, and counts
// as one too. It stops counting at UINT32_MAX.
static inline uint64_t prefab_copy_count(const Prefab *prefab) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < prefab->node_count && count < UINT32_MAX; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        if (node->shape == NO_INDEX) continue;
        const Shape *shape = &prefab->shapes[node->shape];
        count += (uint64_t)shape->part_count * copy_count_of(node) + shape->target_count;
    }
    return count < UINT32_MAX ? count : UINT32_MAX;
}

#endif
