// Which thing of a file is which of an older version of it.
#ifndef DIORAMA_ASSET_COUNTERPARTS_H
#define DIORAMA_ASSET_COUNTERPARTS_H

#include "asset/prefab.h"
#include "asset/tile_map.h"

// Indices, or NO_INDEX for a thing that has none.
typedef struct Counterparts {
    uint32_t *of_old, *of_new;
} Counterparts;

// All are false if there is no memory.

// By id, or else by path of names.
bool counterparts_of_nodes(const Prefab *before, const Prefab *after, Arena *arena,
                           Counterparts *nodes);

// By id; those without one by name, and namesakes in their order.
bool counterparts_of_layers(const TileMap *before, const TileMap *after, Arena *arena,
                            Counterparts *layers);
bool counterparts_of_objects(const TileMap *before, const TileMap *after, Arena *arena,
                             Counterparts *objects);

#endif
