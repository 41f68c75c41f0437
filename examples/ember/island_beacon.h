// The tower on the headland, where the birds that are caught gather until its fire is lit.
#ifndef ISLAND_BEACON_H
#define ISLAND_BEACON_H

#include "ember.h"

typedef struct Beacon {
    DioNode birds, fire;
} Beacon;

Beacon beacon_create(DioApp *app, DioNode level);
void beacon_add_birds(DioApp *app, const Beacon *beacon, int32_t count);

// Lights the fire, and cuts to the hero at the foot of the tower.
void beacon_light(DioApp *app, const Beacon *beacon, DioNode camera, DioNode hero);

#endif
