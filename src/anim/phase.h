// Where in a clip the particles of an emitter are: the formulas of docs/swarms.md.
#ifndef DIORAMA_ANIM_PHASE_H
#define DIORAMA_ANIM_PHASE_H

#include <math.h>
#include <stdbool.h>

typedef struct ClipPace {
    float duration, speed;
    bool loops;
} ClipPace;

// Seconds into the clip. The clock is a double, which keeps the fraction of a late time.
static inline float pace_shared_time(ClipPace pace, double clock) {
    if (!(pace.duration > 0)) return 0;
    double time = clock * pace.speed;
    if (pace.loops) return (float)(time - pace.duration * floor(time / pace.duration));
    return (float)fmin(fmax(pace.speed < 0 ? pace.duration + time : time, 0), pace.duration);
}

// A particle's phase is start + rate * its own number, wrapped or clamped into 0..1.
typedef struct PhaseLine {
    float start, rate;
} PhaseLine;

// Its number is a random one from 0 to 1.
static inline PhaseLine pace_random_phases(ClipPace pace, double clock) {
    if (!(pace.duration > 0)) return (PhaseLine){0, 0};
    return (PhaseLine){pace_shared_time(pace, clock) / pace.duration, 1};
}

// Its number is its age over its lifetime.
static inline PhaseLine pace_lifetime_phases(ClipPace pace) {
    if (!(pace.duration > 0)) return (PhaseLine){0, 0};
    return (PhaseLine){pace.speed < 0 && !pace.loops ? 1.0f : 0.0f, pace.speed};
}

#endif
