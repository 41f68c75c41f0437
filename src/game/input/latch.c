#include "game/input/latch.h"

#include "core/vector.h"

#include <stdlib.h>
#include <string.h>

// Apart, so that a stick that trembles at the edge presses once.
#define PRESS_AT 0.5f
#define RELEASE_AT 0.4f

#define MOST_NOTCHES_OWED 8.0f // a spun wheel does not go on pressing for long

static float length_of(DioVec2 v) { return sqrtf(v.x * v.x + v.y * v.y); }

static bool would_flip(Switch state, float value) {
    return state.down ? value < RELEASE_AT : value >= PRESS_AT;
}

// The dead zone is round, and what lies beyond it is stretched to start from 0.
static DioVec2 read_binding(const Latch *latch, const Binding *binding, int32_t player,
                            float dead_zone) {
    float ways[BINDING_STICK] = {0};
    for (uint32_t i = 0; i < binding->count; i++) {
        Control control = binding->controls[i];
        if (control_player(control) == ANY_PLAYER) control = control_for_player(control, player);
        ways[i] = latch->values[control];
    }
    DioVec2 raw = {binding->count == BINDING_BUTTON ? ways[0] : ways[1] - ways[0],
                   ways[3] - ways[2]};
    float length = length_of(raw);
    if (length <= dead_zone) return (DioVec2){0, 0};
    float wanted = (float_min(length, 1) - dead_zone) / (1 - dead_zone);
    return (DioVec2){raw.x / length * wanted, raw.y / length * wanted};
}

static bool takes_any_pad(const Binding *binding) {
    for (uint32_t i = 0; i < binding->count; i++) {
        Control control = binding->controls[i];
        if (control >= FIRST_PAD && control_player(control) == ANY_PLAYER) return true;
    }
    return false;
}

// Directions add up, so that two keys from different clusters make a diagonal or cancel.
static DioVec2 read_action(const Latch *latch, const Action *action) {
    DioVec2 sum = {0, 0};
    for (uint32_t i = 0; i < action->bindings.list.count; i++) {
        const Binding *binding = &action->bindings.list.items[i];
        int32_t players = takes_any_pad(binding) ? DIO_MAX_PLAYERS : 1;
        DioVec2 strongest = {0, 0};
        for (int32_t player = 1; player <= players; player++) {
            DioVec2 one = read_binding(latch, binding, player, action->dead_zone);
            if (length_of(one) > length_of(strongest)) strongest = one;
        }
        sum.x =
            binding->count == BINDING_BUTTON ? float_max(sum.x, strongest.x) : sum.x + strongest.x;
        sum.y += strongest.y;
    }
    float length = length_of(sum);
    return length > 1 ? (DioVec2){sum.x / length, sum.y / length} : sum;
}

static bool uses(const Action *action, Control control) {
    Control on_any_pad = control_for_player(control, ANY_PLAYER);
    for (uint32_t i = 0; i < action->bindings.list.count; i++) {
        const Binding *binding = &action->bindings.list.items[i];
        for (uint32_t j = 0; j < binding->count; j++) {
            if (binding->controls[j] == control || binding->controls[j] == on_any_pad) return true;
        }
    }
    return false;
}

static bool must_wait(const Latch *latch, Switch state, float value) {
    return (state.flipped || latch->holding) && would_flip(state, value);
}

static bool any_action_must_wait(const Latch *latch, Control control) {
    for (uint32_t i = 0; i < latch->actions.count; i++) {
        const Action *action = &latch->actions.items[i];
        if (uses(action, control) &&
            must_wait(latch, action->state, length_of(read_action(latch, action)))) {
            return true;
        }
    }
    return false;
}

static bool follow(Switch *state, float value) {
    if (!would_flip(*state, value)) return false;
    *state = (Switch){!state->down, true};
    return true;
}

// False, with nothing changed, if it must wait for another step.
static bool set_control(Latch *latch, Control control, float value) {
    float before = latch->values[control];
    if (value == before) return true;
    latch->values[control] = value;
    if (must_wait(latch, latch->switches[control], value) || any_action_must_wait(latch, control)) {
        latch->values[control] = before;
        return false;
    }
    if (follow(&latch->switches[control], value) && latch->switches[control].down) {
        latch->pressed_in_frame[control] = true;
    }
    for (uint32_t i = 0; i < latch->actions.count; i++) {
        Action *action = &latch->actions.items[i];
        if (!uses(action, control)) continue;
        action->vector = read_action(latch, action);
        if (!follow(&action->state, length_of(action->vector))) continue;
        ++*(action->state.down ? &action->frame_presses : &action->frame_releases);
    }
    return true;
}

static bool let_go(Latch *latch, uint32_t first, uint32_t count) {
    bool all = true;
    for (uint32_t i = first; i < first + count; i++) all &= set_control(latch, (Control)i, 0);
    return all;
}

static bool apply_pad_change(Latch *latch, const DioInputEvent *event) {
    Control control = control_of_pad(event->player, event->control);
    if (event->control < DIO_PAD_LEFT_STICK_X) return set_control(latch, control, event->value);
    bool positive = event->value > 0;
    return set_control(latch, (Control)(control + !positive), 0) &&
           set_control(latch, (Control)(control + positive), fabsf(event->value));
}

static bool any_button_flipped(const Latch *latch) {
    for (uint32_t control = FIRST_MOUSE_BUTTON; control < FIRST_WHEEL_WAY; control++) {
        if (latch->switches[control].flipped) return true;
    }
    return false;
}

static void add_to_both(DioVec2 *step, DioVec2 *frame, const DioInputEvent *event) {
    *step = (DioVec2){step->x + event->dx, step->y + event->dy};
    *frame = (DioVec2){frame->x + event->dx, frame->y + event->dy};
}

// A step that has a press or release leaves the pointer where that happened.
static bool apply_pointer(Latch *latch, const DioInputEvent *event) {
    bool moves = event->x != latch->pointer.x || event->y != latch->pointer.y;
    if (moves && any_button_flipped(latch)) return false;
    if (event->type == DIO_INPUT_POINTER_MOVE) {
        add_to_both(&latch->step_travel.motion, &latch->frame_travel.motion, event);
    } else if (!set_control(latch, control_of_button(event->button),
                            event->type == DIO_INPUT_POINTER_DOWN ? 1.0f : 0.0f)) {
        return false;
    }
    latch->pointer = (DioVec2){event->x, event->y};
    latch->pointer_is_mouse = event->finger == 0;
    return true;
}

static bool apply_touch(Latch *latch, const DioInputEvent *event) {
    Control control = control_of_finger(event->finger);
    bool applies =
        event->type == DIO_INPUT_TOUCH_MOVE
            ? !latch->switches[control].flipped
            : set_control(latch, control, event->type == DIO_INPUT_TOUCH_DOWN ? 1.0f : 0.0f);
    if (applies) latch->fingers[event->finger - 1] = (DioVec2){event->x, event->y};
    return applies;
}

static void owe_notches(float negative_and_positive[2], float notches) {
    if (notches == 0) return;
    float *owed = &negative_and_positive[notches > 0];
    *owed = float_min(*owed + fabsf(notches), MOST_NOTCHES_OWED);
}

// False if some of it must wait. Applying it again then does the rest.
static bool apply(Latch *latch, const DioInputEvent *event) {
    switch (event->type) {
    case DIO_INPUT_KEY_DOWN: return event->repeat || set_control(latch, (Control)event->key, 1);
    case DIO_INPUT_KEY_UP: return set_control(latch, (Control)event->key, 0);
    case DIO_INPUT_POINTER_DOWN:
    case DIO_INPUT_POINTER_UP:
    case DIO_INPUT_POINTER_MOVE: return apply_pointer(latch, event);
    case DIO_INPUT_POINTER_LEAVE:
        if (any_button_flipped(latch)) return false;
        latch->pointer_is_mouse = false;
        return true;
    case DIO_INPUT_WHEEL:
        add_to_both(&latch->step_travel.wheel, &latch->frame_travel.wheel, event);
        owe_notches(&latch->notches_owed[WHEEL_LEFT], event->dx);
        owe_notches(&latch->notches_owed[WHEEL_DOWN], event->dy);
        return true;
    case DIO_INPUT_TOUCH_DOWN:
    case DIO_INPUT_TOUCH_UP:
    case DIO_INPUT_TOUCH_MOVE: return apply_touch(latch, event);
    case DIO_INPUT_PAD_CHANGE: return apply_pad_change(latch, event);
    case DIO_INPUT_PAD_DISCONNECT:
        return let_go(latch, control_of_pad(event->player, DIO_PAD_A), PAD_CONTROLS);
    case DIO_INPUT_BLUR:
        if (any_button_flipped(latch)) return false; // a click that came first still counts
        latch->interrupted = true;
        return let_go(latch, 0, CONTROL_COUNT);
    default: return true;
    }
}

// Each notch is a press that lasts one step. They are kept out of the queue, which they would hold
// up.
static void turn_wheel(Latch *latch) {
    for (uint32_t way = 0; way < WHEEL_WAYS; way++) {
        Control control = (Control)(FIRST_WHEEL_WAY + way);
        if (latch->switches[control].down) {
            set_control(latch, control, 0);
        } else if (latch->notches_owed[way] >= 1 && set_control(latch, control, 1)) {
            latch->notches_owed[way]--;
        }
    }
}

void latch_begin_frame(Latch *latch) {
    latch->frame_travel = (Travel){0};
    memset(latch->pressed_in_frame, 0, sizeof latch->pressed_in_frame);
    for (uint32_t i = 0; i < latch->actions.count; i++) {
        Action *action = &latch->actions.items[i];
        action->frame_presses -= action->frame_presses > 0;
        action->frame_releases -= action->frame_releases > 0;
    }
}

static void forget_flips(Latch *latch) {
    for (uint32_t i = 0; i < CONTROL_COUNT; i++) latch->switches[i].flipped = false;
    for (uint32_t i = 0; i < latch->actions.count; i++)
        latch->actions.items[i].state.flipped = false;
}

void latch_step(Latch *latch, bool hold) {
    latch->step_travel = latch->held_travel;
    latch->interrupted = false;
    latch->holding = hold;
    forget_flips(latch);
    DioInputEvent *queue = latch->queue.items;
    uint32_t applied = 0;
    while (applied < latch->queue.count && apply(latch, &queue[applied])) applied++;
    latch->queue.count -= applied;
    if (applied > 0) memmove(queue, queue + applied, latch->queue.count * sizeof *queue);
    latch->has_backlog = (latch->has_backlog || hold) && latch->queue.count > 0;
    turn_wheel(latch);
    latch->held_travel = hold ? latch->step_travel : (Travel){0};
    if (hold) latch->step_travel = (Travel){0};
}

void latch_skip_backlog(Latch *latch) {
    latch->held_travel = (Travel){0};
    if (!latch->has_backlog) return;
    while (latch->has_backlog) latch_step(latch, false);
    forget_flips(latch);
    for (uint32_t i = 0; i < latch->actions.count; i++) {
        latch->actions.items[i].frame_presses = latch->actions.items[i].frame_releases = 0;
    }
}

void latch_refresh_action(const Latch *latch, Action *action) {
    action->vector = read_action(latch, action);
    if (!would_flip(action->state, length_of(action->vector))) return;
    action->state = (Switch){!action->state.down, false};
}

void latch_reset(Latch *latch) {
    *latch = (Latch){.queue = latch->queue, .actions = latch->actions, .pointer = latch->pointer};
    latch->queue.count = 0;
    for (uint32_t i = 0; i < latch->actions.count; i++) {
        Action *action = &latch->actions.items[i];
        *action = (Action){
            .name = action->name, .bindings = action->bindings, .dead_zone = action->dead_zone};
    }
}

void latch_release(Latch *latch) {
    for (uint32_t i = 0; i < latch->actions.count; i++) {
        free(latch->actions.items[i].name);
        bindings_release(&latch->actions.items[i].bindings);
    }
    free(latch->actions.items);
    free(latch->queue.items);
}
