// What the commands share about a particle effect. (effects.h is the flag --effects.)
#ifndef DIORAMA_CLI_PARTICLES_H
#define DIORAMA_CLI_PARTICLES_H

#include "extent.h"
#include "settings.h"

#include <diorama/effect_asset.h>

bool particles_are_2d(const DioAssets *assets, DioAsset effect);

// False, saying why, if a flag or an option means nothing to this effect.
bool particles_check_flags(const Arguments *arguments, const Settings *settings, bool is_2d);

// An effect as it was seen to run, until it ended or had settled.
typedef struct Survey {
    Extent extent;
    double best_time; // to show it at
} Survey;

// Plays the effect through, and leaves it at its start.
bool particles_survey(DioApp *app, DioNode effect, Survey *survey, DioError *error);

// Grows the extent around the particles that there are now.
void particles_extend(Extent *extent, DioApp *app, DioNode effect);

#endif
