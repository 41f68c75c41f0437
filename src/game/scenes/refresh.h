// Spawned scenes, as the rest of the app sees them.
#ifndef DIORAMA_GAME_SCENES_REFRESH_H
#define DIORAMA_GAME_SCENES_REFRESH_H

#include <diorama/base.h>

// Brings every scene that was spawned from an asset up to date with the assets as they are now. It
// runs callbacks, so the app must be held.
void scenes_refresh(DioApp *app);

#endif
