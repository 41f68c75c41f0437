// Importing the source of a prefab that a game has loaded.
#ifndef DIORAMA_GAME_RELOAD_REIMPORT_H
#define DIORAMA_GAME_RELOAD_REIMPORT_H

#include "game/reload/file_set.h"
#include "game/reload/tracker.h"
#include "import/import.h"

// Does nothing unless the path is a prefab's, and its source is known. `sources` becomes all that
// the import depends on, and `outcome` gets its error and notes.
void reimport(const ImportRequest *request, FileSet *sources, Watch *watch, Reread *outcome);

#endif
