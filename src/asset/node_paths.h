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
} NodePaths;

// Takes linear time. False if there is no memory.
bool node_paths_make(NodePaths *paths, const Prefab *prefab, Arena *arena);

// `parent` is NO_INDEX for the top. NO_INDEX if it has no such child.
uint32_t node_paths_child(const NodePaths *paths, uint32_t parent, const char *step);

// Such as "Rig/Hips/Spine", for messages. One that is too long starts with "...".
void node_paths_text(const NodePaths *paths, uint32_t node, char *text, size_t capacity);

#endif
