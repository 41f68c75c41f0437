#include "game/meter.h"

#include "platform/clock.h"

#include <string.h>

void meter_init(Meter *meter) {
    double now = clock_seconds();
    *meter = (Meter){.frame_start = now, .mark = now};
}

void meter_skip(Meter *meter) { meter->mark = clock_seconds(); }

void meter_charge(Meter *meter, Phase phase) {
    double now = clock_seconds();
    meter->phases[phase] += now - meter->mark;
    meter->mark = now;
}

FrameTimes meter_times(const Meter *meter) {
    FrameTimes times = {.whole = meter->mark - meter->frame_start};
    memcpy(times.phases, meter->phases, sizeof times.phases);
    return times;
}

void meter_end_frame(Meter *meter, DioStats *stats) {
    const double *phases = meter->phases;
    stats->steps = meter->steps;
    stats->frame_seconds = meter->mark - meter->frame_start;
    stats->input_seconds = phases[PHASE_INPUT];
    stats->update_seconds = phases[PHASE_UPDATE];
    stats->animation_seconds = phases[PHASE_ANIMATION];
    stats->collision_seconds = phases[PHASE_COLLISION];
    stats->particle_seconds = phases[PHASE_PARTICLES];
    stats->queued_seconds = phases[PHASE_QUEUED];
    stats->settle_seconds = phases[PHASE_SETTLE];
    stats->draw_seconds = phases[PHASE_DRAW];
    stats->present_seconds = phases[PHASE_PRESENT];
    *meter = (Meter){.frame_start = meter->mark, .mark = meter->mark};
}
