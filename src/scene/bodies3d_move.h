// Moves a 3D character's node, with the platform that it stands on and the sensors that it passes.
#ifndef DIORAMA_SCENE_BODIES3D_MOVE_H
#define DIORAMA_SCENE_BODIES3D_MOVE_H

#include "scene/bodies3d.h"

// After a refresh. The body is round or a sensor.
DioMove3d bodies3d_move(Scene *scene, Body3d *body, DioVec3 velocity, float seconds,
                        const DioMoveOptions3d *options);

#endif
