#include "game/app.h"

#include "core/color.h"
#include "core/options.h"
#include "game/audio/audio.h"
#include "game/factories.h"
#include "game/input/input.h"
#include "game/kept_assets.h"
#include "game/loading/loader.h"
#include "game/reload/tracker.h"
#include "game/save/saves.h"
#include "game/screen.h"
#include "game/stats.h"

#include <stdlib.h>
#include <string.h>

static const char *const graphics_names[] = {"auto", "es", "core", NULL};
static const char *const scaling_names[] = {"fit", "integer", "stretch", NULL};

#define SCREEN_HELP "A virtual resolution. 0 by 0 follows the window."

static const DioField app_fields[] = {
    FIELD(DioAppOptions, width, INT, "1280", .min = 1, .max = 16384,
          .help = "Of the window, or in pixels of the offscreen picture."),
    FIELD(DioAppOptions, height, INT, "720", .min = 1, .max = 16384,
          .help = "Of the window, or in pixels of the offscreen picture."),
    FIELD(DioAppOptions, headless, BOOL, "off", .help = "Draws offscreen, and needs no display."),
    FIELD(DioAppOptions, vsync, BOOL, "on", .help = "Waits for the display after each frame."),
    FIELD(DioAppOptions, tone_mapping, BOOL, "on",
          .help = "Khronos PBR Neutral. Off clips the light at white."),
    FIELD(DioAppOptions, default_lights, BOOL, "on",
          .help = "A neutral rig lights the world for as long as it has no light."),
    FIELD(DioAppOptions, samples, INT, "4", .min = 1, .max = 32,
          .help = "Samples a pixel, for smooth edges. 1 is off."),
    FIELD(DioAppOptions, background, COLOR, "#2B3442", .help = "Shown where nothing is drawn."),
    FIELD(DioAppOptions, filter, ENUM, "auto", .choices = filter_names,
          .help = "The filter of every texture that has none of its own or its model's."),
    FIELD(DioAppOptions, step, FLOAT, "0.016666668", .min = 1e-4, .max = 1,
          .help = "Seconds of game time in each fixed step."),
    FIELD(DioAppOptions, threads, INT, "0", .max = MOST_THREADS_OPTION, .help = THREADS_HELP),
    FIELD(DioAppOptions, graphics, ENUM, "auto", .choices = graphics_names,
          .help = "OpenGL ES 3.0 or OpenGL 3.3 core. Auto follows DIORAMA_GL, or else tries both."),
    FIELD(DioAppOptions, pause_on_blur, BOOL, "on",
          .help = "Pauses while the window does not have the focus."),
    FIELD(DioAppOptions, shader_cache, BOOL, "on",
          .help = "Keeps compiled shaders in the user's cache folder."),
    FIELD(DioAppOptions, name, STRING, "",
          .help = "Of the game's folder among the user's data. Empty means the title."),
    FIELD(DioAppOptions, save_folder, STRING, "",
          .help = "Where the saves go, if not among the user's data."),
    FIELD(DioAppOptions, screen_width, INT, "0", .max = LARGEST_SCREEN, .help = SCREEN_HELP),
    FIELD(DioAppOptions, screen_height, INT, "0", .max = LARGEST_SCREEN, .help = SCREEN_HELP),
    FIELD(DioAppOptions, scaling, ENUM, "fit", .choices = scaling_names,
          .help = "How a virtual resolution fills the window."),
    FIELD(DioAppOptions, pixelated, BOOL, "off",
          .help = "Draws at the virtual resolution and enlarges that, not at the window's."),
    FIELD(DioAppOptions, fullscreen, BOOL, "off", .help = "Starts filling the display."),
    FIELD(DioAppOptions, cast_ground_shadow, BOOL, "on",
          .help = "Blob shadows under 3D objects, for whatever does not say."),
    FIELD(DioAppOptions, live_reload, BOOL, "off",
          .help = "Reads assets again when their files change, and swaps them in place."),
};
static const DioFieldTable app_table = FIELD_TABLE(DioAppOptions, dio_app_options, app_fields);

void dio_app_options_init(DioAppOptions *options, size_t size) {
    options_init(&app_table, options, size);
}

static void free_app(DioApp *app) {
    app_hold(app); // for good: what follows runs callbacks
    stages_exit_all(app);
    tracker_destroy(app->tracker);
    saves_destroy(app);
    loader_destroy(app);
    audio_destroy(app);
    input_destroy(app);
    levels_release(app);
    factories_destroy(app);
    kept_assets_destroy(app);
    stats_release(app);
    stages_release(&app->stages);
    timers_release(&app->timers);
    roster_release(&app->tweens);
    roster_release(&app->subscriptions);
    roster_release(&app->node_updates);
    DioError lost_context;
    // Without the context its objects cannot be deleted one by one, but they go with it.
    if (app->renderer) window_make_current(app->window, &lost_context);
    renderer_destroy(app->renderer);
    window_close(app->window);
    scene_release(&app->scene);
    if (app->assets) app->assets->belongs_to_app = false;
    dio_assets_destroy(app->assets);
    arena_release(&app->texts);
    free(app->shots.list.items);
    free(app);
}

static bool keep_text(DioApp *app, const char **option, const char *fallback) {
    const char *text = *option && (*option)[0] ? *option : fallback;
    *option = text ? arena_copy_text(&app->texts, text, strlen(text)) : NULL;
    return *option || !text;
}

static bool start(DioApp *app, const char *title, DioError *error) {
    const DioAppOptions *options = &app->options;
    if (!screen_check(options->screen_width, options->screen_height, "DioAppOptions", error))
        return false;
    app->pause.time_scale = 1;
    app->longest_warm_up = 1.5;
    timers_init(&app->timers);
    tweens_init(&app->tweens);
    bus_init(&app->subscriptions);
    node_updates_init(&app->node_updates);
    if (!keep_text(app, &app->options.name, title) ||
        !keep_text(app, &app->options.save_folder, NULL)) {
        return error_no_memory(error);
    }
    DioAssetsOptions assets_options = dio_assets_options();
    assets_options.threads = options->threads;
    app->assets = dio_assets_create(&assets_options, error);
    if (!app->assets) return false;
    app->assets->belongs_to_app = true;
    if (!scene_init(&app->scene, &app->assets->registry, app->assets->jobs)) {
        return error_no_memory(error);
    }
    if (options->live_reload && !dio_app_set_live_reload(app, true, error)) return false;
    WindowRequest request = {
        title,          options->width,      options->height,  options->headless,
        options->vsync, options->fullscreen, options->graphics};
    app->window = window_open(&request, error);
    if (app->window) app->renderer = renderer_create(options, error);
    meter_init(&app->meter);
    return app->renderer && input_create(app, error);
}

DioApp *dio_app_create(const char *title, const DioAppOptions *options, DioError *error) {
    DioError failure;
    DioApp *app = calloc(1, sizeof *app);
    if (!app) {
        (void)error_no_memory(&failure);
    } else if (options_read(&app_table, options, &app->options, &failure) &&
               start(app, title ? title : "Diorama", &failure)) {
        return app;
    } else {
        free_app(app);
    }
    error_report(NULL, &failure, error);
    return NULL;
}

void app_hold(DioApp *app) { app->holds++; }

bool app_let_go(DioApp *app) {
    if (--app->holds > 0 || !app->destroyed) return true;
    free_app(app);
    return false;
}

bool app_finish_call(DioApp *app, bool done, const DioError *failure, DioError *callers_error) {
    if (!done) app_report(app, failure, callers_error);
    app_let_go(app);
    return done;
}

void dio_app_destroy(DioApp *app) {
    if (!app) return;
    app_hold(app);
    app->destroyed = app->loop.quitting = true;
    app_let_go(app);
}

bool app_report(const DioApp *app, const DioError *error, DioError *callers_error) {
    return assets_report(app ? app->assets : NULL, error, callers_error);
}

bool app_require(const DioApp *app, const char *function, DioError *error) {
    return app || error_set(error, DIO_ERROR_ARGUMENT,
                            "%s: the app is NULL; check the result of dio_app_create", function);
}

uint32_t app_require_slot(const DioApp *app, DioNode node, const char *function, DioError *error) {
    if (!app_require(app, function, error)) return NO_INDEX;
    uint32_t slot = app_slot(app, node);
    if (slot != NO_INDEX) return slot;
    error_format(error, DIO_ERROR_ARGUMENT, "%s: %s", function,
                 node.id == 0 ? "the node is null; check the call that should have made or found it"
                              : "the node was destroyed, or is not from this app");
    return NO_INDEX;
}

void app_wrong_kind(const DioApp *app, uint32_t slot, const char *kind, const char *function,
                    DioError *error) {
    error_format(error, DIO_ERROR_ARGUMENT, "%s: the node \"%s\" is not %s", function,
                 app->scene.details.items[slot].name, kind);
}

void app_log_wrong_kind(const DioApp *app, DioNode node, const char *kind, const char *function) {
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX) return;
    DioError failure;
    app_wrong_kind(app, slot, kind, function, &failure);
    app_report(app, &failure, NULL);
}

uint32_t app_add_node(DioApp *app, const char *name) {
    uint32_t slot = scene_add_node(&app->scene, WORLD_SLOT, &TRANSFORM_IDENTITY);
    if (slot != NO_INDEX) app->scene.details.items[slot].name = name;
    return slot;
}

DioAssets *dio_app_assets(const DioApp *app) { return app ? app->assets : NULL; }

void dio_app_size(const DioApp *app, int32_t *width, int32_t *height) {
    int32_t across = 0, down = 0;
    if (app) window_size(app->window, &across, &down);
    if (width) *width = across;
    if (height) *height = down;
}

void dio_app_set_title(DioApp *app, const char *title) {
    if (!app) return;
    if (title) {
        window_set_title(app->window, title);
    } else {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: the title is NULL", __func__);
    }
}

void dio_app_set_background(DioApp *app, DioColor color) {
    DioError failure;
    if (!color_check(color, __func__, &failure)) {
        app_report(app, &failure, NULL);
    } else if (app) {
        app->options.background = color;
    }
}

void dio_app_set_filter(DioApp *app, DioFilter filter) {
    DioError failure;
    if (!filter_check(filter, __func__, &failure)) {
        app_report(app, &failure, NULL);
    } else if (app) {
        app->options.filter = filter;
    }
}

void dio_app_set_tone_mapping(DioApp *app, bool on) {
    if (app) app->options.tone_mapping = on;
}

void dio_app_set_default_lights(DioApp *app, bool on) {
    if (app) app->options.default_lights = on;
}
