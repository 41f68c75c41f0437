// The handles that move, rotate and scale a node. Places and sizes here are the window's pixels.
#ifndef DIORAMA_STUDIO_SCENES_GIZMO_H
#define DIORAMA_STUDIO_SCENES_GIZMO_H

#include "../space.h"
#include "../view.h"

typedef enum Tool { TOOL_MOVE, TOOL_ROTATE, TOOL_SCALE } Tool;

typedef enum HandleKind {
    HANDLE_CENTRE, // moves across the view, rotates about the line of sight, or scales evenly
    HANDLE_PLANE,  // of the other two axes
    HANDLE_AXIS,
} HandleKind;

enum { RING_POINTS = 49, MOST_HANDLES = 7 };

typedef struct Handle {
    HandleKind kind;
    int axis;
    DioVec3 grips[RING_POINTS]; // in the world: a line, a ring or the near half of one, or an area
    DioVec2 points[RING_POINTS];
    int count;
    bool is_area;
} Handle;

// The gizmo as it stands.
typedef struct Stance {
    DioVec3 origin, axes[3];
    DioVec3 to_eye;
    float reach; // of its arms, in the world
} Stance;

typedef struct Gesture {
    bool is_under_way;
    HandleKind kind;
    int axis;
    DioNode node;
    Stance stance;
    Placement start;
    Space parent, into_parent;
    DioVec2 pointer;  // at the start
    DioVec3 grip;     // the handle's point that was nearest to that
    char readout[64]; // how far it has come, for the user
} Gesture;

typedef struct Gizmo {
    Tool tool;
    bool is_local;
    float metres_step, degrees_step, scale_step; // for snapping
    float size;                                  // of its arms
    Stance stance;
    Handle handles[MOST_HANDLES]; // of those that overlap, the first is taken
    int handle_count;
    Gesture gesture;
} Gizmo;

// With a null node, or one under a parent that is scaled flat, there are no handles.
void gizmo_lay_out(Gizmo *gizmo, const View *view, DioNode node, float size);

// Or NULL.
const Handle *gizmo_handle_at(const Gizmo *gizmo, DioVec2 pointer);

void gizmo_grab(Gizmo *gizmo, const View *view, DioNode node, const Handle *handle,
                DioVec2 pointer);

// Where the gesture now puts its node. False if the pointer says nothing of that, as beyond the
// horizon.
bool gizmo_follow(Gizmo *gizmo, const View *view, DioVec2 pointer, bool snaps,
                  Placement *placement);

#endif
