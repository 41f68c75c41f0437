// The island's clock: its sky, fog, light and sea, from late afternoon to dusk.
#ifndef ISLAND_SUNSET_H
#define ISLAND_SUNSET_H

#include "ember.h"

typedef struct Sunset {
    DioNode camera, sun, ambient, clouds;
    DioMaterial sea;
} Sunset;

Sunset sunset_create(DioApp *app, DioNode level, DioNode camera);

// `time` runs from 0 to 1, when the sun has gone.
void sunset_show(DioApp *app, const Sunset *sunset, float time);

#endif
