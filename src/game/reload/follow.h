// Having all that shows an asset change to its current revision.
#ifndef DIORAMA_GAME_RELOAD_FOLLOW_H
#define DIORAMA_GAME_RELOAD_FOLLOW_H

#include "game/app.h"

// Between steps, with the app held. What cannot follow stays as it is, and the first such failure
// is logged.
void follow_asset(DioApp *app, DioAsset asset);

// follow_world.c, for the root of a model or a map, which may be the level's. They run factories.
bool follow_model(DioApp *app, uint32_t root, DioError *error);
bool follow_map(DioApp *app, uint32_t root, DioError *error);

// For a scene that has been brought up to date, and may be the level. `fresh` are its new nodes.
bool follow_scene(DioApp *app, uint32_t root, const DioNode *fresh, uint32_t count,
                  DioError *error);

#endif
