// The room that an effect's particles take up.
#ifndef DIORAMA_SCENE_EFFECT_BOUNDS_H
#define DIORAMA_SCENE_EFFECT_BOUNDS_H

#include "scene/effect_node.h"

// In the world as it is now, from whichever side they are seen; empty if there are none. `model` is
// the box of the model that it draws, if it draws one.
DioBounds emitter_bounds(const Scene *scene, const LiveEmitter *emitter, DioBounds model);

#endif
