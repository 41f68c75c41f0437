// The second level: an island in 3D, with birds to catch before the sun sets.
#ifndef ISLAND_H
#define ISLAND_H

#include "ember.h"

// Once the level has loaded.
void island_enter(DioApp *app, Ember *game);

#endif
