// Turns a command's FILE, or the lack of one, into an asset.
#ifndef DIORAMA_CLI_SOURCE_H
#define DIORAMA_CLI_SOURCE_H

#include <diorama/asset.h>

// A model, a scene, a map or an effect. A NULL path gives the built-in scene.
DioAsset source_load(DioAssets *assets, const char *path, const DioLoadOptions *options,
                     DioError *error);

bool source_names_a_scene(const char *path);

bool source_is_map(const DioAssets *assets, DioAsset asset);
bool source_is_scene(const DioAssets *assets, DioAsset asset);
bool source_is_effect(const DioAssets *assets, DioAsset asset);

#endif
