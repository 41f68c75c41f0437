// The import setting `scale` as a node above all others. Everything that poses, measures or places
// a model then follows it unawares, and a scale that the game sets on the root multiplies it.
#ifndef DIORAMA_ASSET_SCALE_NODE_H
#define DIORAMA_ASSET_SCALE_NODE_H

#include "asset/prefab.h"

// Does nothing at a scale of 1. False if there is no memory.
bool scale_node_add(Prefab *prefab);

// 0 if the prefab has one, and else NO_INDEX: so, the parent of the file's top nodes.
uint32_t scale_node_of(const Prefab *prefab);

#endif
