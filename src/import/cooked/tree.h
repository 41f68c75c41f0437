// Nodes that are listed depth first, each with its parent.
#ifndef DIORAMA_IMPORT_COOKED_TREE_H
#define DIORAMA_IMPORT_COOKED_TREE_H

#include "asset/prefab.h"

// Call it for each node in turn; it sets their `subtree_end`. False unless the node's parent is
// none, the node before it, or one above that.
static inline bool cooked_link_node(PrefabNode *nodes, uint32_t index, uint32_t count) {
    uint32_t open = index > 0 ? index - 1 : NO_INDEX;
    for (; open != NO_INDEX && open != nodes[index].parent; open = nodes[open].parent) {
        nodes[open].subtree_end = index;
    }
    nodes[index].subtree_end = count;
    return open == nodes[index].parent;
}

// Leaves one that is of unit length but for rounding as it is. False for all zeros.
static inline bool cooked_normalize_rotation(DioQuat *q) {
    double x = q->x, y = q->y, z = q->z, w = q->w;
    double length = sqrt(x * x + y * y + z * z + w * w);
    if (length == 0) return false;
    if (fabs(length - 1) < 4e-6) return true;
    *q = (DioQuat){(float)(x / length), (float)(y / length), (float)(z / length),
                   (float)(w / length)};
    return true;
}

#endif
