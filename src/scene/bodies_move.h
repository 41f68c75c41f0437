// Move-and-slide for a body's node, among the other bodies.
#ifndef DIORAMA_SCENE_BODIES_MOVE_H
#define DIORAMA_SCENE_BODIES_MOVE_H

#include "scene/bodies.h"

// The bodies must have been refreshed, this one must have a shape, and up must have a length.
// False, leaving the node where it was, if there is no memory.
bool bodies_move(Scene *scene, Body *body, DioVec2 velocity, float seconds,
                 const DioMoveOptions2d *options, DioMove2d *result);

#endif
