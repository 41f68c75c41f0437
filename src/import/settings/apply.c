#include "import/settings/steps.h"

#include "import/clip_starts.h"

// Clips are merged before they are trimmed, so that they stay in step. The palette's coordinates
// are never flipped, and its one material lets merge_static join more.
bool settings_apply(Import *import, const DioImportSettings *settings, DioError *error) {
    import->prefab->scale = settings->scale;
    return settings_merge_clips(import, settings->merge_clips, error) &&
           clip_starts_settle(import, settings->trim_clips || import->request->trim_clips, error) &&
           (!settings->flip_v || settings_flip_v(import, error)) &&
           (!settings->palette || settings_make_palette(import, error)) &&
           (!settings->merge_static || settings_merge_static(import, error));
}
