// Hashes of what things hold, by which a thing is known again after it is renamed or moved in its
// list. None takes in a name or an index.
#ifndef DIORAMA_IMPORT_COOK_CONTENTS_H
#define DIORAMA_IMPORT_COOK_CONTENTS_H

#include "asset/prefab.h"

// Each array has a hash for each of the prefab's.
typedef struct Contents {
    uint64_t *meshes, *images, *materials, *shapes;
} Contents;

// False if there is no memory.
bool contents_hash(Contents *contents, const Prefab *prefab, Arena *arena);

uint64_t content_of_clip(const Clip *clip);
uint64_t content_of_node(const Contents *contents, const Prefab *prefab, const PrefabNode *node);

#endif
