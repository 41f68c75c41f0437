#include "game/effects/drafts.h"

AssetRevision *effect_require(const DioAssets *assets, DioAsset asset, const char *function,
                              DioError *error) {
    AssetRevision *revision = assets_require_any(assets, asset, function, error);
    if (!revision || revision->content.type == DIO_ASSET_EFFECT) return revision;
    assets_wrong_type(revision, "an effect", function, error);
    return NULL;
}

bool draft_begin(Draft *draft, DioAssets *assets, DioAsset asset, const char *function) {
    *draft = (Draft){assets, asset, .function = function};
    draft->revision = effect_require(assets, asset, function, &draft->error);
    if (!draft->revision) return false;
    const Effect *effect = draft->revision->content.data;
    draft->effect = *effect;
    if (effect->origin == 0) draft->effect.origin = draft->revision->number;
    draft->effect.emitters = ARENA_NEW(&draft->scratch, EffectEmitter, effect->emitter_count + 1);
    if (!draft->effect.emitters) return error_no_memory(&draft->error);
    memcpy(draft->effect.emitters, effect->emitters, effect->emitter_count * sizeof(EffectEmitter));
    return true;
}

bool draft_commit(Draft *draft) {
    const AssetContent *old = &draft->revision->content;
    const char *name = draft->effect.path ? draft->effect.path : old->path;
    AssetContent content = effect_copy(&draft->effect, name, old->files, &draft->error);
    if (!content.data) error_prefix(&draft->error, name);
    return content.data && (registry_replace(&draft->assets->registry, draft->asset, content) ||
                            error_no_memory(&draft->error));
}

bool draft_end(Draft *draft, bool done, DioError *callers_error) {
    arena_release(&draft->scratch);
    return done || assets_report(draft->assets, &draft->error, callers_error);
}
