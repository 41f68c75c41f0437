// Play, pause and scrub.
#ifndef DIORAMA_STUDIO_PANELS_TIMELINE_H
#define DIORAMA_STUDIO_PANELS_TIMELINE_H

#include "widgets.h"

extern "C" {
#include "../preview/playhead.h"
}

// Fills the rest of the row. True if the user moved the playhead's time. Space plays and pauses,
// Home goes to the start, and comma and full stop step by a thirtieth of a second. Its places are
// "Play" or "Pause", "Loop", "speed", "track", and "time: " with the seconds, as in "time: 0.50".
bool show_timeline(Playhead &playhead);

#endif
