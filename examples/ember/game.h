// Sets the game up: its window, controls, save and stages.
#ifndef GAME_H
#define GAME_H

#include "ember.h"

DioAppOptions game_options(void);

// Goes to the title screen. The assets must be open, and `game` must last as long as the app.
bool game_start(DioApp *app, Ember *game);

const char *game_screen_name(const DioApp *app, const Ember *game);

#endif
