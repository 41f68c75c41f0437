// The clock of a clip, which models and sprites share so that both play by the same rules.
#ifndef DIORAMA_SCENE_PLAYHEAD_H
#define DIORAMA_SCENE_PLAYHEAD_H

#include "core/vector.h"
#include "scene/cues.h"

#define LARGEST_SPEED 1e6f
#define LONGEST_FADE 1e6f

typedef struct Playhead {
    float time, speed;
    bool loop, paused, finished;
    bool is_watched; // it has cues, or something happens at the clip's end
    bool end_is_watched;
    bool next_loops;
    bool is_due;      // some callbacks may be due in this step
    bool completes;   // on_done is among them
    const void *next; // the clip that follows, of the type that its player uses; or NULL
    ClipCall on_done;
    Cues *cues; // owned, and kept from clip to clip; or NULL
} Playhead;

// All that a playhead needs to know of a clip.
typedef struct ClipSpan {
    const char *name;
    float duration;
} ClipSpan;

bool play_options_read(const DioClipOptions *given, DioClipOptions *checked, DioError *error);

void playhead_start(Playhead *head, const DioClipOptions *checked, float duration,
                    const void *next);
void playhead_stop(Playhead *head);

static inline bool playhead_is_moving(const Playhead *head) {
    return !head->paused && !head->finished;
}

static inline float playhead_fit(const Playhead *head, float time, float duration) {
    if (time >= 0 && time < duration) return time;
    if (!head->loop || duration == 0) return float_clamp(time, 0, duration);
    return float_clamp(time - floorf(time / duration) * duration, 0, duration);
}

// Returns the time that it would have reached in a clip without ends.
static inline float playhead_advance(Playhead *head, float seconds, float duration) {
    float unbounded = head->time + seconds * head->speed;
    head->time = playhead_fit(head, unbounded, duration);
    if (!head->loop) head->finished = head->speed < 0 ? unbounded <= 0 : unbounded >= duration;
    return unbounded;
}

// For one that is watched, after an advance from `before`. True if the next clip must follow now.
bool playhead_watch(Playhead *head, float before, float unbounded, ClipSpan clip);

// Moves on to the next clip, with the seconds that the last one left over, and returns those.
float playhead_follow(Playhead *head, float unbounded, float duration, ClipSpan next);

void playhead_seek(Playhead *head, float time, float duration);
void playhead_set_speed(Playhead *head, float speed, float duration);

// `duration` is the current clip's, and `time` is within `clip`. False if there is no memory.
bool playhead_add_cue(Playhead *head, float duration, const char *clip, float time, ClipCall call);

// The next of this step's callbacks, in the clip's order. False, and no longer due, after the last.
bool playhead_take_call(Playhead *head, ClipCall *call);

#endif
