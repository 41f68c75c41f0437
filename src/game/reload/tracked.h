// One revision of an asset that the tracker watches, with its own copy of all that it needs.
#ifndef DIORAMA_GAME_RELOAD_TRACKED_H
#define DIORAMA_GAME_RELOAD_TRACKED_H

#include "game/loading/source.h"
#include "game/reload/file_set.h"
#include "game/reload/tracker.h"

typedef struct Tracked {
    struct Tracked *next;
    DioAsset asset;
    uint32_t number;
    _Atomic bool is_dropped;
    Reread *posted; // for the main thread; or NULL

    // The rest is the thread's.
    Reread *made; // or NULL
    Arena arena;
    AssetSource source;
    FileSet loaded;  // what the revision came from
    FileSet tried;   // what the last read since then wanted
    FileSet sources; // what a prefab is imported from
    bool was_imported;
} Tracked;

// NULL if there is no memory.
Tracked *tracked_create(const AssetRevision *revision, const struct Confinement *confinement);
void tracked_destroy(Tracked *tracked, Watch *watch);

// Adds the files that are not watched yet, and the first time imports what is out of date. False if
// there is no memory.
bool tracked_watch(Tracked *tracked, Watch *watch);

// Imports it, or reads it again into `made`, if the last wait told of any of its files.
void tracked_catch_up(Tracked *tracked, Watch *watch);

// Puts one result in the place of another, which may be NULL. A failure keeps the older content.
void tracked_supersede(Reread **older, Reread *newer);

#endif
