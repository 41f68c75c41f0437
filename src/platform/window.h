// A window or an offscreen surface, with its OpenGL context and its events.
#ifndef DIORAMA_PLATFORM_WINDOW_H
#define DIORAMA_PLATFORM_WINDOW_H

#include <diorama/app.h>
#include <diorama/input.h>

typedef struct Window Window;

typedef struct WindowRequest {
    const char *title;
    int32_t width, height;
    bool headless, vsync, fullscreen;
    DioGraphicsApi graphics;
} WindowRequest;

// Its context is current afterwards.
Window *window_open(const WindowRequest *request, DioError *error);
void window_close(Window *window);

// There may be several windows, so each use of OpenGL starts with this.
bool window_make_current(Window *window, DioError *error);

void window_present(Window *window);
void window_set_title(Window *window, const char *title);

// Of the picture, in pixels; at least 1. It changes only when it is set, as a RESIZE event is
// handled, so that a replay can show the game the sizes that it saw.
void window_size(const Window *window, int32_t *width, int32_t *height);
float window_pixel_ratio(const Window *window);
void window_take_size(Window *window, const DioInputEvent *resize);

bool window_set_fullscreen(Window *window, bool on, DioError *error);
bool window_is_fullscreen(const Window *window);

// Asks the desktop to make the window as large as the picture.
void window_fit_picture(Window *window);

bool window_is_minimized(const Window *window);

// False once there are no more for this frame. An event's texts are valid until then. A headless
// window has none.
bool window_next_event(Window *window, DioInputEvent *event);

// Whether an event asked for the window to close.
// True once for each time that the user asks.
bool window_take_close_request(Window *window);

// Gamepads send events from now on. Not for a headless window.
bool window_start_pads(Window *window, DioError *error);

void window_set_typing(Window *window, bool on);
bool window_set_cursor(Window *window, DioCursor cursor, DioError *error);

// The desktop's clipboard. The copy is NULL if there is no memory; free it with free().
char *window_copy_clipboard(void);
bool window_set_clipboard(const char *text, DioError *error);

#endif
