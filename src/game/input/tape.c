// Starting, running and ending recordings and replays.
#include "game/input/state.h"

#include "game/input/event.h"

#include <diorama/replay.h>

#include <stdlib.h>

static void clear(Tape *tape) {
    recording_release(&tape->recording);
    free(tape->path);
    *tape = (Tape){0};
}

static void end_replay(Input *input) {
    clear(&input->tape);
    input_start_afresh(input);
}

void tape_play_events(DioApp *app) {
    Tape *tape = &app->input->tape;
    while (tape->mode == TAPE_REPLAYING) {
        if (tape->next_entry == tape->recording.entries.count) {
            end_replay(app->input);
            return;
        }
        const Entry *entry = &tape->recording.entries.items[tape->next_entry];
        if (entry->steps > 0) return;
        tape->next_entry++;
        DioInputEvent event = entry->event; // a copy, since its callback may end the replay
        if (event_own_texts(&event)) {
            input_deliver(app, &event);
            event_free_texts(&event);
        } else {
            log_write(&app->assets->log, DIO_LOG_ERROR, "out of memory, so input was lost");
        }
    }
}

float tape_step(Tape *tape, float seconds) {
    if (tape->mode == TAPE_RECORDING) recording_add_step(&tape->recording, seconds);
    if (tape->mode != TAPE_REPLAYING) return seconds;
    Entry *run = &tape->recording.entries.items[tape->next_entry];
    tape->steps_left--;
    if (--run->steps == 0) tape->next_entry++;
    return run->seconds;
}

void tape_release(DioApp *app) {
    dio_replay_stop(app, NULL);
    clear(&app->input->tape);
}

bool input_needs_determinism(const DioApp *app) { return app->input->tape.mode != TAPE_OFF; }

static bool may_start(const DioApp *app, const char *path, const char *function, DioError *error) {
    if (!app_require(app, function, error)) return false;
    if (!path) return error_set(error, DIO_ERROR_ARGUMENT, "%s: path is NULL", function);
    bool recording = app->input->tape.mode == TAPE_RECORDING;
    return (!recording && !dio_replay_is_playing(app)) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s: a %s is under way; call dio_replay_stop first",
                     function, recording ? "recording" : "replay");
}

static void start(Input *input, Tape tape) {
    clear(&input->tape);
    input->tape = tape;
    input_drop_sent_events(input);
    input_start_afresh(input);
}

bool dio_replay_record(DioApp *app, const char *path, DioError *error) {
    DioError failure;
    Tape tape = {.mode = TAPE_RECORDING};
    if (!may_start(app, path, __func__, &failure) ||
        !recording_write(&tape.recording, path, &failure)) {
        return app_report(app, &failure, error);
    }
    tape.path = text_copy(path);
    if (!tape.path) return error_no_memory(&failure) || app_report(app, &failure, error);
    start(app->input, tape);
    return true;
}

bool dio_replay_play(DioApp *app, const char *path, DioError *error) {
    DioError failure;
    Tape tape = {.mode = TAPE_REPLAYING};
    if (!may_start(app, path, __func__, &failure) ||
        !recording_read(&tape.recording, path, &failure)) {
        clear(&tape);
        return app_report(app, &failure, error);
    }
    const Entry *entries = tape.recording.entries.items;
    uint32_t count = tape.recording.entries.count;
    for (uint32_t i = 0; i < count; i++) tape.steps_left += entries[i].steps;
    // At once, for whatever the game lays out before its first step.
    if (count > 0 && entries[0].event.type == DIO_INPUT_RESIZE) {
        window_take_size(app->window, &entries[0].event);
    }
    start(app->input, tape);
    return true;
}

bool dio_replay_is_playing(const DioApp *app) { return app && app->input->tape.steps_left > 0; }

bool dio_replay_stop(DioApp *app, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    Tape *tape = &app->input->tape;
    if (tape->mode == TAPE_REPLAYING) end_replay(app->input);
    if (tape->mode != TAPE_RECORDING) return true;
    bool written = recording_write(&tape->recording, tape->path, &failure);
    if (written || tape->recording.incomplete) clear(tape);
    return written || app_report(app, &failure, error);
}
