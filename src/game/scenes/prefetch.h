// Reads what a scene places in the background too, and keeps it for as long as the scene's name
// lasts. It only saves time: whatever it misses is loaded when the scene is spawned.
#ifndef DIORAMA_GAME_SCENES_PREFETCH_H
#define DIORAMA_GAME_SCENES_PREFETCH_H

#include "game/assets.h"

// Whether prefetch_finish would not have to wait. It starts whatever
// can be started by now.
bool prefetch_is_ready(DioAssets *assets, NamedAsset *named);

// name_finish, and for a scene the same for all that it places.
void prefetch_finish(DioAssets *assets, NamedAsset *named);

// Once for each file that it read. It runs the log's callback, so the name must be held.
void prefetch_log_notes(DioAssets *assets, const NamedAsset *named);

#endif
