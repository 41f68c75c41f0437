// What a drag of one of the gizmo's handles does to its node.
#include "gizmo.h"

#include "../vectors.h"

#include <stdio.h>

static const float least_factor = 0.01f;
static const float least_facing_of_a_ring = 0.25f; // below which it is rolled, and not circled

void gizmo_grab(Gizmo *gizmo, const View *view, DioNode node, const Handle *handle,
                DioVec2 pointer) {
    Gesture *gesture = &gizmo->gesture;
    *gesture = (Gesture){.kind = handle->kind,
                         .axis = handle->axis,
                         .node = node,
                         .stance = gizmo->stance,
                         .start = placement_of(view->app, node),
                         .parent = space_of(view->app, dio_node_parent(view->app, node)),
                         .pointer = pointer};
    gesture->is_under_way = space_invert(&gesture->parent, &gesture->into_parent);
    float nearest = INFINITY;
    for (int i = 0; i < handle->count; i++) {
        float distance = hypotf(handle->points[i].x - pointer.x, handle->points[i].y - pointer.y);
        if (distance >= nearest) continue;
        nearest = distance;
        gesture->grip = handle->grips[i];
    }
}

static float snapped(float value, float step) {
    return step > 0 ? roundf(value / step) * step : value;
}

// Of the plane in which the pointer is followed. An arm's is the one through it that faces the eye.
static DioVec3 plane_of(const Gesture *gesture, bool is_arm) {
    const DioVec3 *axes = gesture->stance.axes, to_eye = gesture->stance.to_eye;
    int axis = gesture->axis;
    if (gesture->kind == HANDLE_CENTRE) return to_eye;
    return unit_length(is_arm ? moved(to_eye, axes[axis], -dot(to_eye, axes[axis]))
                              : crossed(axes[(axis + 1) % 3], axes[(axis + 2) % 3]));
}

// From the gizmo's origin.
static bool meet(const Gesture *gesture, const View *view, DioVec3 normal, DioVec2 pointer,
                 DioVec3 *offset) {
    DioRay ray = view_ray(view, pointer);
    DioVec3 start = from_to(gesture->stance.origin, ray.origin);
    float facing = dot(ray.direction, normal), distance = -dot(start, normal) / facing;
    *offset = moved(start, ray.direction, distance);
    return fabsf(facing) > 0.005f && distance > 0;
}

static bool acts_along(const Gesture *gesture, int axis) {
    return gesture->kind == HANDLE_CENTRE ||
           (gesture->axis == axis) == (gesture->kind == HANDLE_AXIS);
}

// Along the world's axes it snaps to the world's grid, and along its own to steps from its start.
static bool follow_move(Gizmo *gizmo, const View *view, DioVec2 pointer, bool snaps,
                        Placement *placement) {
    Gesture *gesture = &gizmo->gesture;
    const Stance *stance = &gesture->stance;
    DioVec3 normal = plane_of(gesture, gesture->kind == HANDLE_AXIS), from, to, shift = {0};
    Space axes = {.axes = {stance->axes[0], stance->axes[1], stance->axes[2]}}, into_axes;
    if (!meet(gesture, view, normal, gesture->pointer, &from) ||
        !meet(gesture, view, normal, pointer, &to) || !space_invert(&axes, &into_axes))
        return false;
    DioVec3 drag = from_to(from, to), shares = space_vector(&into_axes, drag);
    for (int i = 0; i < 3; i++) {
        if (!acts_along(gesture, i)) continue;
        float amount =
            gesture->kind == HANDLE_AXIS ? dot(drag, axes.axes[i]) : dot(shares, unit_axis(i));
        float base = gizmo->is_local ? 0 : dot(stance->origin, axes.axes[i]);
        if (snaps) amount = snapped(base + amount, gizmo->metres_step) - base;
        shift = moved(shift, axes.axes[i], amount);
    }
    placement->position = moved(placement->position, space_vector(&gesture->into_parent, shift), 1);
    snprintf(gesture->readout, sizeof gesture->readout, "%.4g m", (double)length_of(shift));
    return true;
}

static bool find_arms(const Gizmo *gizmo, const View *view, DioVec3 normal, DioVec2 pointer,
                      DioVec3 *from, DioVec3 *to) {
    const Gesture *gesture = &gizmo->gesture;
    const Stance *stance = &gesture->stance;
    if (fabsf(dot(normal, stance->to_eye)) >= least_facing_of_a_ring) {
        return meet(gesture, view, normal, gesture->pointer, from) &&
               meet(gesture, view, normal, pointer, to);
    }
    if (!meet(gesture, view, stance->to_eye, gesture->pointer, from) ||
        !meet(gesture, view, stance->to_eye, pointer, to))
        return false;
    float rolled = dot(from_to(*from, *to), unit_length(crossed(normal, stance->to_eye)));
    *from = from_to(stance->origin, gesture->grip);
    *to = dio_quat_rotate(dio_quat_from_axis_angle(normal, rolled / stance->reach), *from);
    return true;
}

// The angle is measured in the parent's space. So the node turns in the ring's plane and keeps up
// with the pointer, even where the parent is mirrored or unevenly scaled.
static bool follow_turn(Gizmo *gizmo, const View *view, DioVec2 pointer, bool snaps,
                        Placement *placement) {
    Gesture *gesture = &gizmo->gesture;
    DioVec3 normal = plane_of(gesture, false), from, to;
    if (!find_arms(gizmo, view, normal, pointer, &from, &to)) return false;
    from = unit_length(space_vector(&gesture->into_parent, from));
    to = unit_length(space_vector(&gesture->into_parent, to));
    const DioVec3 *above = gesture->parent.axes;
    DioVec3 axis =
        unit_length(vector(dot(above[0], normal), dot(above[1], normal), dot(above[2], normal)));
    float degrees = atan2f(dot(crossed(from, to), axis), dot(from, to)) * 180 / HALF_TURN;
    if (snaps) degrees = snapped(degrees, gizmo->degrees_step);
    placement->rotation = dio_quat_multiply(
        dio_quat_from_axis_angle(axis, degrees * HALF_TURN / 180), placement->rotation);
    snprintf(gesture->readout, sizeof gesture->readout, "%.4g°", (double)degrees);
    return true;
}

static bool follow_scale(Gizmo *gizmo, const View *view, DioVec2 pointer, bool snaps,
                         Placement *placement) {
    Gesture *gesture = &gizmo->gesture;
    float factor =
        exp2f((pointer.x - gesture->pointer.x + gesture->pointer.y - pointer.y) / gizmo->size);
    if (gesture->kind != HANDLE_CENTRE) {
        bool is_arm = gesture->kind == HANDLE_AXIS;
        DioVec3 normal = plane_of(gesture, is_arm), from, to;
        if (!meet(gesture, view, normal, gesture->pointer, &from) ||
            !meet(gesture, view, normal, pointer, &to))
            return false;
        DioVec3 outwards = is_arm ? gesture->stance.axes[gesture->axis] : from;
        factor = dot(to, outwards) / dot(from, outwards);
    }
    if (!isfinite(factor)) return false;
    factor = snaps ? fmaxf(snapped(factor, gizmo->scale_step), gizmo->scale_step)
                   : fmaxf(factor, least_factor);
    if (acts_along(gesture, 0)) placement->scale.x *= factor;
    if (acts_along(gesture, 1)) placement->scale.y *= factor;
    if (acts_along(gesture, 2)) placement->scale.z *= factor;
    snprintf(gesture->readout, sizeof gesture->readout, "× %.3g", (double)factor);
    return true;
}

bool gizmo_follow(Gizmo *gizmo, const View *view, DioVec2 pointer, bool snaps,
                  Placement *placement) {
    const Gesture *gesture = &gizmo->gesture;
    *placement = gesture->start;
    if (pointer.x == gesture->pointer.x && pointer.y == gesture->pointer.y) return true;
    bool follows =
        (gizmo->tool == TOOL_MOVE     ? follow_move
         : gizmo->tool == TOOL_ROTATE ? follow_turn
                                      : follow_scale)(gizmo, view, pointer, snaps, placement);
    Placement tidy = placement_tidied(*placement);
    if (gizmo->tool == TOOL_MOVE) placement->position = tidy.position;
    if (gizmo->tool == TOOL_SCALE) placement->scale = tidy.scale;
    return follows;
}
