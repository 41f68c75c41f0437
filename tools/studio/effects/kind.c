#include "../content/content.h"
#include "../kinds.h"
#include "files.h"
#include "packing.h"
#include "playback.h"

static bool takes(const Studio *studio, const char *path) {
    (void)studio;
    return path_ends_with(path, ".diofx");
}

// A bad file gets a tab all the same, which says why and takes it up once it is mended.
static bool open_file(Document *document, DioError *error) {
    (void)error;
    tuning_of(document)->playhead = playhead_make(0);
    disk_take_up(document);
    return true;
}

static void release(Document *document) {
    packing_end(document);
    dio_asset_release(document->studio->assets, tuning_of(document)->effect);
    dio_asset_release(document->studio->assets, tuning_of(document)->played);
}

static bool show(Document *document, DioError *error) {
    disk_follow(document);
    playback_refresh(document);
    *error = document->fault;
    return error->code == DIO_OK;
}

static void hide(Document *document) {
    overlays_hide(&tuning_of(document)->overlays, document);
    tuning_of(document)->node = (DioNode){0};
}

static void update(Document *document, float seconds) {
    Tuning *tuning = tuning_of(document);
    uint64_t revision = content_revision(document->studio->content);
    if (disk_watch(document, seconds))
        document_show(document);
    else if (tuning->revision != revision && document->fault.code != DIO_OK)
        playback_refresh(document);
    tuning->revision = revision;
    files_follow_reload(document);
    playback_update(document, seconds);
    overlays_update(&tuning->overlays, document);
}

static const char *text(Document *document, DioError *error) {
    DioAsset effect = tuning_of(document)->effect;
    return effect.id != 0 ? dio_effect_text(document->studio->assets, effect, error) : "";
}

static bool set_text(Document *document, const char *snapshot, DioError *error) {
    Tuning *tuning = tuning_of(document);
    if (!dio_effect_set_text(document->studio->assets, tuning->effect, snapshot, error))
        return false;
    tuning->refused = NULL;
    playback_refresh(document);
    return true;
}

static bool read_file(Document *document, const char *bytes, size_t size, DioError *error) {
    DioAssets *assets = document->studio->assets;
    DioLoadOptions options = dio_load_options();
    options.type = DIO_ASSET_EFFECT;
    DioAsset effect = dio_asset_load_memory(assets, document->path, bytes, size, &options, error);
    if (effect.id == 0) return false;
    dio_asset_release(assets, tuning_of(document)->effect);
    tuning_of(document)->effect = effect;
    return true;
}

static bool write_file(Document *document, DioError *error) {
    DioAssets *assets = document->studio->assets;
    DioAsset effect = tuning_of(document)->effect;
    if (!dio_effect_save(assets, effect, document->path, error)) return false;
    // Live reload follows an effect that has just been saved, and must leave this one alone.
    const char *saved = dio_effect_text(assets, effect, error);
    return saved && dio_effect_set_text(assets, effect, saved, error);
}

const DocumentKind effect_kind = {.takes = takes,
                                  .state_size = sizeof(Tuning),
                                  .open = open_file,
                                  .release = release,
                                  .show = show,
                                  .hide = hide,
                                  .update = update,
                                  .text = text,
                                  .set_text = set_text,
                                  .save = disk_save,
                                  .read = read_file,
                                  .write = write_file};
