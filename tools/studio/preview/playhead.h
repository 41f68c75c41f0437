// A place in time, which the timeline shows and moves.
#ifndef DIORAMA_STUDIO_PREVIEW_PLAYHEAD_H
#define DIORAMA_STUDIO_PREVIEW_PLAYHEAD_H

#include <stdbool.h>

typedef struct Playhead {
    float time, duration; // seconds; with no duration there is nothing to play
    float speed;
    bool is_playing, loops;
    bool is_held; // by the user, who is scrubbing: it stands still, and goes on when let go
} Playhead;

// At the start, playing and looping.
Playhead playhead_make(float duration);

// Moves it on if it is playing. True if its time changed.
bool playhead_advance(Playhead *playhead, float seconds);

// Clamped to the duration.
void playhead_seek(Playhead *playhead, float time);

// Plays or pauses. Playing from the end starts again.
void playhead_toggle(Playhead *playhead);

// Seconds between a ruler's marks: the least of 1, 2 or 5 times a power of ten that is at least
// `least`.
float ruler_step(float least);

#endif
