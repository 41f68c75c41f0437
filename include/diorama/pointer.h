// The pointer and fingers, and going between the screen and the world.
//
// Screen positions are in screen units: see screen.h. The pointer is the mouse or the
// first finger down; its buttons are controls for actions, such as "Mouse Left".
#ifndef DIORAMA_POINTER_H
#define DIORAMA_POINTER_H

#include <diorama/node.h>

// In the step of a press or release, this is where that happened.
DIO_API DioVec2 dio_pointer_position(const DioApp *app);

// Screen units and wheel notches in this step, or outside a step in the last frame. Both are 0
// under a pushed stage.
DIO_API DioVec2 dio_pointer_motion(const DioApp *app);
DIO_API DioVec2 dio_pointer_wheel(const DioApp *app);

// Whether a finger, from 1 to DIO_MAX_FINGERS, is down. `position` may be NULL.
DIO_API bool dio_finger_is_down(const DioApp *app, int32_t finger, DioVec2 *position);

// These look through cameras as they are now, without their shake. They are false, and write
// nothing, if there is no answer.

// Through the app's camera, or without one as the 2D world is then drawn. No answer for a point
// that is nearer than the near plane. It may be outside the screen.
DIO_API bool dio_screen_from_world(DioApp *app, DioVec3 point, DioVec2 *screen);

typedef struct DioScreenPoint {
    DioVec2 position; // for a point behind the camera, on the side that is the shorter turn
    float depth;      // metres along the camera's line of sight; 0 in 2D
    bool in_front;    // not nearer than the near plane
    bool in_view;     // in front, in the viewport, and not beyond the far plane
} DioScreenPoint;

// The same through any camera, with an answer for every finite point, as a marker at the screen's
// edge needs. For a camera that has an image, the answer is in its pixels.
DIO_API bool dio_screen_project(DioApp *app, DioNode camera, DioVec3 point, DioScreenPoint *screen);

// And back, to the point at that depth. A 2D camera ignores the depth, and gives a Z of 0.
DIO_API bool dio_screen_unproject(DioApp *app, DioNode camera, DioVec2 screen, float depth,
                                  DioVec3 *point);

// Through one 3D camera. The ray starts on the near plane.
DIO_API bool dio_screen_to_camera_ray(DioApp *app, DioNode camera, DioVec2 screen, DioRay *ray);

// The next four go through the frontmost camera of their kind whose viewport holds the point, or
// else the backmost.

// The 2D world's point under a point of the screen.
DIO_API bool dio_screen_to_world_2d(DioApp *app, DioVec2 screen, DioVec2 *point);

// The same among what is drawn with this node's parallax, as a layer of a map is.
DIO_API bool dio_screen_to_layer_2d(DioApp *app, DioNode layer, DioVec2 screen, DioVec2 *point);

// In 3D. The ray starts on the near plane.
DIO_API bool dio_screen_to_ray(DioApp *app, DioVec2 screen, DioRay *ray);

// Where that ray meets the plane through `on_plane` that faces `normal`.
DIO_API bool dio_screen_to_plane(DioApp *app, DioVec2 screen, DioVec3 on_plane, DioVec3 normal,
                                 DioVec3 *point);

#endif
