// The looks of things in 2D: sprites from the atlas, lights and bursts of particles.
#ifndef FIGURE_H
#define FIGURE_H

#include "ember.h"

// Plays a clip of figures.json, with its feet at `at`.
DioNode figure_create(DioApp *app, const char *clip, DioNode parent, DioVec2 at);

// Shows a clip, facing right or left by the sign of `towards`. 0 leaves that as it is.
void figure_show(DioApp *app, DioNode figure, const char *clip, float towards);

// One that shades and casts shadows as far as `radius`, with a small glow at its heart.
DioNode light_create(DioApp *app, DioNode parent, DioVec2 at, DioColor color, float radius);

// Plays an effect once, a little above the node's feet.
void burst_at(DioApp *app, const char *effect, DioNode node);

#endif
