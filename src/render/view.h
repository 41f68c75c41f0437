// What a camera sees.
#ifndef DIORAMA_RENDER_VIEW_H
#define DIORAMA_RENDER_VIEW_H

#include "core/transform.h"

#include <diorama/camera.h>

enum { VIEW_PLANES = 8 }; // six, and two that pass everything, so that the test vectorises

// Everything but `eye` is in a space with the world's axes and the camera at its origin.
typedef struct View {
    DioVec3 eye;
    DioVec3 right, up, backward;
    DioVec2 half_size; // of what it sees: in perspective, 1 metre away
    float near_plane, far_plane;
    bool is_perspective;
    bool is_of_sun; // for a shadow map
    uint32_t cull_mask;
    DioMat4 view_projection;
    float planes[4][VIEW_PLANES]; // x, y, z and w of each, facing inwards
    float plane_sizes[3][VIEW_PLANES];
} View;

View view_from_camera(const DioCameraOptions *camera, const Affine *world, float aspect);

// Has view_sees pass what is within `margin` of the view.
void view_grow(View *view, float margin);

// Has view_sees pass what is nearer than the near plane.
void view_open_front(View *view);

// For a box in the world, given by its centre and half size. It errs towards true.
static inline bool view_sees(const View *view, DioVec3 center, DioVec3 half) {
    DioVec3 at = vec3_sub(center, view->eye);
    int outside = 0;
#pragma GCC unroll 1 // or it is unrolled before it can be vectorised
    for (int i = 0; i < VIEW_PLANES; i++) {
        float inside_by = view->planes[0][i] * at.x + view->planes[1][i] * at.y +
                          view->planes[2][i] * at.z + view->planes[3][i] +
                          view->plane_sizes[0][i] * half.x + view->plane_sizes[1][i] * half.y +
                          view->plane_sizes[2][i] * half.z;
        outside |= -(inside_by < 0);
    }
    return !outside;
}

// Whether all of such a box is in view: a negative size tests each plane's worst corner.
static inline bool view_holds(const View *view, DioVec3 center, DioVec3 half) {
    return view_sees(view, center, vec3_scale(half, -1));
}

// Metres in front of the camera.
static inline float view_depth(const View *view, DioVec3 point) {
    return vec3_dot(vec3_sub(view->eye, point), view->backward);
}

#endif
