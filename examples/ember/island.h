// The second level: an island in 3D, with birds to catch before the sun sets.
#ifndef ISLAND_H
#define ISLAND_H

#include "ember.h"

// The collision layers that the level's meshes are on.
enum { ISLAND_GROUND = 1, ISLAND_PROPS = 2, ISLAND_SEA = 4 };

// Once the level has loaded.
void island_enter(DioApp *app, Ember *game);

#endif
