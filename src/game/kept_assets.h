// Assets that stay loaded until the stage that used them exits.
#ifndef DIORAMA_GAME_KEPT_ASSETS_H
#define DIORAMA_GAME_KEPT_ASSETS_H

#include "game/app.h"

// The asset of this name, borrowed; or the file at this path, read as `type` and kept for the
// current stage, after which asking again does not touch the disk. Null on failure, which it
// reports as a public function does. The app must be held.
DioAsset kept_assets_load(DioApp *app, const char *name, DioAssetType type, DioError *error);

// Keeps an asset that was found in some other way. False if there is no memory.
bool kept_assets_add(DioApp *app, DioAsset asset);

void kept_assets_release_owner(DioApp *app, uint32_t owner);
void kept_assets_destroy(DioApp *app);

#endif
