// A set of assets, with the threads and the log that loading uses.
#ifndef DIORAMA_GAME_ASSETS_H
#define DIORAMA_GAME_ASSETS_H

#include "asset/registry.h"
#include "core/error.h"
#include "core/jobs.h"
#include "core/pack/mounts.h"
#include "game/loading/names.h"

enum { MOST_THREADS_OPTION = 64 };

#define THREADS_HELP "Threads for bulk work, the caller's included. 0 means one for each core."

struct DioAssets {
    AssetRegistry registry;
    AssetNames names;
    NamedAsset *unlisted;            // the reads that have no name
    char *folders[ASSET_TYPE_COUNT]; // that of DIO_ASSET_AUTO serves the types that have none
    Mounts mounts;
    Files files;                          // with the packs that are mounted now
    const struct KeptLimits *kept_limits; // every one that has been set, in `limits_arena`
    Arena limits_arena;
    Arena confinements; // the older ones too, which loads under way may hold
    JobPool *jobs;
    Log log;
    bool belongs_to_app, audio_is_open;
};

// NULL, with an error that names `function`, if `assets` is NULL or the handle is stale.
AssetRevision *assets_require_any(const DioAssets *assets, DioAsset asset, const char *function,
                                  DioError *error);

// The same, and the asset must be a model.
AssetRevision *assets_require(const DioAssets *assets, DioAsset asset, const char *function,
                              DioError *error);

// An error saying that an asset is not what `function` takes.
void assets_wrong_type(const AssetRevision *revision, const char *wanted, const char *function,
                       DioError *error);

// dio_asset_load without the log, and so with no callback. `type` is for a path.
DioAsset assets_load_quietly(DioAssets *assets, const char *name, DioAssetType type,
                             DioError *error);

// The log's callback may release the asset, or the whole set.
void assets_log_notes(const DioAssets *assets, DioAsset asset);

// Keeps the audio device open from now until the set is destroyed.
bool assets_open_audio(DioAssets *assets, DioError *error);

// error_report with the set's log; `assets` may be NULL. Returns false.
bool assets_report(const DioAssets *assets, const DioError *error, DioError *callers_error);

#endif
