// A new effect that is a swarm of a model.
#ifndef DIORAMA_STUDIO_EFFECTS_SWARM_H
#define DIORAMA_STUDIO_EFFECTS_SWARM_H

#include "../studio.h"

// Writes effects/<model>_swarm.diofx under a free name, and opens it in the next frame. `model` is
// the absolute path of a source or a prefab. A `clip` of NULL is one that moves it along, or else
// the first. It reports its own failure.
bool swarm_make(Studio *studio, const char *model, const char *clip);

#endif
