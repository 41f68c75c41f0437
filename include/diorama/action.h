// Actions: what the player means, under the game's own names, whatever they press to say it.
//
//     dio_action_bind(app, "jump", "Space, Pad A, Mouse Left", NULL);
//     dio_action_bind(app, "steer", "A/D, Pad Left Stick X", NULL);
//     dio_action_bind(app, "move", "WASD, Arrows, Pad 2 Left Stick", NULL);
//
// In a step the answers are that step's, and elsewhere those of the last frame. Under a pushed
// stage everything reads as idle. So does an unknown action, which logs an error once.
#ifndef DIORAMA_ACTION_H
#define DIORAMA_ACTION_H

#include <diorama/maths.h>

// Makes the action, or replaces its controls; "" leaves it with none. Each item in the list is one
// control, an axis (negative/positive) or a stick (left/right/down/up), and all are of one kind.
// docs/input.md has the names. A failure changes nothing. Actions last as long as the app.
DIO_API bool dio_action_bind(DioApp *app, const char *action, const char *controls,
                             DioError *error);

// The list, in its standard spelling, to show or to save. Valid until the action is bound again.
DIO_API const char *dio_action_controls(const DioApp *app, const char *action);

// The share of a stick's or trigger's travel that counts as rest: from 0 to 0.9, and at first 0.2.
DIO_API bool dio_action_set_dead_zone(DioApp *app, const char *action, float dead_zone,
                                      DioError *error);

// However short a press is, it is pressed in one step and released in a later one.
DIO_API bool dio_action_is_down(const DioApp *app, const char *action);
DIO_API bool dio_action_is_pressed(const DioApp *app, const char *action);
DIO_API bool dio_action_is_released(const DioApp *app, const char *action);

// From 0 to 1; for an axis from -1 to 1; for a stick, the length of its vector.
DIO_API float dio_action_value(const DioApp *app, const char *action);

// Right and up are positive, and it is never longer than 1. Buttons have no direction, so an
// action of those logs an error once.
DIO_API DioVec2 dio_action_vector(const DioApp *app, const char *action);

// The same with down positive, as in the 2D world.
DIO_API DioVec2 dio_action_vector_2d(const DioApp *app, const char *action);

// For "press a key": the name of a control that was just pressed, or NULL. With a `player` of 0 any
// pad counts and is named as in "Pad A"; otherwise only that player's does, as in "Pad 2 A". Valid
// until the next call.
DIO_API const char *dio_control_pressed(const DioApp *app, int32_t player);

// The name of a player's gamepad, counting from 1; NULL if none is plugged in. Valid until the next
// frame or step.
DIO_API const char *dio_pad_name(const DioApp *app, int32_t player);

#endif
