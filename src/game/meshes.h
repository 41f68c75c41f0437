// What the public functions that make meshes share.
#ifndef DIORAMA_GAME_MESHES_H
#define DIORAMA_GAME_MESHES_H

#include "game/app.h"

// Takes the prefab, which may be NULL for want of memory, and so may the key. Null on failure.
DioAsset meshes_register(DioAssets *assets, Prefab *prefab, const char *key, DioError *error);

// Spawns the asset, and drops one load of it. A null asset passes its error on. NO_INDEX on
// failure.
uint32_t meshes_spawn_and_release(DioApp *app, DioAsset asset, DioError *error);

// Each ends a public function, and reports the failure if there is no result.
DioAsset meshes_give_asset(const DioAssets *assets, DioAsset asset, const DioError *failure,
                           DioError *callers_error);
DioNode meshes_give_node(const DioApp *app, uint32_t slot, const DioError *failure,
                         DioError *callers_error);

// Gives each mesh that was made with a live image a new revision, with that image as it is now.
bool meshes_follow_image(DioAssets *assets, DioAsset image, DioError *error);

#endif
