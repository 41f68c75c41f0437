// Gamepads: giving each a player's number, and reading it.
#include "platform/window_state.h"

#include "core/error.h"

static const DioPadControl axis_controls[SDL_CONTROLLER_AXIS_MAX] = {
    DIO_PAD_LEFT_STICK_X,  DIO_PAD_LEFT_STICK_Y, DIO_PAD_RIGHT_STICK_X,
    DIO_PAD_RIGHT_STICK_Y, DIO_PAD_LEFT_TRIGGER, DIO_PAD_RIGHT_TRIGGER};

bool window_start_pads(Window *window, DioError *error) {
    // SDL would silence them in a window that was never given the focus. The game's input does so
    // only once the focus is lost.
    SDL_SetHintWithPriority(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1", SDL_HINT_DEFAULT);
    SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
    window->pads.started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    return window->pads.started ||
           error_set(error, DIO_ERROR_PLATFORM, "gamepads cannot be used: %s", SDL_GetError());
}

void window_stop_pads(Window *window) {
    if (!window->pads.started) return;
    for (int i = 0; i < DIO_MAX_PLAYERS; i++) {
        SDL_GameController *controller = window->pads.slots[i].controller;
        if (controller) SDL_GameControllerClose(controller);
    }
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

// 0 if it has none.
static int32_t player_of(const Pads *pads, SDL_JoystickID instance) {
    for (int32_t i = 0; i < DIO_MAX_PLAYERS; i++) {
        if (pads->slots[i].controller && pads->slots[i].instance == instance) return i + 1;
    }
    return 0;
}

static void report(Window *window, int32_t player, DioPadControl control, float value) {
    DioInputEvent event = {
        .type = DIO_INPUT_PAD_CHANGE, .player = player, .control = control, .value = value};
    if (player != 0) window_queue_event(window, event);
}

static void report_axis(Window *window, int32_t player, int axis, Sint16 position) {
    bool points_down = axis == SDL_CONTROLLER_AXIS_LEFTY || axis == SDL_CONTROLLER_AXIS_RIGHTY;
    int bounded = SDL_max(position, -SDL_JOYSTICK_AXIS_MAX);
    report(window, player, axis_controls[axis],
           (float)(points_down ? -bounded : bounded) / SDL_JOYSTICK_AXIS_MAX);
}

void window_take_pad_event(Window *window, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERAXISMOTION) {
        const SDL_ControllerAxisEvent *in = &event->caxis;
        if (in->axis >= SDL_CONTROLLER_AXIS_MAX) return;
        report_axis(window, player_of(&window->pads, in->which), in->axis, in->value);
    } else if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT) {
        const SDL_ControllerButtonEvent *in = &event->cbutton;
        report(window, player_of(&window->pads, in->which), (DioPadControl)(DIO_PAD_A + in->button),
               in->state ? 1.0f : 0.0f);
    }
}

void window_report_pad_axes(Window *window) {
    for (int32_t i = 0; i < DIO_MAX_PLAYERS; i++) {
        SDL_GameController *controller = window->pads.slots[i].controller;
        for (int axis = 0; controller && axis < SDL_CONTROLLER_AXIS_MAX; axis++) {
            Sint16 position = SDL_GameControllerGetAxis(controller, (SDL_GameControllerAxis)axis);
            if (position != 0) report_axis(window, i + 1, axis, position);
        }
    }
}

static PadSlot identify(SDL_GameController *controller) {
    SDL_Joystick *joystick = SDL_GameControllerGetJoystick(controller);
    SDL_JoystickGUID guid = SDL_JoystickGetGUID(joystick);
    const char *unit = SDL_JoystickGetSerial(joystick);
    if (!unit) unit = SDL_JoystickPath(joystick);
    return (PadSlot){controller, SDL_JoystickInstanceID(joystick),
                     SDL_crc32(0, guid.data, sizeof guid.data),
                     unit ? SDL_crc32(0, unit, SDL_strlen(unit)) : 0};
}

// The vacant slot that held this very pad, or one of its kind, or else the lowest. NULL if none is.
static PadSlot *slot_for(Pads *pads, const PadSlot *pad) {
    PadSlot *best = NULL;
    int best_likeness = -1;
    for (PadSlot *slot = pads->slots; slot < pads->slots + DIO_MAX_PLAYERS; slot++) {
        int likeness = slot->model != pad->model ? 0 : slot->unit != pad->unit ? 1 : 2;
        if (slot->controller || likeness <= best_likeness) continue;
        best = slot;
        best_likeness = likeness;
    }
    return best;
}

static void connect_pad(Window *window, int device) {
    SDL_GameController *controller = SDL_GameControllerOpen(device);
    if (!controller) return;
    PadSlot pad = identify(controller);
    PadSlot *slot = slot_for(&window->pads, &pad);
    if (!slot) {
        SDL_GameControllerClose(controller);
        return;
    }
    *slot = pad;
    int32_t index = (int32_t)(slot - window->pads.slots);
    SDL_GameControllerSetPlayerIndex(controller, index); // its lights, if it has any
    const char *name = SDL_GameControllerName(controller);
    window_queue_event(window, (DioInputEvent){.type = DIO_INPUT_PAD_CONNECT,
                                               .player = index + 1,
                                               .text = name ? SDL_strdup(name) : NULL});
}

static bool devices_changed(Pads *pads) {
    int count = SDL_NumJoysticks();
    SDL_JoystickID newest = -1;
    for (int device = 0; device < count; device++) {
        SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device);
        newest = SDL_max(newest, instance);
    }
    bool changed = count != pads->device_count || newest != pads->newest_device;
    pads->device_count = count;
    pads->newest_device = newest;
    return changed;
}

// By looking, since SDL's events about this would reach only one of several windows.
void window_find_pads(Window *window) {
    Pads *pads = &window->pads;
    if (!pads->started || !devices_changed(pads)) return;
    for (int32_t i = 0; i < DIO_MAX_PLAYERS; i++) {
        PadSlot *slot = &pads->slots[i];
        if (!slot->controller || SDL_GameControllerGetAttached(slot->controller)) continue;
        SDL_GameControllerClose(slot->controller);
        slot->controller = NULL;
        window_queue_event(window,
                           (DioInputEvent){.type = DIO_INPUT_PAD_DISCONNECT, .player = i + 1});
    }
    for (int device = 0; device < pads->device_count; device++) {
        bool is_new = player_of(pads, SDL_JoystickGetDeviceInstanceID(device)) == 0;
        if (is_new && SDL_IsGameController(device)) connect_pad(window, device);
    }
}
