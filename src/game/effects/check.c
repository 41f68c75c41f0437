// The public function that opens an effect's files, with no app.
#include "game/effects/backlog.h"
#include "game/effects/drafts.h"
#include "game/effects/files.h"
#include "scene/effects.h"

bool dio_effect_check(DioAssets *assets, DioAsset effect, DioError *error) {
    DioError failure;
    const AssetRevision *revision = effect_require(assets, effect, __func__, &failure);
    if (!revision) return assets_report(assets, &failure, error);
    Backlog backlog;
    backlog_open(&backlog, &assets->log);
    EffectUpdate how = {emitter_files_load, &(FileSource){assets, NULL}, &assets->log};
    bool works = effect_try(&assets->registry, revision->content.data, &how, &failure);
    if (!works) error_prefix(&failure, revision->content.path);
    backlog_close(&backlog);
    return works || assets_report(assets, &failure, error);
}
