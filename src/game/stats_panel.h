// The picture of the statistics. It is painted on the processor twice a second, so that it needs no
// node, asset or shader of its own, and its figures stay long enough to be read.
#ifndef DIORAMA_GAME_STATS_PANEL_H
#define DIORAMA_GAME_STATS_PANEL_H

#include "game/meter.h"
#include "text/lettering.h"

#define STATS_PANEL_SECONDS 0.5

// Zero it to start.
typedef struct StatsPanel {
    Arena arena;
    Lettering lettering;
    Page page;
    int32_t scale;
    FrameTimes sum; // of the frames since it was painted
    double longest;
    uint32_t frames;
} StatsPanel;

void stats_panel_release(StatsPanel *panel);

void stats_panel_add_frame(StatsPanel *panel, const FrameTimes *times);

static inline bool stats_panel_is_due(const StatsPanel *panel, int32_t scale) {
    return panel->scale != scale || panel->sum.whole >= STATS_PANEL_SECONDS;
}

// With the mean of the frames that were added, of which there must be one. It allocates only when
// the scale is new.
bool stats_panel_paint(StatsPanel *panel, int32_t scale, const DioStats *counts,
                       const DioMemoryStats *memory, DioError *error);

#endif
