// What the window's source files share.
#ifndef DIORAMA_PLATFORM_WINDOW_STATE_H
#define DIORAMA_PLATFORM_WINDOW_STATE_H

#include "core/array.h"
#include "platform/window.h"

#include <SDL.h>

// SDL has one queue for the process, so whoever empties it sorts the events to their windows. This
// is the name under which an SDL window knows ours.
#define WINDOW_DATA_NAME "diorama"

// A player's place. It remembers the pad that it last held, so that one can come back to it.
typedef struct PadSlot {
    SDL_GameController *controller; // NULL while it is vacant
    SDL_JoystickID instance;
    uint32_t model, unit; // hashes: of its kind, and of its serial number or else its socket
} PadSlot;

typedef struct Pads {
    bool started;
    int device_count; // with the next, enough to tell that something was plugged or unplugged
    SDL_JoystickID newest_device;
    PadSlot slots[DIO_MAX_PLAYERS];
} Pads;

typedef struct FingerSlot {
    bool down;
    SDL_TouchID device;
    SDL_FingerID id;
} FingerSlot;

struct Window {
    SDL_Window *sdl;
    SDL_GLContext context;
    bool headless, should_close, typing;
    int32_t width, height;                   // of the picture
    int32_t reported_width, reported_height; // by the last RESIZE event
    float pixel_ratio, reported_ratio;
    ARRAY(DioInputEvent) events; // their texts are from SDL's allocator
    uint32_t next_event;
    Pads pads;
    FingerSlot fingers[DIO_MAX_FINGERS];
    DioCursor cursor;
    SDL_Cursor *cursor_shape;
};

void window_drawable_size(const Window *window, int32_t *width, int32_t *height);

// SDL gives the pointer in points, which on a high-DPI display are larger than pixels.
float window_pixels_a_point(const Window *window);

// Takes over the event's texts.
void window_queue_event(Window *window, DioInputEvent event);

// Frees the events that are queued, whether or not they were read.
void window_clear_events(Window *window);

// Each queues what has happened to the pads: by one of SDL's events, by plugging, or out of sight.
void window_take_pad_event(Window *window, const SDL_Event *event);
void window_find_pads(Window *window);
void window_report_pad_axes(Window *window);

void window_stop_pads(Window *window);
void window_release_cursor(Window *window);

#endif
