// Where the gizmo's handles are, and which is under the pointer.
#include "gizmo.h"

#include "../vectors.h"

// As shares of the arms' length.
static const float centre_radius = 0.11f, plane_from = 0.3f, plane_to = 0.55f, outer_ring = 1.18f,
                   grab_distance = 0.09f;

// An arm that points at the eye, or a plane that is seen from its edge, cannot be dragged well.
static const float most_along_sight = 0.985f, least_facing = 0.15f;

static void add(Gizmo *gizmo, const View *view, Handle *handle) {
    for (int i = 0; i < handle->count; i++) {
        if (!view_project(view, handle->grips[i], &handle->points[i])) return;
    }
    gizmo->handles[gizmo->handle_count++] = *handle;
}

static DioVec3 square_to(DioVec3 normal) {
    return unit_length(crossed(normal, unit_axis(fabsf(normal.y) < 0.9f ? 1 : 0)));
}

// The half that is nearer to the eye, unless it is seen almost from the front.
static void trace_ring(Handle *handle, const Stance *stance, DioVec3 normal, float radius) {
    float facing = dot(normal, stance->to_eye);
    bool is_whole = fabsf(facing) > 0.95f;
    DioVec3 near =
        is_whole ? square_to(normal) : unit_length(moved(stance->to_eye, normal, -facing));
    DioVec3 side = crossed(normal, near);
    handle->count = RING_POINTS;
    for (int i = 0; i < RING_POINTS; i++) {
        float angle = ((float)i / (RING_POINTS - 1) - 0.5f) * HALF_TURN * (is_whole ? 2 : 1.1f);
        handle->grips[i] = moved(moved(stance->origin, near, cosf(angle) * radius * stance->reach),
                                 side, sinf(angle) * radius * stance->reach);
    }
}

static DioVec3 normal_of(const Stance *stance, int axis) {
    return unit_length(crossed(stance->axes[(axis + 1) % 3], stance->axes[(axis + 2) % 3]));
}

static void add_rings(Gizmo *gizmo, const View *view) {
    for (int axis = 0; axis < 3; axis++) {
        Handle ring = {HANDLE_AXIS, .axis = axis};
        trace_ring(&ring, &gizmo->stance, normal_of(&gizmo->stance, axis), 1);
        add(gizmo, view, &ring);
    }
    Handle ring = {.kind = HANDLE_CENTRE};
    trace_ring(&ring, &gizmo->stance, gizmo->stance.to_eye, outer_ring);
    add(gizmo, view, &ring);
}

static void add_arms(Gizmo *gizmo, const View *view) {
    const Stance *stance = &gizmo->stance;
    Handle centre = {HANDLE_CENTRE, .is_area = true};
    trace_ring(&centre, stance, stance->to_eye, centre_radius);
    add(gizmo, view, &centre);
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(dot(normal_of(stance, axis), stance->to_eye)) < least_facing) continue;
        Handle plane = {HANDLE_PLANE, axis, .count = 4, .is_area = true};
        for (int i = 0; i < 4; i++) {
            float across = i == 1 || i == 2 ? plane_to : plane_from;
            float along = i >= 2 ? plane_to : plane_from;
            plane.grips[i] =
                moved(moved(stance->origin, stance->axes[(axis + 1) % 3], across * stance->reach),
                      stance->axes[(axis + 2) % 3], along * stance->reach);
        }
        add(gizmo, view, &plane);
    }
    for (int axis = 0; axis < 3; axis++) {
        DioVec3 along = stance->axes[axis];
        if (fabsf(dot(along, stance->to_eye)) > most_along_sight) continue;
        Handle arm = {HANDLE_AXIS, axis,
                      .grips = {moved(stance->origin, along, stance->reach * centre_radius * 1.5f),
                                moved(stance->origin, along, stance->reach)},
                      .count = 2};
        add(gizmo, view, &arm);
    }
}

void gizmo_lay_out(Gizmo *gizmo, const View *view, DioNode node, float size) {
    gizmo->handle_count = 0;
    gizmo->size = size;
    Space parent = space_of(view->app, dio_node_parent(view->app, node)), inverse;
    Stance *stance = &gizmo->stance;
    stance->origin = dio_node_world_position(view->app, node);
    DioVec2 pixel;
    if (node.id == 0 || !space_invert(&parent, &inverse) ||
        !view_project(view, stance->origin, &pixel))
        return;
    stance->to_eye = moved(vector(0, 0, 0), view_ray(view, pixel).direction, -1);
    stance->reach = size * view_pixel_size(view, stance->origin);
    // Its own scale is left out, so that one of 0 or less leaves the handles as they were.
    for (int i = 0; i < 3; i++) {
        DioVec3 own = dio_quat_rotate(dio_node_rotation(view->app, node), unit_axis(i));
        stance->axes[i] = gizmo->is_local || gizmo->tool == TOOL_SCALE
                              ? unit_length(space_vector(&parent, own))
                              : unit_axis(i);
    }
    (gizmo->tool == TOOL_ROTATE ? add_rings : add_arms)(gizmo, view);
}

static bool is_inside(const Handle *area, DioVec2 point) {
    bool inside = false;
    for (int i = 0, before = area->count - 1; i < area->count; before = i++) {
        DioVec2 a = area->points[before], b = area->points[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

static float distance_to_line(const Handle *line, DioVec2 point) {
    float nearest = INFINITY;
    for (int i = 1; i < line->count; i++) {
        DioVec2 a = line->points[i - 1], b = line->points[i];
        DioVec3 along = {b.x - a.x, b.y - a.y, 0}, to = {point.x - a.x, point.y - a.y, 0};
        float share = clamped(dot(to, along) / dot(along, along), 0, 1);
        nearest = fminf(nearest, length_of(moved(to, along, -share)));
    }
    return nearest;
}

const Handle *gizmo_handle_at(const Gizmo *gizmo, DioVec2 pointer) {
    const Handle *found = NULL;
    float nearest = gizmo->size * grab_distance;
    for (const Handle *each = gizmo->handles; each < gizmo->handles + gizmo->handle_count; each++) {
        if (each->is_area && is_inside(each, pointer)) return each;
        float distance = each->is_area ? INFINITY : distance_to_line(each, pointer);
        if (distance >= nearest) continue;
        nearest = distance;
        found = each;
    }
    return found;
}
