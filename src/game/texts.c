// The public functions on text.
#include "game/app.h"

#include "game/kept_assets.h"
#include "scene/label.h"

#include <string.h>

enum { LONGEST_STRING = 1 << 20 };

static Flat *require_text(const DioApp *app, DioNode node, const char *function, DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX) return NULL;
    Flat *flat = flat_at(&app->scene, slot, &label_kind);
    if (!flat) app_wrong_kind(app, slot, "a text", function, error);
    return flat;
}

static bool check_string(const char *string, const char *function, DioError *error) {
    if (!string) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: the string is NULL; for none, pass \"\"",
                         function);
    }
    return strnlen(string, LONGEST_STRING + 1) <= LONGEST_STRING ||
           error_set(error, DIO_ERROR_LIMIT,
                     "%s: the string is longer than %d bytes; share it among several nodes",
                     function, LONGEST_STRING);
}

// Loading a font may run the log's callback, so the app must be held, and nodes be looked up
// afterwards.
static bool read_options(DioApp *app, const DioTextOptions *given, DioTextOptions *checked,
                         const char *function, DioError *error) {
    if (!label_options_read(given, checked, error)) return false;
    if (checked->font_name && checked->font_name[0]) {
        checked->font = kept_assets_load(app, checked->font_name, DIO_ASSET_FONT, error);
        if (checked->font.id == 0) return false;
    }
    checked->font_name = NULL;
    if (checked->font.id == 0) return true;
    const AssetRevision *font = assets_require_any(app->assets, checked->font, function, error);
    if (!font || font->content.type == DIO_ASSET_FONT) return font != NULL;
    assets_wrong_type(font, "a font", function, error);
    return false;
}

// Of the last layout. The log's callback may do anything, so this is the last thing that a call
// does, and it writes only once.
static void warn_of_missing_glyphs(const DioApp *app) {
    const TextLayout *layout = &app->scene.labels->layout;
    Typeface *font = app->scene.labels->fonts[FONT_OWN];
    const char *path = font->revision->content.path;
    if (layout->missing && !font->warned_of_box) {
        font->warned_of_box = true;
        log_write(&app->assets->log, DIO_LOG_WARNING,
                  "%s has no glyph for U+%04X, so that and others like it are drawn as boxes; use "
                  "a font that has them",
                  path, layout->missing);
    } else if (layout->borrowed && !font->warned_of_borrowing) {
        font->warned_of_borrowing = true;
        log_write(&app->assets->log, DIO_LOG_WARNING,
                  "%s has no glyph for U+%04X, so that and others like it come from the built-in "
                  "font",
                  path, layout->borrowed);
    }
}

static bool finish(const DioApp *app, bool laid_out, DioError *callers_error) {
    if (!laid_out) {
        DioError failure;
        (void)error_no_memory(&failure);
        return app_report(app, &failure, callers_error);
    }
    warn_of_missing_glyphs(app);
    return true;
}

static DioNode create(DioApp *app, const char *string, const DioTextOptions *options,
                      const char *function, DioError *error) {
    DioError failure;
    DioTextOptions checked;
    if (!check_string(string, function, &failure) ||
        !read_options(app, options, &checked, function, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    uint32_t slot = app_add_node(app, "Text");
    bool added = slot != NO_INDEX && label_add(&app->scene, slot, string, &checked);
    if (!added && slot != NO_INDEX) scene_destroy_node(&app->scene, slot);
    DioNode node = added ? tree_node(&app->scene.tree, slot) : (DioNode){0};
    finish(app, added, error);
    return node;
}

// Holds the app, or else reports that there is none.
static bool begin_call(DioApp *app, const char *function, DioError *error) {
    DioError failure;
    if (!app_require(app, function, &failure)) return app_report(app, &failure, error);
    app_hold(app);
    return true;
}

DioNode dio_text_create(DioApp *app, const char *string, const DioTextOptions *options,
                        DioError *error) {
    if (!begin_call(app, __func__, error)) return (DioNode){0};
    DioNode text = create(app, string, options, __func__, error);
    app_let_go(app);
    return text;
}

const char *dio_text_string(const DioApp *app, DioNode text) {
    const Flat *flat = app ? flat_at(&app->scene, app_slot(app, text), &label_kind) : NULL;
    const Label *label = flat ? flat->data : NULL;
    return label ? label->string.items : NULL;
}

bool dio_text_set_string(DioApp *app, DioNode text, const char *string, DioError *error) {
    DioError failure;
    Flat *flat = require_text(app, text, __func__, &failure);
    if (!flat || !check_string(string, __func__, &failure)) return app_report(app, &failure, error);
    const Label *label = flat->data;
    return strcmp(label->string.items, string) == 0 ||
           finish(app, label_set_string(&app->scene, flat, string), error);
}

bool dio_text_get_options(const DioApp *app, DioNode text, DioTextOptions *options,
                          DioError *error) {
    DioError failure;
    const Flat *flat = require_text(app, text, __func__, &failure);
    return (flat && label_options_write(flat->data, options, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_text_set_options(DioApp *app, DioNode text, const DioTextOptions *options,
                          DioError *error) {
    if (!begin_call(app, __func__, error)) return false;
    DioError failure;
    DioTextOptions checked;
    Flat *flat = read_options(app, options, &checked, __func__, &failure)
                     ? require_text(app, text, __func__, &failure)
                     : NULL;
    bool done = flat ? finish(app, label_set_options(&app->scene, flat, &checked), error)
                     : app_report(app, &failure, error);
    app_let_go(app);
    return done;
}

bool dio_text_measure(DioApp *app, const char *string, const DioTextOptions *options,
                      DioTextMetrics *metrics, DioError *error) {
    if (!begin_call(app, __func__, error)) return false;
    DioError failure;
    DioTextOptions checked;
    if (!metrics) error_format(&failure, DIO_ERROR_ARGUMENT, "%s: metrics is NULL", __func__);
    if (!metrics || !check_string(string, __func__, &failure) ||
        !read_options(app, options, &checked, __func__, &failure)) {
        return app_finish_call(app, false, &failure, error);
    }
    bool laid_out = labels_lay_out(&app->scene, string, &checked);
    if (laid_out) *metrics = app->scene.labels->layout.metrics;
    finish(app, laid_out, error);
    app_let_go(app);
    return laid_out;
}
