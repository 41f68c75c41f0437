// --swarm: a model as N particles in a grid, each at its own point in the clip.
#ifndef DIORAMA_CLI_SWARM_H
#define DIORAMA_CLI_SWARM_H

#include "extent.h"
#include "settings.h"

extern const Flag swarm_flag;

// 0 without the flag. With it, the settings are changed to suit. Says what is wrong when it fails.
bool swarm_read(const Arguments *arguments, Settings *settings, int32_t *count);

typedef struct Swarm {
    int32_t count;
    DioNode node;  // the effect; null until it is made
    Extent extent; // around all its particles, all through the clip
} Swarm;

// Hides `model`, and shows particles like it instead, with the clip that it plays. They take the
// place of any that the swarm had, and go by the world's clock.
bool swarm_show(Swarm *swarm, DioApp *app, DioNode model, const Settings *settings,
                DioError *error);

void swarm_clear(Swarm *swarm, DioApp *app);

#endif
