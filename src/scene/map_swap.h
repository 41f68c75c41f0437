// Putting a fresh spawn of a map in the place of an older one. docs/live-reload.md says what it
// keeps.
#ifndef DIORAMA_SCENE_MAP_SWAP_H
#define DIORAMA_SCENE_MAP_SWAP_H

#include "scene/map.h"

// Between steps, with the 2D bodies refreshed just before the fresh map was spawned. `is_new` gets
// an array in `arena`, with an item for each object. Without memory it is false; if `is_new` is
// still NULL then, the fresh map has been destroyed and the old one is as it was.
bool map_swap(Scene *scene, PlacedMap *old, PlacedMap *fresh, Arena *arena, const bool **is_new);

#endif
