// Paths of names, which address a prefab's nodes. Each node has one step, which no sibling has: its
// name; or "Leg_2", "Leg_3" and so on for later siblings called "Leg"; or "#1", "#2" and so on for
// siblings without a name.
#ifndef DIORAMA_ASSET_NODE_PATHS_H
#define DIORAMA_ASSET_NODE_PATHS_H

#include "asset/prefab.h"

typedef struct NodePaths {
    const PrefabNode *nodes;
    const char **steps; // for each node
    uint32_t *slots;    // a hash table of nodes, by parent and step
    size_t slot_mask;
    uint32_t top; // where paths start: NO_INDEX, or the scale node, which is no part of any
} NodePaths;

// Takes linear time. False if there is no memory.
bool node_paths_make(NodePaths *paths, const Prefab *prefab, Arena *arena);

// `parent` is NO_INDEX for the top. NO_INDEX if it has no such child.
uint32_t node_paths_child(const NodePaths *paths, uint32_t parent, const char *step);

// For finding the nodes of another tree here, from its top down. `found` has the results so far,
// and `parent` is an index into those, or NO_INDEX.
static inline uint32_t node_paths_follow(const NodePaths *paths, const uint32_t *found,
                                         uint32_t parent, const char *step) {
    if (parent == NO_INDEX) return node_paths_child(paths, NO_INDEX, step);
    return found[parent] == NO_INDEX ? NO_INDEX : node_paths_child(paths, found[parent], step);
}

// Such as "Rig/Hips/Spine", for messages. One that is too long starts with "...".
void node_paths_text(const NodePaths *paths, uint32_t node, char *text, size_t capacity);

#endif
