// What the files of input share.
//
//     window, dio_input_send or replay ─► input_deliver ─► latch ─► actions, pointer and regions
//                                          └─► the recording, and the game's raw callback
#ifndef DIORAMA_GAME_INPUT_STATE_H
#define DIORAMA_GAME_INPUT_STATE_H

#include "game/input/input.h"
#include "game/input/latch.h"
#include "game/input/recording.h"
#include "game/input/regions.h"

enum { PAD_NAME_SIZE = 128, REMEMBERED_MISTAKES = 32 };

// What lasts between events, and so must be said again when a recording starts or a replay ends.
typedef struct Surroundings {
    int32_t width, height;
    float pixel_ratio;
    bool blurred;
    bool pointer_inside;
    DioVec2 pointer;
    char pad_names[DIO_MAX_PLAYERS][PAD_NAME_SIZE]; // "" where there is none
} Surroundings;

typedef enum TapeMode { TAPE_OFF, TAPE_RECORDING, TAPE_REPLAYING } TapeMode;

typedef struct Tape {
    TapeMode mode;
    Recording recording;
    char *path;          // that is being recorded to
    uint64_t steps_left; // this and the rest are for a replay
    uint32_t next_entry, next_paste;
} Tape;

// How things stood as a step or a frame began.
typedef struct Moment {
    uint32_t top_owner;
    bool paused;
} Moment;

struct Input {
    DioInputCallback on_input;
    void *user;
    Surroundings real, seen; // they differ in a replay
    bool must_restate;
    ARRAY(DioInputEvent) sent; // with their own texts; those before `next_sent` are gone
    uint32_t next_sent;
    uint32_t fingers_down;  // a bit each
    int32_t pointer_finger; // or 0
    Latch latch;
    Moment step, frame;
    bool step_is_over;
    bool event_resumed; // the raw callback ended a pause, for an event that no step has seen yet
    Regions regions;
    Tape tape;
    char *clipboard; // as last read; in a headless app, the clipboard itself
    char control_name[CONTROL_NAME_SIZE];
    uint32_t mistakes[REMEMBERED_MISTAKES], mistake_count; // hashes of unknown names, to log once
};

// Hands a checked event to the game. It runs callbacks, so the app must be held.
void input_deliver(DioApp *app, const DioInputEvent *event);

void input_drop_sent_events(Input *input);

// Forgets what is held or queued, and has the real surroundings stated before any further event.
void input_start_afresh(Input *input);

// Delivers a replay's events up to its next step, or else to its end.
void tape_play_events(DioApp *app);

// Records or replays a step, and returns its length.
float tape_step(Tape *tape, float seconds);

// Writes a recording that is under way.
void tape_release(DioApp *app);

// Callbacks read the step. A stage's draw, and a game's own loop, read the frame.
static inline bool input_reads_step(const DioApp *app) {
    return app->callback_depth > 0 && !app->stages.drawing;
}

// Whether presses, releases and motion may be told to the caller. They must not reach what they
// have just brought to the top or woken, or the press that opened a menu would close it too.
bool input_shows_edges(const DioApp *app);

#endif
