// Cameras. A 3D camera is a node that looks along its -Z axis, with +Y up. A 2D camera's node is at
// the centre of its view, and turns it. Scaling either does not zoom or mirror the picture, though
// a negative scale reverses its axes as it does for any node.
#ifndef DIORAMA_CAMERA_H
#define DIORAMA_CAMERA_H

#include <diorama/asset.h>
#include <diorama/node.h>

typedef enum DioProjection {
    DIO_PROJECTION_PERSPECTIVE = 0,
    DIO_PROJECTION_ORTHOGRAPHIC = 1,
    DIO_PROJECTION_2D = 2, // shows sprites, shapes, text and maps
} DioProjection;

// The width of a 3D view follows the shape of its viewport.
//
// A camera that has a smaller viewport, an image, or an order other than 0 is an extra one: it is
// drawn as well as the app's camera, for as long as its node is visible.
typedef struct DioCameraOptions {
    DioOptionsHeader header;
    DioProjection projection;
    float field_of_view; // perspective: radians from bottom to top
    float height;        // orthographic: metres from bottom to top
    float near_plane;    // metres; above 0 for a perspective camera
    float far_plane;     // metres; may be INFINITY for a perspective camera
    uint32_t cull_mask;  // a bit for each visibility layer that the camera shows
    float zoom; // 2 shows things twice as large; in 2D, screen units to a pixel of the world
    float viewport_x, viewport_y, viewport_width, viewport_height; // from 0 to 1, from the top left
    int32_t order;       // a higher one is drawn over a lower; of equals, the newer
    DioColor background; // of its viewport
    bool parallax;       // off shows every node in its own place
    bool darkness;       // off leaves out the 2D darkness, as a minimap would
    DioAsset image;      // from dio_image_create: it draws into this, and not on the screen

    // 3D, to spare a slow machine. Floating nodes stay sharp.
    int32_t max_rows; // a higher picture is drawn this many pixels high and enlarged; 0 is no limit
    int32_t samples;  // a pixel; 0 is the app's
} DioCameraOptions;

DIO_API void dio_camera_options_init(DioCameraOptions *options, size_t size);
static inline DioCameraOptions dio_camera_options(void) {
    DioCameraOptions options;
    dio_camera_options_init(&options, sizeof options);
    return options;
}

// A camera at the origin; a 2D one starts with the origin at the top left of its view. Unless it is
// an extra one, or the game has made or chosen one before, it becomes the app's camera.
DIO_API DioNode dio_camera_create(DioApp *app, const DioCameraOptions *options, DioError *error);

// The same, with DIO_PROJECTION_2D whatever the options say.
DIO_API DioNode dio_camera_create_2d(DioApp *app, const DioCameraOptions *options, DioError *error);

// Draws with this camera from now on. A model's cameras are used only when chosen this way.
DIO_API bool dio_camera_use(DioApp *app, DioNode camera, DioError *error);

// The camera that the app draws with. If there is none, this makes one: a 2D one if the world has
// 2D nodes that do not float, or else one that frames it as it is now, from the +X+Y+Z side.
// Drawing a world that has meshes does so too, unless an extra camera is on the screen. One that is
// made for an empty world turns 2D if 2D nodes come first.
DIO_API DioNode dio_app_camera(DioApp *app);

// `options` must have come from dio_camera_options.
DIO_API bool dio_camera_get_options(const DioApp *app, DioNode camera, DioCameraOptions *options,
                                    DioError *error);
DIO_API bool dio_camera_set_options(DioApp *app, DioNode camera, const DioCameraOptions *options,
                                    DioError *error);

// The option alone. A change made in a step is drawn as a smooth one.
DIO_API float dio_camera_zoom(const DioApp *app, DioNode camera);
DIO_API bool dio_camera_set_zoom(DioApp *app, DioNode camera, float zoom, DioError *error);

// Keeps a 2D camera's view inside this box of the world, or centred on it if it is too small. NULL
// ends that, and a box of 0 by 0 is an error. Each step also moves the node back inside, unless it
// is under another.
DIO_API bool dio_camera_set_bounds(DioApp *app, DioNode camera, const DioRect *bounds,
                                   DioError *error);

// The box around what a 2D camera shows of the world; all 0 for any other node.
DIO_API DioRect dio_camera_view(const DioApp *app, DioNode camera);

// The way in the world that a stick from dio_action_vector points, as this camera sees it, and as
// long as the stick's. In 3D it is level, and up is away from the camera. All 0 if it is no camera.
DIO_API DioVec3 dio_camera_steer(const DioApp *app, DioNode camera, DioVec2 stick);

// All distances are along the world's axes, in its units.
typedef struct DioFollowOptions {
    DioOptionsHeader header;
    DioVec3 offset;    // from the target to the camera; all 0 keeps a 3D camera's present one
    DioVec3 dead_zone; // the size of the box that it moves freely in
    float damping;     // the gap shrinks by exp(-damping) in a second; INFINITY closes it at once
    bool jump;         // starts on the target, and not from where it is
} DioFollowOptions;

DIO_API void dio_follow_options_init(DioFollowOptions *options, size_t size);
static inline DioFollowOptions dio_follow_options(void) {
    DioFollowOptions options;
    dio_follow_options_init(&options, sizeof options);
    return options;
}

// Moves the camera last in each step, until the target is destroyed. A null target ends it, and
// an orbit or a chase too.
DIO_API bool dio_camera_follow(DioApp *app, DioNode camera, DioNode target,
                               const DioFollowOptions *options, DioError *error);

// These three run in real time, through pauses and freezes.

// Shakes the view, and not the node, by up to `strength` world units, dying away. Of two that
// overlap, the stronger goes on.
DIO_API bool dio_camera_shake(DioApp *app, DioNode camera, float strength, float seconds,
                              DioError *error);

// Covers the view, and the floating nodes over it, with a colour that then clears.
DIO_API bool dio_camera_flash(DioApp *app, DioNode camera, DioColor color, float seconds,
                              DioError *error);

// Changes such a cover from what it is to `color`, and keeps it. Fade to an alpha of 0 to clear it.
DIO_API bool dio_camera_fade(DioApp *app, DioNode camera, DioColor color, float seconds,
                             DioError *error);

// Places the camera so that a world-space box fills the view, with clip planes that suit its size.
// `side` points from the box to the camera. A 2D camera is moved and zoomed, and ignores Z and
// `side`.
DIO_API bool dio_camera_frame(DioApp *app, DioNode camera, DioBounds bounds, DioVec3 side,
                              DioError *error);

// The same for the meshes at and under a node, as they are posed now. It looks at the centre of
// their box, and comes as close as their vertices allow. Without meshes it frames the particles
// there. A 2D camera frames the 2D nodes there.
DIO_API bool dio_camera_frame_node(DioApp *app, DioNode camera, DioNode node, DioVec3 side,
                                   DioError *error);

#endif
