// The screen: what floating nodes, viewports and the pointer are measured against.
//
// Its units start at its top left. Without a virtual resolution it fills the window, and a unit is
// one of the desktop's points, which on a high-DPI display is more than a pixel.
#ifndef DIORAMA_SCREEN_H
#define DIORAMA_SCREEN_H

#include <diorama/maths.h>

// How a virtual resolution fills the window. What is left over is black.
typedef enum DioScaling {
    DIO_SCALING_FIT = 0,     // as large as it can be in its own shape
    DIO_SCALING_INTEGER = 1, // a whole number of pixels to a unit; FIT if the window is too small
    DIO_SCALING_STRETCH = 2,
} DioScaling;

// Gives the screen this size, whatever the window's. 0 by 0 ends that.
DIO_API bool dio_screen_set_resolution(DioApp *app, int32_t width, int32_t height,
                                       DioScaling scaling, DioError *error);

// As the app's option `pixelated`.
DIO_API void dio_screen_set_pixelated(DioApp *app, bool on);

DIO_API DioVec2 dio_screen_size(const DioApp *app);

// The part of the picture that the screen covers, in pixels: for raw input events.
DIO_API DioRect dio_screen_area(const DioApp *app);

// Fills the display, at the desktop's own resolution. A RESIZE event follows. It does nothing in a
// headless app.
DIO_API bool dio_screen_set_fullscreen(DioApp *app, bool on, DioError *error);
DIO_API bool dio_screen_is_fullscreen(const DioApp *app);

#endif
