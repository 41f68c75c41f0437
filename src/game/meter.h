// Sharing real time out among the phases of a frame.
#ifndef DIORAMA_GAME_METER_H
#define DIORAMA_GAME_METER_H

#include <diorama/stats.h>

typedef enum Phase {
    PHASE_INPUT,
    PHASE_UPDATE,
    PHASE_ANIMATION,
    PHASE_COLLISION,
    PHASE_PARTICLES,
    PHASE_QUEUED,
    PHASE_SETTLE,
    PHASE_DRAW,
    PHASE_PRESENT,
    PHASE_COUNT,
} Phase;

typedef struct FrameTimes {
    double whole, phases[PHASE_COUNT];
} FrameTimes;

typedef struct Meter {
    double frame_start, mark;
    double phases[PHASE_COUNT]; // so far in this frame, as are the steps
    int64_t steps;
} Meter;

void meter_init(Meter *meter);

// The time since the last call was no phase's.
void meter_skip(Meter *meter);

// It was this one's.
void meter_charge(Meter *meter, Phase phase);

// Up to the last of those calls.
FrameTimes meter_times(const Meter *meter);

// Writes the steps and the times into `stats`, and starts the next frame.
void meter_end_frame(Meter *meter, DioStats *stats);

#endif
