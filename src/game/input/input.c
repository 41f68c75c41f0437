// The way of an event from its source to the game.
#include "game/input/state.h"

#include "game/cameras.h"
#include "game/input/event.h"

#include <diorama/replay.h>
#include <diorama/timing.h>

#include <stdlib.h>
#include <string.h>

bool input_create(DioApp *app, DioError *error) {
    Input *input = app->input = calloc(1, sizeof *input);
    if (!input) return error_no_memory(error);
    window_size(app->window, &input->real.width, &input->real.height);
    input->real.pixel_ratio = window_pixel_ratio(app->window);
    input->seen = input->real;
    regions_init(&input->regions);
    DioError no_pads;
    if (!app->options.headless && !window_start_pads(app->window, &no_pads)) {
        log_write(&app->assets->log, DIO_LOG_WARNING, "%s", no_pads.message);
    }
    return true;
}

void input_drop_sent_events(Input *input) {
    for (uint32_t i = input->next_sent; i < input->sent.count; i++) {
        event_free_texts(&input->sent.items[i]);
    }
    input->sent.count = input->next_sent = 0;
}

void input_destroy(DioApp *app) {
    Input *input = app->input;
    if (!input) return;
    tape_release(app);
    input_drop_sent_events(input);
    latch_release(&input->latch);
    regions_release(&input->regions);
    free(input->sent.items);
    free(input->clipboard);
    free(input);
    app->input = NULL;
}

void input_start_afresh(Input *input) {
    latch_reset(&input->latch);
    input->fingers_down = 0;
    input->pointer_finger = 0;
    input->must_restate = true;
}

static bool note_pad(char name[PAD_NAME_SIZE], const char *new_name) {
    bool was_connected = name[0] != '\0';
    text_format(name, PAD_NAME_SIZE, "%s", new_name);
    return was_connected != (name[0] != '\0');
}

// False if the event says only what was known.
static bool note(Surroundings *known, const DioInputEvent *event) {
    switch (event->type) {
    case DIO_INPUT_RESIZE: {
        float ratio = event->pixel_ratio > 0 ? event->pixel_ratio : 1;
        if (known->width == event->width && known->height == event->height &&
            known->pixel_ratio == ratio)
            return false;
        known->width = event->width;
        known->height = event->height;
        known->pixel_ratio = ratio;
        return true;
    }
    case DIO_INPUT_FOCUS:
    case DIO_INPUT_BLUR:
        if (known->blurred == (event->type == DIO_INPUT_BLUR)) return false;
        known->blurred = !known->blurred;
        return true;
    case DIO_INPUT_POINTER_DOWN:
    case DIO_INPUT_POINTER_UP:
    case DIO_INPUT_POINTER_MOVE:
        known->pointer = (DioVec2){event->x, event->y};
        known->pointer_inside = true;
        return true;
    case DIO_INPUT_POINTER_LEAVE: known->pointer_inside = false; return true;
    case DIO_INPUT_PAD_CONNECT:
        return note_pad(known->pad_names[event->player - 1],
                        event->text && event->text[0] ? event->text : "Gamepad");
    case DIO_INPUT_PAD_DISCONNECT: return note_pad(known->pad_names[event->player - 1], "");
    default: return true;
    }
}

// Writes the pointer events that a touch causes, and returns how many there are.
static uint32_t follow_finger(Input *input, const DioInputEvent *touch, DioInputEvent out[2]) {
    if (touch->type < DIO_INPUT_TOUCH_DOWN || touch->type > DIO_INPUT_TOUCH_MOVE) return 0;
    if (touch->type == DIO_INPUT_TOUCH_DOWN) {
        if (input->fingers_down == 0) input->pointer_finger = touch->finger;
        input->fingers_down |= 1u << touch->finger;
    }
    if (touch->type == DIO_INPUT_TOUCH_UP) input->fingers_down &= ~(1u << touch->finger);
    if (touch->finger != input->pointer_finger) return 0;
    out[0] = *touch;
    out[0].type = DIO_INPUT_POINTER_MOVE;
    if (touch->type == DIO_INPUT_TOUCH_MOVE) return 1;
    out[0].button = DIO_BUTTON_LEFT;
    out[0].type = DIO_INPUT_POINTER_DOWN;
    if (touch->type == DIO_INPUT_TOUCH_DOWN) return 1;
    out[0].type = DIO_INPUT_POINTER_UP;
    out[1] = (DioInputEvent){.type = DIO_INPUT_POINTER_LEAVE, .finger = touch->finger};
    input->pointer_finger = 0;
    return 2;
}

static void tell_game(DioApp *app, const DioInputEvent *event) {
    if (!app->input->on_input || app->destroyed) return;
    Caller caller = callback_begin(app, (Scope){.persistent = true});
    bool was_paused = app->pause.by_game;
    app->input->on_input(app, event, app->input->user);
    app->input->event_resumed |= was_paused && !app->pause.by_game;
    callback_end(app, caller);
}

void input_deliver(DioApp *app, const DioInputEvent *event) {
    Input *input = app->input;
    // A pad, unlike the keyboard, goes on sending while the player is in another program.
    if (event->type == DIO_INPUT_PAD_CHANGE && input->seen.blurred) return;
    if (input->tape.mode == TAPE_RECORDING) recording_add_event(&input->tape.recording, event);
    if (event->type == DIO_INPUT_RESIZE) window_take_size(app->window, event);
    bool is_news = note(&input->seen, event);
    if (!is_news && event->type != DIO_INPUT_PAD_DISCONNECT) return;

    DioInputEvent events[3] = {*event};
    uint32_t count = 1 + follow_finger(input, event, events + 1);
    bool queued = true;
    for (uint32_t i = 0; i < count; i++) queued &= ARRAY_PUSH(input->latch.queue, events[i]);
    if (!queued) log_write(&app->assets->log, DIO_LOG_ERROR, "out of memory, so input was lost");

    if (event->type == DIO_INPUT_RESIZE) {
        if (input->tape.mode == TAPE_REPLAYING) window_fit_picture(app->window);
        bus_resized(app);
    } else if (event->type == DIO_INPUT_FOCUS || event->type == DIO_INPUT_BLUR) {
        pause_set_focus(app, event->type == DIO_INPUT_FOCUS);
    }
    for (uint32_t i = 0; i < count && is_news; i++) tell_game(app, &events[i]);
}

static void deliver_unless_replaying(DioApp *app, DioInputEvent event) {
    if (app->input->tape.mode != TAPE_REPLAYING) input_deliver(app, &event);
}

static void restate_surroundings(DioApp *app) {
    Input *input = app->input;
    if (!input->must_restate || input->tape.mode == TAPE_REPLAYING) return;
    input->must_restate = false;
    Surroundings *real = &input->real;
    if (app->options.headless) {
        window_size(app->window, &real->width, &real->height);
        real->pixel_ratio = window_pixel_ratio(app->window);
    }
    deliver_unless_replaying(app, (DioInputEvent){.type = DIO_INPUT_RESIZE,
                                                  .width = real->width,
                                                  .height = real->height,
                                                  .pixel_ratio = real->pixel_ratio});
    deliver_unless_replaying(
        app, (DioInputEvent){.type = real->blurred ? DIO_INPUT_BLUR : DIO_INPUT_FOCUS});
    deliver_unless_replaying(app, (DioInputEvent){.type = DIO_INPUT_POINTER_MOVE,
                                                  .x = real->pointer.x,
                                                  .y = real->pointer.y});
    if (!real->pointer_inside) {
        deliver_unless_replaying(app, (DioInputEvent){.type = DIO_INPUT_POINTER_LEAVE});
    }
    for (int32_t player = 1; player <= DIO_MAX_PLAYERS; player++) {
        const char *name = real->pad_names[player - 1];
        deliver_unless_replaying(
            app, (DioInputEvent){.type = name[0] ? DIO_INPUT_PAD_CONNECT : DIO_INPUT_PAD_DISCONNECT,
                                 .player = player,
                                 .text = name[0] ? name : NULL});
    }
}

static void take_live_event(DioApp *app, const DioInputEvent *event) {
    restate_surroundings(app);
    note(&app->input->real, event);
    deliver_unless_replaying(app, *event);
}

// What a callback sends meanwhile waits for the next time, so that an echo cannot go on for ever.
static void take_sent_events(DioApp *app) {
    Input *input = app->input;
    restate_surroundings(app);
    uint32_t due = input->sent.count - input->next_sent;
    for (; due > 0 && input->next_sent < input->sent.count; due--) {
        DioInputEvent event = input->sent.items[input->next_sent++];
        take_live_event(app, &event);
        event_free_texts(&event);
    }
    if (input->next_sent == input->sent.count) input_drop_sent_events(input);
}

static Moment this_moment(const DioApp *app) {
    return (Moment){stages_top_owner(&app->stages), app->pause.by_game};
}

static void begin_frame(DioApp *app) {
    latch_begin_frame(&app->input->latch);
    app->input->frame = this_moment(app);
    app->input->step_is_over = true;
}

void input_poll(DioApp *app) {
    begin_frame(app);
    tape_play_events(app);
    take_sent_events(app);
    DioInputEvent event;
    while (window_next_event(app->window, &event)) take_live_event(app, &event);
}

float input_before_step(DioApp *app, float seconds) {
    if (!app->loop.in_frame) begin_frame(app);
    app->input->step_is_over = true;
    if (input_needs_determinism(app)) {
        // Left to the next picture, it would frame the world at a moment that no replay can know.
        if (!cameras_provide(app))
            log_write(&app->assets->log, DIO_LOG_ERROR, "out of memory for a camera");
    }
    tape_play_events(app);
    take_sent_events(app);
    // A callback may just have begun a recording or a replay.
    restate_surroundings(app);
    tape_play_events(app);
    return tape_step(&app->input->tape, seconds);
}

void input_step(DioApp *app) {
    // A hit-stop keeps presses for the game that it holds; a pause gives them to whatever runs.
    latch_step(&app->input->latch, dio_app_is_frozen(app) && !dio_app_is_paused(app));
    app->input->step = this_moment(app);
    app->input->step.paused |= app->input->event_resumed;
    app->input->event_resumed = false;
    app->input->step_is_over = false;
    regions_step(app);
}

void input_note_stage_change(DioApp *app) { latch_skip_backlog(&app->input->latch); }

bool input_shows_edges(const DioApp *app) {
    const Input *input = app->input;
    if (app->callback_depth == 0) return true;
    if (caller_is_covered(app) || (input_reads_step(app) && input->step_is_over)) return false;
    Moment then = input_reads_step(app) ? input->step : input->frame, now = this_moment(app);
    return then.top_owner == now.top_owner && (now.paused || !then.paused);
}

void dio_app_on_input(DioApp *app, DioInputCallback callback, void *user) {
    if (!app) return;
    app->input->on_input = callback;
    app->input->user = user;
}

static bool send(DioApp *app, const DioInputEvent *given, size_t size, DioError *error) {
    DioInputEvent event = {0};
    if (!given) return error_set(error, DIO_ERROR_ARGUMENT, "%s", "event is NULL");
    memcpy(&event, given, size < sizeof event ? size : sizeof event);
    if (!event_check(&event, error)) return false;
    if (event.type == DIO_INPUT_RESIZE && !app->options.headless) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "only a headless app can be sent a RESIZE; a window has its own size");
    }
    if (dio_replay_is_playing(app)) return true;
    return (ARRAY_RESERVE(app->input->sent, 1) && event_own_texts(&event) &&
            ARRAY_PUSH(app->input->sent, event)) ||
           error_no_memory(error);
}

bool dio_input_send_sized(DioApp *app, const DioInputEvent *event, size_t size, DioError *error) {
    DioError failure;
    if (!app_require(app, "dio_input_send", &failure)) return app_report(app, &failure, error);
    if (send(app, event, size, &failure)) return true;
    error_prefix(&failure, "dio_input_send");
    return app_report(app, &failure, error);
}
