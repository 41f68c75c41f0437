// The thread behind live reload: it watches the files that each asset came from, and reads the
// asset again when they have changed and settled. These functions are for the main thread, and do
// no file work.
#ifndef DIORAMA_GAME_RELOAD_TRACKER_H
#define DIORAMA_GAME_RELOAD_TRACKER_H

#include "asset/registry.h"

typedef struct Tracker Tracker;
struct Confinement;

// NULL on failure.
Tracker *tracker_create(DioError *error);

// Waits for a read that is under way. `tracker` may be NULL.
void tracker_destroy(Tracker *tracker);

typedef bool (*TrackerFilter)(const void *context, const AssetRevision *revision);

// Tracks the current revisions that came from files and pass the filter, and no others. It costs
// nothing unless those have changed.
void tracker_follow_registry(Tracker *tracker, const AssetRegistry *registry,
                             const struct Confinement *confinement, TrackerFilter filter,
                             const void *context);

typedef struct Reread {
    DioAsset asset;
    AssetContent content; // the caller's; none if no read has succeeded
    DioError error;       // DIO_OK unless the last read or import failed
    char notes[1024];     // of an import
} Reread;

// False if there is none. Assets whose files changed together come together.
bool tracker_take(Tracker *tracker, Reread *reread);

#endif
