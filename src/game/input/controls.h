// Everything that can be pressed, in one numbering, with the names that bindings use.
#ifndef DIORAMA_GAME_INPUT_CONTROLS_H
#define DIORAMA_GAME_INPUT_CONTROLS_H

#include <diorama/input.h>

// A control goes from 0 to 1, so each of a stick's axes is two: the negative half and the positive.
typedef uint16_t Control;

enum { WHEEL_LEFT, WHEEL_RIGHT, WHEEL_DOWN, WHEEL_UP, WHEEL_WAYS };

enum {
    ANY_PLAYER = 0,
    PAD_BUTTONS = DIO_PAD_RIGHT_TRIGGER, // the triggers included
    PAD_CONTROLS = PAD_BUTTONS + 8,

    NO_CONTROL = 0, // the keys come first, as themselves
    FIRST_MOUSE_BUTTON = DIO_KEY_LAST + 1,
    FIRST_WHEEL_WAY = FIRST_MOUSE_BUTTON + DIO_BUTTON_FORWARD,
    FIRST_FINGER = FIRST_WHEEL_WAY + WHEEL_WAYS, // these have no names
    FIRST_PAD = FIRST_FINGER + DIO_MAX_FINGERS,  // that of ANY_PLAYER, which stands for the others
    CONTROL_COUNT = FIRST_PAD + (DIO_MAX_PLAYERS + 1) * PAD_CONTROLS,

    CONTROL_NAME_SIZE = 32,
};

static inline Control control_of_button(DioButton button) {
    return (Control)(FIRST_MOUSE_BUTTON + button - 1);
}

static inline Control control_of_finger(int32_t finger) {
    return (Control)(FIRST_FINGER + finger - 1);
}

// For a stick's axis, its negative half.
static inline Control control_of_pad(int32_t player, DioPadControl control) {
    int32_t index = (int32_t)control - 1;
    if (index > PAD_BUTTONS) index += index - PAD_BUTTONS;
    return (Control)(FIRST_PAD + player * PAD_CONTROLS + index);
}

// ANY_PLAYER too for what is not on a pad.
static inline int32_t control_player(Control control) {
    return control < FIRST_PAD ? ANY_PLAYER : (control - FIRST_PAD) / PAD_CONTROLS;
}

// What is not on a pad stays as it is.
static inline Control control_for_player(Control control, int32_t player) {
    if (control < FIRST_PAD) return control;
    return (Control)(control + (player - control_player(control)) * PAD_CONTROLS);
}

// "" if it has none.
void control_name(Control control, char name[CONTROL_NAME_SIZE]);

#endif
