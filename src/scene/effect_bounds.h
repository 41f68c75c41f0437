// The room that particles take up in the world as it is now, from whichever side they are seen. A
// `root` stands for the effects at and under it.
#ifndef DIORAMA_SCENE_EFFECT_BOUNDS_H
#define DIORAMA_SCENE_EFFECT_BOUNDS_H

#include "scene/bounds.h"

// A few points round each particle, and along each trail and beam.
void effects_visit_points(const Scene *scene, uint32_t root, PointVisitor visit, void *context);

// Empty if there are none.
DioBounds effects_bounds(const Scene *scene, uint32_t root);

#endif
