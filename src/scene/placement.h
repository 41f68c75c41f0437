// Placing a node in the world's space, whatever its parent's transform.
#ifndef DIORAMA_SCENE_PLACEMENT_H
#define DIORAMA_SCENE_PLACEMENT_H

#include "scene/tree.h"

void placement_set_world_position(NodeTree *tree, uint32_t slot, DioVec3 position);

// Turns the node's -Z to `forward`, with its +Y towards the world's.
void placement_face(NodeTree *tree, uint32_t slot, DioVec3 forward);

// The same, with its +Y towards `up`.
void placement_orient(NodeTree *tree, uint32_t slot, DioVec3 forward, DioVec3 up);

// Turns it about the world's Y, by a share of the way from the heading of its +Z to this one.
void placement_turn(NodeTree *tree, uint32_t slot, float heading, float share);

#endif
