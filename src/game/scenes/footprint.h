// What spawning an item takes. Each placement of a scene makes its items afresh, so small files can
// multiply it.
#ifndef DIORAMA_GAME_SCENES_FOOTPRINT_H
#define DIORAMA_GAME_SCENES_FOOTPRINT_H

#include "asset/prefab.h"
#include "game/scenes/document.h"

typedef struct Footprint {
    uint64_t text;  // about the bytes that it has in its file
    uint64_t built; // and those that spawning it takes
} Footprint;

// Without its children, and without the nodes of its model. `inherited` is that model's
// prefab_longest_extras, or 0.
Footprint item_footprint(const Item *item, uint64_t inherited);

// In bytes. A node that is given properties gets a copy of its extras.
uint64_t prefab_longest_extras(const Prefab *prefab);

#endif
