// A node's space, as three axes and an origin in another. It may be sheared or mirrored.
#ifndef DIORAMA_STUDIO_SPACE_H
#define DIORAMA_STUDIO_SPACE_H

#include <diorama/node.h>

typedef struct Space {
    DioVec3 axes[3], origin;
} Space;

typedef struct Placement {
    DioVec3 position;
    DioQuat rotation;
    DioVec3 scale;
} Placement;

DioVec3 crossed(DioVec3 a, DioVec3 b);
DioVec3 unit_length(DioVec3 v); // zero stays zero
DioVec3 unit_axis(int axis);

// In the world.
Space space_of(const DioApp *app, DioNode node);

DioVec3 space_vector(const Space *space, DioVec3 v);
DioVec3 space_point(const Space *space, DioVec3 point);

// False if it is flat.
bool space_invert(const Space *space, Space *inverse);

// `inner`, which is given in `outer`, in the space that `outer` is given in.
Space space_within(const Space *outer, const Space *inner);

// Any shear is lost. The scale keeps the signs of `like`, as far as the mirroring allows. False if
// it is flat.
bool space_placement(const Space *space, DioVec3 like, Placement *placement);

// Without the dust of rounding, which would show in a file: 0.49999994 becomes 0.5.
Placement placement_tidied(Placement placement);

Placement placement_of(const DioApp *app, DioNode node);
void placement_give(DioApp *app, DioNode node, Placement placement);

#endif
