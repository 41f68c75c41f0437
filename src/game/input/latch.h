// The input as a step sees it, which is taken from a queue of events.
//
// Nothing goes down or up twice in a step: the event that would do so waits for the next one, with
// all that follow it. So each press is seen once, and in order, however frames and steps fall.
#ifndef DIORAMA_GAME_INPUT_LATCH_H
#define DIORAMA_GAME_INPUT_LATCH_H

#include "game/input/bindings.h"

#include <diorama/maths.h>

typedef struct Switch {
    bool down;
    bool flipped; // in this step
} Switch;

static inline bool switch_pressed(Switch state) { return state.flipped && state.down; }
static inline bool switch_released(Switch state) { return state.flipped && !state.down; }

typedef struct Action {
    char *name;
    Bindings bindings;
    float dead_zone;
    DioVec2 vector;
    Switch state;
    uint32_t frame_presses, frame_releases; // not yet shown for a whole frame; each frame shows one
} Action;

typedef struct Travel {
    DioVec2 motion, wheel;
} Travel;

typedef struct Latch {
    ARRAY(DioInputEvent) queue; // their texts are not kept
    ARRAY(Action) actions;
    float values[CONTROL_COUNT];
    Switch switches[CONTROL_COUNT];
    bool pressed_in_frame[CONTROL_COUNT];
    float notches_owed[WHEEL_WAYS];
    DioVec2 pointer, fingers[DIO_MAX_FINGERS];
    bool pointer_is_mouse; // and in the window
    bool interrupted;      // what came up in this step did so by a loss of focus
    bool holding;          // nothing may flip in this step
    bool has_backlog;      // the queue has events that were held
    Travel step_travel, frame_travel, held_travel;
} Latch;

void latch_begin_frame(Latch *latch);

// With `hold`, presses, releases and travel wait.
void latch_step(Latch *latch, bool hold);

// Catches up with what was held, without any of it being seen as a press or a release.
void latch_skip_backlog(Latch *latch);

// After a change to its bindings or dead zone, which is never a press or a release.
void latch_refresh_action(const Latch *latch, Action *action);

// Empties the queue and lets go of everything, without any release being seen.
void latch_reset(Latch *latch);

void latch_release(Latch *latch);

#endif
