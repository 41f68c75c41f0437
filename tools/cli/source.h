// Turns a command's FILE, or the lack of one, into an asset.
#ifndef DIORAMA_CLI_SOURCE_H
#define DIORAMA_CLI_SOURCE_H

#include <diorama/asset.h>

// A model or a map. A NULL path gives the built-in scene.
DioAsset source_load(DioAssets *assets, const char *path, const DioLoadOptions *options,
                     DioError *error);

bool source_is_map(const DioAssets *assets, DioAsset asset);
bool source_is_effect(const DioAssets *assets, DioAsset asset);

#endif
