#include "import/settings/steps.h"

#include "core/error.h"
#include "core/options_json.h"
#include "import/clip_starts.h"

enum { META_NEWEST = 1 };

static bool parse_settings(Import *import, Bytes text, DioImportSettings *settings,
                           DioError *error) {
    JsonDocument document;
    bool done = json_parse(&document, text, "mend it, or restore it from version control", error);
    if (done) {
        document.source = text;
        OptionsReader reader = {.texts = &import->scratch, .notes = &import->notes};
        Json root = json_root(&document);
        done = json_version(root, META_NEWEST) > 0 &&
               options_from_json(&reader, json_member(root, "settings"), settings);
    }
    json_release(&document);
    return done;
}

static bool read_settings(Import *import, DioImportSettings *settings, DioError *error) {
    const ImportRequest *request = import->request;
    *settings = request->settings ? *request->settings : dio_import_settings();
    if (request->settings || request->bytes) return true;
    const char *path = arena_format(&import->scratch, "%s.meta", request->path);
    if (!path) return error_no_memory(error);
    if (!files_exist(request->files, path)) return true;
    Bytes text;
    if (!files_read(request->files, path, &import->scratch, &text, error)) return false;
    if (parse_settings(import, text, settings, error)) return true;
    error_prefix(error, path);
    return false;
}

// Clips are merged before they are trimmed, so that they stay in step. The palette's coordinates
// are never flipped, and its one material lets merge_static join more.
bool settings_apply(Import *import, DioError *error) {
    DioImportSettings settings;
    if (!read_settings(import, &settings, error)) return false;
    import->prefab->scale = settings.scale;
    return settings_merge_clips(import, settings.merge_clips, error) &&
           clip_starts_settle(import, settings.trim_clips || import->request->trim_clips, error) &&
           (!settings.flip_v || settings_flip_v(import, error)) &&
           (!settings.palette || settings_make_palette(import, error)) &&
           (!settings.merge_static || settings_merge_static(import, error));
}
