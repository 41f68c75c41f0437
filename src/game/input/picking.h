// Whether the pointer is over a region's shape, and in 3D how far along its line of sight.
#ifndef DIORAMA_GAME_INPUT_PICKING_H
#define DIORAMA_GAME_INPUT_PICKING_H

#include "anim/deform.h"
#include "game/input/sight.h"

#include <diorama/region.h>

typedef struct RegionShape {
    DioRegionShape kind;
    DioVec3 center, half_size;
    float radius;
} RegionShape;

// Kept from step to step, for its buffers. Start it zeroed, and release its deformer.
typedef struct Picker {
    Deformer deformer;
    uint32_t nearest_mesh; // the slot of the one that was last found to be in front
    bool posed;            // clear it when the scene may have changed
    bool failed;           // memory ran out, and a mesh was missed
} Picker;

// INFINITY if the shape is missed or hidden. It sees the scene as the last step left it, never as
// the last picture did, so that a replay picks the same.
float pick_distance(Picker *picker, Scene *scene, uint32_t slot, const RegionShape *shape,
                    const Sight *sight);

// The same for what a shot shows of the 2D world, or of its floating nodes.
bool pick_2d(Picker *picker, Scene *scene, uint32_t root, const RegionShape *shape,
             const Shot *shot, bool floating, DioVec2 screen, DioVec2 *point);

#endif
