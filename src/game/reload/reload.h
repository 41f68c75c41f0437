// Live reload, as the app's loop sees it.
#ifndef DIORAMA_GAME_RELOAD_RELOAD_H
#define DIORAMA_GAME_RELOAD_RELOAD_H

#include "game/app.h"

// Among the step's queued work: takes in the files that have been read again, has all that shows a
// replaced asset follow it, and tells the game.
void reload_step(DioApp *app);

#endif
