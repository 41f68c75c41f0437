#include "game/input/event.h"

#include "core/error.h"

#include <math.h>
#include <stdlib.h>

#define FARTHEST 1e9f // pixels or notches, so that no sum of them overflows

enum { LARGEST_PICTURE = 32768 };

const char *const input_type_names[INPUT_TYPE_COUNT] = {
    "key_down",   "key_up",   "pointer_down",  "pointer_up",  "pointer_move",   "wheel",
    "file_drop",  "resize",   "pointer_leave", "text",        "focus",          "blur",
    "touch_down", "touch_up", "touch_move",    "pad_connect", "pad_disconnect", "pad_change"};

static bool check_whole(const char *field, int64_t value, bool needed, int32_t most,
                        DioError *error) {
    return (value >= needed && value <= most) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s cannot be %lld; it goes from %d to %d", field,
                     (long long)value, needed, most);
}

static bool check_number(const char *field, float value, float least, float most, DioError *error) {
    return (value >= least && value <= most) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s cannot be %g; it goes from %g to %g", field,
                     value, least, most);
}

static bool check_text(const char *field, const char *text, bool needed, DioError *error) {
    return text || !needed || error_set(error, DIO_ERROR_ARGUMENT, "%s is missing", field);
}

bool event_check(const DioInputEvent *event, DioError *error) {
    DioInputType type = event->type;
    bool is_key = type == DIO_INPUT_KEY_DOWN || type == DIO_INPUT_KEY_UP;
    bool is_button = type == DIO_INPUT_POINTER_DOWN || type == DIO_INPUT_POINTER_UP;
    bool is_touch = type >= DIO_INPUT_TOUCH_DOWN && type <= DIO_INPUT_TOUCH_MOVE;
    bool is_pad = type >= DIO_INPUT_PAD_CONNECT && type <= DIO_INPUT_PAD_CHANGE;
    bool is_resize = type == DIO_INPUT_RESIZE;
    float least_value = event->control >= DIO_PAD_LEFT_STICK_X ? -1 : 0;
    return check_whole("type", type, false, INPUT_TYPE_COUNT - 1, error) &&
           check_whole("key", event->key, is_key, DIO_KEY_LAST, error) &&
           check_whole("character", event->character, false, 0x10FFFF, error) &&
           check_whole("button", event->button, is_button, DIO_BUTTON_FORWARD, error) &&
           check_whole("finger", event->finger, is_touch, DIO_MAX_FINGERS, error) &&
           check_whole("player", event->player, is_pad, DIO_MAX_PLAYERS, error) &&
           check_whole("control", event->control, type == DIO_INPUT_PAD_CHANGE,
                       DIO_PAD_RIGHT_STICK_Y, error) &&
           check_whole("width", event->width, is_resize, LARGEST_PICTURE, error) &&
           check_whole("height", event->height, is_resize, LARGEST_PICTURE, error) &&
           (event->pixel_ratio == 0 ||
            check_number("pixel_ratio", event->pixel_ratio, 0.125f, 64, error)) &&
           check_number("x", event->x, -FARTHEST, FARTHEST, error) &&
           check_number("y", event->y, -FARTHEST, FARTHEST, error) &&
           check_number("dx", event->dx, -FARTHEST, FARTHEST, error) &&
           check_number("dy", event->dy, -FARTHEST, FARTHEST, error) &&
           check_number("value", event->value, least_value, 1, error) &&
           check_text("path", event->path, type == DIO_INPUT_FILE_DROP, error) &&
           check_text("text", event->text, type == DIO_INPUT_TEXT, error);
}

bool event_own_texts(DioInputEvent *event) {
    char *path = event->path ? text_copy(event->path) : NULL;
    char *text = event->text ? text_copy(event->text) : NULL;
    bool copied = (path || !event->path) && (text || !event->text);
    if (!copied) {
        free(path);
        free(text);
    }
    event->path = copied ? path : NULL;
    event->text = copied ? text : NULL;
    return copied;
}

void event_free_texts(const DioInputEvent *event) {
    free((void *)event->path);
    free((void *)event->text);
}
