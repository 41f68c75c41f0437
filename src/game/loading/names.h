// The names that manifests give to assets, and the background read behind each of them.
// Nothing here runs a callback of the game.
#ifndef DIORAMA_GAME_LOADING_NAMES_H
#define DIORAMA_GAME_LOADING_NAMES_H

#include "core/array.h"
#include "core/hash_index.h"
#include "game/loading/source.h"

#include <string.h>

typedef enum NameState { NAME_LOADING, NAME_READY, NAME_FAILED, NAME_GONE } NameState;

typedef struct NamedAsset {
    const char *name;
    uint32_t name_hash, key_hash;
    AssetSource source;
    NameState state;
    DioAsset asset; // while READY, when the name counts as one use of it
    bool has_notes_to_log;
    uint32_t manifest; // the number of the preload that first gave it, from 1; or 0
    uint32_t count;    // of preloads that were not undone
    uint32_t holders;  // the list of names, and the preloads that have yet to report it
    Task task;         // it has the next two to itself until it is idle
    AssetContent content;
    DioError error;
    bool was_read;
    Arena texts;
    uint64_t turn;                                     // rises along the list of names
    struct NamedAsset *next_unlisted, **unlisted_link; // the latter is what points to it
    ARRAY(struct NamedAsset *) parts;                  // what a scene places: see scenes/prefetch.h
    HashIndex parts_by_key;
    uint32_t parts_opened; // of itself and then those, how many have been looked into
} NamedAsset;

typedef struct AssetNames {
    NamedAsset *
        *items; // in the order in which they were first given, which for a manifest is its own
    uint32_t count, capacity;
    uint64_t turns;
    HashIndex by_name;
    HashIndex readers; // by key: those that are reading a file, which others may be waiting for
} AssetNames;

// Room for this many more; false if there is no memory.
bool names_reserve(DioAssets *assets, uint32_t count);

// A name that is not listed yet, with one holder. NULL if there is no memory.
NamedAsset *name_create(const DioAssets *assets, const char *name, const char *path,
                        DioAssetType type);
void name_drop(DioAssets *assets, NamedAsset *named);

static inline bool name_is(const NamedAsset *named, const char *name, uint32_t hash) {
    return named->name_hash == hash && strcmp(named->name, name) == 0;
}

// Lists the name, in room that was reserved, and starts to read its file. The caller's hold moves
// to the result, which is the old entry if the name already stood for that file.
NamedAsset *names_start(DioAssets *assets, NamedAsset *named);

// Starts to read a model or a map that is to have no name. NULL if there is no memory.
NamedAsset *name_start_unlisted(DioAssets *assets, const char *path, DioAssetType type);

// The same for a path that already has its base folder.
NamedAsset *name_start_at(DioAssets *assets, const char *path, DioAssetType type);

// Gives up the asset, and drops one holder.
void name_retire(DioAssets *assets, NamedAsset *named);

// Takes a name out of LOADING, waiting for its file if need be.
void name_finish(DioAssets *assets, NamedAsset *named);

// The same for all that are being read from packs, listed or not.
void names_finish_packed(DioAssets *assets);

// Names an asset that is loaded. False if there is no memory.
bool names_add(DioAssets *assets, const char *name, DioAsset asset);

NamedAsset *names_find(const DioAssets *assets, const char *name);

// Writes "the names are: ...", or that there are none.
void names_describe(const DioAssets *assets, char *text, size_t capacity);

void names_release(DioAssets *assets);

#endif
