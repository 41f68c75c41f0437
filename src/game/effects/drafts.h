// Changing an effect's asset: a draft is a copy to work on, which then becomes the next revision.
#ifndef DIORAMA_GAME_EFFECTS_DRAFTS_H
#define DIORAMA_GAME_EFFECTS_DRAFTS_H

#include "asset/effect.h"
#include "game/assets.h"

// NULL, with an error that names `function`, unless the asset is an effect.
AssetRevision *effect_require(const DioAssets *assets, DioAsset asset, const char *function,
                              DioError *error);

typedef struct Draft {
    DioAssets *assets;
    DioAsset asset;
    const AssetRevision *revision;
    const char *function;
    Effect effect; // with room for one more emitter; its texts are still the revision's
    bool is_saved; // its file holds just this
    Arena scratch;
    DioError error;
} Draft;

// End it whatever the result.
bool draft_begin(Draft *draft, DioAssets *assets, DioAsset asset, const char *function);

// Makes it the asset's next revision.
bool draft_commit(Draft *draft);

// As a public function ends: reports the error unless `done`, which it gives back.
bool draft_end(Draft *draft, bool done, DioError *callers_error);

#endif
