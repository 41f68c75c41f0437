// Sound effects and music, by the names of their files in assets/sounds and assets/music.
#ifndef SOUNDS_H
#define SOUNDS_H

#include "ember.h"

// A `pitch` of 1 is as recorded, and 2 is an octave up.
void play_sound(DioApp *app, const char *name, float pitch);

void play_music(DioApp *app, const char *name);

#endif
