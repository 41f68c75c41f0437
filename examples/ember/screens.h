// The callbacks of the game's stages. Each stage has a file of its name.
#ifndef SCREENS_H
#define SCREENS_H

#include "ember.h"

void title_enter(DioApp *app, void *argument, void *user);

void play_enter(DioApp *app, void *argument, void *user);
void play_update(DioApp *app, float seconds, void *user);

// These two are pushed over the play.
void pause_enter(DioApp *app, void *argument, void *user);
void pause_update(DioApp *app, float seconds, void *user);
void pause_exit(DioApp *app, void *user);

void ending_enter(DioApp *app, void *argument, void *user);

#endif
