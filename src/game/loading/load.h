// Loading what another asset names.
#ifndef DIORAMA_GAME_LOADING_LOAD_H
#define DIORAMA_GAME_LOADING_LOAD_H

#include <diorama/asset.h>

// dio_asset_load with no callback, for a path that already has its base folder. If it read the
// file, the caller logs the notes.
DioAsset assets_load_at(DioAssets *assets, const char *path, DioAssetType type, bool *read_a_file,
                        DioError *error);

#endif
