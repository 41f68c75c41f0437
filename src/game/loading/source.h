// From what a game asks for to the file that it means: its type, its base folder and its identity.
#ifndef DIORAMA_GAME_LOADING_SOURCE_H
#define DIORAMA_GAME_LOADING_SOURCE_H

#include "game/loading/asset_types.h"

typedef struct AssetSource {
    DioAssetType type; // never AUTO
    ImportRequest request;
    const char *key; // sources with equal keys are one asset; NULL for bytes in memory
    uint64_t size;
    bool exists;
} AssetSource;

// For a path that the game gave; `options` may be NULL. The texts go in `arena`; false if there is
// no memory.
bool source_find(const DioAssets *assets, const char *path, DioAssetType type,
                 const DioLoadOptions *options, Arena *arena, AssetSource *source);

// The same for a path that already has its base folder, and a type that is known.
bool source_at(const DioAssets *assets, const char *path, DioAssetType type,
               const DioLoadOptions *options, Arena *arena, AssetSource *source);

AssetSource source_in_memory(const ImportRequest *request, DioAssetType type);

// On the main thread, before it is read: opens what its reader needs.
bool source_prepare(DioAssets *assets, const AssetSource *source, DioError *error);

// One that outlives the call, without its pool and its record. NULL if there is no memory.
const ImportRequest *source_copy_request(const ImportRequest *request, Arena *arena);

// On any thread. None on failure; to learn which files a failed load wanted, give the request a
// record.
AssetContent source_read(const AssetSource *source, DioError *error);

#endif
