// Where a path that the game gives is looked for: in the mounted packs, from the working folder,
// and beside the program.
#ifndef DIORAMA_GAME_LOADING_PLACES_H
#define DIORAMA_GAME_LOADING_PLACES_H

#include "core/files.h"
#include "core/folder.h"

#include <diorama/asset.h>

// With the type's base folder. If the file is nowhere, its path from the working folder. NULL if
// there is no memory.
const char *place_find(const DioAssets *assets, const char *path, DioAssetType type, Arena *arena);

// For a path in a pack that stands for a folder, one that ends as the game's path for it does; any
// other as it is. NULL if there is no memory.
const char *place_unpacked(const DioAssets *assets, const char *path, Arena *arena);

// True if the path is relative, and leads to something only from the program's folder.
bool place_beside_program(Files files, const char *path, char found[PATH_CAPACITY]);

// One spelling for a game's path, by its text alone. False if it is too long.
bool place_spell(const char *path, char spelling[PATH_CAPACITY]);

#endif
