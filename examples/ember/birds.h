// The flocks of ember-birds. Each bird is a particle of assets/island/flock.diofx, which says how
// they circle, and how they shy from the hero.
#ifndef BIRDS_H
#define BIRDS_H

#include "ember.h"

typedef struct Birds {
    DioNode flocks;  // has an effect under each of its children
    DioNode lantern; // that those which are caught fly into
} Birds;

// Puts a flock at each of the empties under the level's "Flocks".
Birds birds_create(DioApp *app, DioNode level, DioNode hero, DioNode lantern);

// Takes the birds that are within reach, and tells how many.
int32_t birds_catch(DioApp *app, const Birds *birds, DioVec3 center, float reach);

#endif
