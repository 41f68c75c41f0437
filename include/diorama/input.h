// Raw input events, the cursor and the clipboard, for tools. Games mostly want action.h.
#ifndef DIORAMA_INPUT_H
#define DIORAMA_INPUT_H

#include <diorama/base.h>

// Keys by their place on a US keyboard, so WASD is a cluster on any layout. The values are USB HID
// usages; keys that have no name here are reported by that number too.
// clang-format off
typedef enum DioKey {
    DIO_KEY_NONE = 0,
    DIO_KEY_A = 4, DIO_KEY_B, DIO_KEY_C, DIO_KEY_D, DIO_KEY_E, DIO_KEY_F, DIO_KEY_G, DIO_KEY_H,
    DIO_KEY_I, DIO_KEY_J, DIO_KEY_K, DIO_KEY_L, DIO_KEY_M, DIO_KEY_N, DIO_KEY_O, DIO_KEY_P,
    DIO_KEY_Q, DIO_KEY_R, DIO_KEY_S, DIO_KEY_T, DIO_KEY_U, DIO_KEY_V, DIO_KEY_W, DIO_KEY_X,
    DIO_KEY_Y, DIO_KEY_Z,
    DIO_KEY_1 = 30, DIO_KEY_2, DIO_KEY_3, DIO_KEY_4, DIO_KEY_5, DIO_KEY_6, DIO_KEY_7, DIO_KEY_8,
    DIO_KEY_9, DIO_KEY_0,
    DIO_KEY_ENTER = 40, DIO_KEY_ESCAPE, DIO_KEY_BACKSPACE, DIO_KEY_TAB, DIO_KEY_SPACE,
    DIO_KEY_MINUS, DIO_KEY_EQUALS, DIO_KEY_LEFT_BRACKET, DIO_KEY_RIGHT_BRACKET, DIO_KEY_BACKSLASH,
    DIO_KEY_SEMICOLON = 51, DIO_KEY_APOSTROPHE, DIO_KEY_GRAVE, DIO_KEY_COMMA, DIO_KEY_PERIOD,
    DIO_KEY_SLASH, DIO_KEY_CAPS_LOCK,
    DIO_KEY_F1 = 58, DIO_KEY_F2, DIO_KEY_F3, DIO_KEY_F4, DIO_KEY_F5, DIO_KEY_F6, DIO_KEY_F7,
    DIO_KEY_F8, DIO_KEY_F9, DIO_KEY_F10, DIO_KEY_F11, DIO_KEY_F12,
    DIO_KEY_INSERT = 73, DIO_KEY_HOME, DIO_KEY_PAGE_UP, DIO_KEY_DELETE, DIO_KEY_END,
    DIO_KEY_PAGE_DOWN,
    DIO_KEY_RIGHT = 79, DIO_KEY_LEFT, DIO_KEY_DOWN, DIO_KEY_UP,
    DIO_KEY_LEFT_CONTROL = 224, DIO_KEY_LEFT_SHIFT, DIO_KEY_LEFT_ALT, DIO_KEY_LEFT_SUPER,
    DIO_KEY_RIGHT_CONTROL, DIO_KEY_RIGHT_SHIFT, DIO_KEY_RIGHT_ALT, DIO_KEY_RIGHT_SUPER,
    DIO_KEY_LAST = 511,
} DioKey;
// clang-format on

typedef enum DioButton {
    DIO_BUTTON_NONE = 0,
    DIO_BUTTON_LEFT = 1,
    DIO_BUTTON_MIDDLE = 2,
    DIO_BUTTON_RIGHT = 3,
    DIO_BUTTON_BACK = 4,
    DIO_BUTTON_FORWARD = 5,
} DioButton;

// Both count from 1. A finger keeps its number until it lifts, and a gamepad is its player's
// number.
enum { DIO_MAX_FINGERS = 10, DIO_MAX_PLAYERS = 8 };

// By their place on an Xbox pad. Sticks go from -1 to 1, right and up; the rest from 0 to 1.
// clang-format off
typedef enum DioPadControl {
    DIO_PAD_NONE = 0,
    DIO_PAD_A, DIO_PAD_B, DIO_PAD_X, DIO_PAD_Y, DIO_PAD_BACK, DIO_PAD_GUIDE, DIO_PAD_START,
    DIO_PAD_LEFT_STICK_CLICK, DIO_PAD_RIGHT_STICK_CLICK, DIO_PAD_LEFT_BUMPER, DIO_PAD_RIGHT_BUMPER,
    DIO_PAD_UP, DIO_PAD_DOWN, DIO_PAD_LEFT, DIO_PAD_RIGHT,
    DIO_PAD_LEFT_TRIGGER, DIO_PAD_RIGHT_TRIGGER,
    DIO_PAD_LEFT_STICK_X, DIO_PAD_LEFT_STICK_Y, DIO_PAD_RIGHT_STICK_X, DIO_PAD_RIGHT_STICK_Y,
} DioPadControl;
// clang-format on

typedef enum DioInputType {
    DIO_INPUT_KEY_DOWN = 0,
    DIO_INPUT_KEY_UP = 1,
    DIO_INPUT_POINTER_DOWN = 2,
    DIO_INPUT_POINTER_UP = 3,
    DIO_INPUT_POINTER_MOVE = 4,
    DIO_INPUT_WHEEL = 5,
    DIO_INPUT_FILE_DROP = 6,
    DIO_INPUT_RESIZE = 7,
    DIO_INPUT_POINTER_LEAVE = 8, // it left the window, or its finger lifted
    DIO_INPUT_TEXT = 9,          // see dio_input_set_typing
    DIO_INPUT_FOCUS = 10,
    DIO_INPUT_BLUR = 11,
    DIO_INPUT_TOUCH_DOWN = 12, // the first finger down is also the pointer, with the left button
    DIO_INPUT_TOUCH_UP = 13,
    DIO_INPUT_TOUCH_MOVE = 14,
    DIO_INPUT_PAD_CONNECT = 15,
    DIO_INPUT_PAD_DISCONNECT = 16,
    DIO_INPUT_PAD_CHANGE = 17,
} DioInputType;

// Valid during the callback. Fields that do not belong to the type are 0. More types may be added,
// and it may grow at its end.
typedef struct DioInputEvent {
    DioInputType type;
    DioKey key;
    bool repeat; // the key is being held down
    DioButton button;
    float x, y;       // the pointer or finger, in the picture's pixels from its top left
    float dx, dy;     // how far it moved; or wheel notches, positive to the right and away
    const char *path; // of the dropped file
    const char *text; // in UTF-8: what was typed, or the name of the pad that was connected
    int32_t finger;   // also in the pointer events that a finger causes
    int32_t player;
    DioPadControl control;
    float value;           // of the pad's control, before any dead zone
    int32_t width, height; // the picture's new size
    float pixel_ratio;     // with it: pixels to one of the desktop's points; 0 counts as 1
    int32_t character;     // on the key in the user's layout, in Unicode and lower case; or 0
} DioInputEvent;

typedef void (*DioInputCallback)(DioApp *app, const DioInputEvent *event, void *user);

// Calls `callback` for each event at the start of a frame, whatever the stage and even in a pause.
// It replaces the one set before; NULL sets none.
DIO_API void dio_app_on_input(DioApp *app, DioInputCallback callback, void *user);

// Acts as if a device had sent the event, before the next frame or step: for tests, tools and
// on-screen buttons. The event is copied. Only a headless app can be sent a RESIZE.
DIO_API bool dio_input_send_sized(DioApp *app, const DioInputEvent *event, size_t size,
                                  DioError *error);
static inline bool dio_input_send(DioApp *app, const DioInputEvent *event, DioError *error) {
    return dio_input_send_sized(app, event, sizeof *event, error);
}

// The keyboard sends TEXT events only while this is on. It starts off, since an input method would
// take the keys that a game is played with.
DIO_API void dio_input_set_typing(DioApp *app, bool on);

typedef enum DioCursor {
    DIO_CURSOR_ARROW = 0,
    DIO_CURSOR_HAND = 1,
    DIO_CURSOR_TEXT = 2,
    DIO_CURSOR_CROSSHAIR = 3,
    DIO_CURSOR_WAIT = 4,
    DIO_CURSOR_MOVE = 5,
    DIO_CURSOR_RESIZE_X = 6,
    DIO_CURSOR_RESIZE_Y = 7,
    DIO_CURSOR_HIDDEN = 8,
    DIO_CURSOR_LOCKED = 9, // hidden and kept in the window, with endless motion: for mouse look
} DioCursor;

// It does nothing in a headless app.
DIO_API bool dio_cursor_set(DioApp *app, DioCursor cursor, DioError *error);

// In UTF-8; "" if it holds no text. Valid until the next call of either. A headless app has a
// clipboard of its own.
DIO_API const char *dio_clipboard_text(DioApp *app);
DIO_API bool dio_clipboard_set_text(DioApp *app, const char *text, DioError *error);

#endif
