// The camera in the middle of the window. Places and sizes here are the window's pixels.
#ifndef DIORAMA_STUDIO_VIEW_H
#define DIORAMA_STUDIO_VIEW_H

#include <diorama/diorama.h>

// Where the user looks at one document from.
typedef struct Viewpoint {
    bool is_set, is_2d;
    DioVec3 target;
    float yaw, pitch;
    float distance; // from the target; in 2D, how much of the world fits from top to bottom
    float radius;   // of what was last framed, for the clip planes and the limits of zoom
} Viewpoint;

typedef struct View {
    DioApp *app;
    DioNode camera;
    DioRect area;
    Viewpoint *viewpoint; // the shown document's, or NULL
    DioNode eye;          // a camera to see through in its place, until the user steers; or null
} View;

bool view_create(View *view, DioApp *app, DioError *error);

// Puts the camera where the viewpoint and the area say.
void view_apply(View *view);

void view_frame(View *view, DioBounds bounds);

// Its meshes; or, if the viewpoint is 2D, its 2D nodes.
void view_frame_node(View *view, DioNode node);

void view_turn(View *view, DioVec2 drag);
void view_pan(View *view, DioVec2 drag);
void view_zoom(View *view, float notches, DioVec2 pointer);

// False for a point behind the camera.
bool view_project(const View *view, DioVec3 point, DioVec2 *pixel);

// In 2D it runs along +Z, to the point of the world that is under the pixel.
DioRay view_ray(const View *view, DioVec2 pixel);

// The length in the world that a pixel covers at that point.
float view_pixel_size(const View *view, DioVec3 point);

#endif
