// How `render` sets a particle effect up, and moves it on from picture to picture.
#ifndef DIORAMA_CLI_EFFECT_PICTURE_H
#define DIORAMA_CLI_EFFECT_PICTURE_H

#include "particles.h"

typedef struct EffectPicture {
    DioNode effect;
    double time; // of the first picture
} EffectPicture;

// Spawns it, and frames it. `picture->time` comes in as --time gave it. For a still
// without that flag, a time is chosen at which there is something to see. Says what is wrong when
// it fails.
bool effect_picture_lay_out(EffectPicture *picture, DioApp *app, DioAsset asset,
                            const Settings *settings, const Arguments *arguments, bool is_still);

// In steps no longer than a game's.
void effect_picture_advance(DioApp *app, const Settings *settings, double seconds);

#endif
