// Where a particle is born, and which way it sets off, in the node's space.
#ifndef DIORAMA_FX_SHAPES_H
#define DIORAMA_FX_SHAPES_H

#include "core/vector.h"
#include "fx/mesh_shape.h"

// Three unit vectors at right angles.
typedef struct Frame {
    DioVec3 axis, side, front;
} Frame;

// `axis` is of unit length.
Frame frame_about(DioVec3 axis);

// A unit vector at right angles to the axis, `turns` of the way round it, from 0 to 1.
DioVec3 frame_across(Frame frame, float turns);

// What follows from an emitter's options.
typedef struct EmissionShape {
    const DioEmitterOptions *options;
    const MeshShape *mesh;
    Frame frame;      // about the direction
    float cap_height; // 1 - cos(spread)
    bool is_2d;
} EmissionShape;

typedef struct Launch {
    DioVec3 position, direction; // the second is of unit length
} Launch;

EmissionShape emission_shape(const DioEmitterOptions *options, const MeshShape *mesh, bool is_2d);
Launch emission_shape_pick(const EmissionShape *shape, uint32_t seed);

#endif
