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

// Live reload follows only content that says where it came from, so it spares unsaved changes.
static bool note_file(const DioAssets *assets, AssetContent *content) {
    SeenFile *file = ARENA_NEW(content->arena, SeenFile, 1);
    if (!file) return false;
    *file = (SeenFile){content->path, file_stamp(content->path), .was_read = true};
    content->files = (SeenFiles){file, 1};
    content->request = source_copy_request(
        &(ImportRequest){.path = content->path, .files = assets->files}, content->arena);
    return content->request != NULL;
}

bool draft_commit(Draft *draft) {
    const char *name = draft->effect.path ? draft->effect.path : draft->revision->content.path;
    AssetContent content = effect_copy(&draft->effect, name, &draft->error);
    if (!content.data) {
        error_prefix(&draft->error, name);
        return false;
    }
    if (draft->is_saved && !note_file(draft->assets, &content)) {
        content_destroy(content);
        return error_no_memory(&draft->error);
    }
    return registry_replace(&draft->assets->registry, draft->asset, content) ||
           error_no_memory(&draft->error);
}

bool draft_end(Draft *draft, bool done, DioError *callers_error) {
    arena_release(&draft->scratch);
    return done || assets_report(draft->assets, &draft->error, callers_error);
}
