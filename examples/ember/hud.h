// The hearts, score and goal that stay on the screen from one level to the next.
#ifndef HUD_H
#define HUD_H

#include "ember.h"

void hud_create(DioApp *app, Ember *game);

// Shows a line at the bottom of the screen for a few seconds.
void hud_say(DioApp *app, const char *line);

// Adds to the score, and floats the number up from a place in the world, 2D or 3D.
void hud_award(DioApp *app, Ember *game, int32_t points, DioVec3 place);

#endif
