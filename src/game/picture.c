// Drawing the app's world: to its window, to memory, or to a file.
#include "game/app.h"

#include "asset/image_codec.h"
#include "game/cameras.h"
#include "game/effects/running.h"
#include "game/hints.h"
#include "game/stats.h"
#include "platform/clock.h"
#include "scene/occluders.h"

#include <stdlib.h>

static Image picture_shape(const DioApp *app) {
    int32_t width = 0, height = 0;
    window_size(app->window, &width, &height);
    return (Image){.name = "", .width = (uint32_t)width, .height = (uint32_t)height};
}

static PictureRequest request_for(const DioApp *app, bool offscreen) {
    return (PictureRequest){&app->options, app_screen(app), &app->shots, .offscreen = offscreen,
                            .time = app->loop.time};
}

static bool has_passed(void *deadline) { return clock_seconds() >= *(const double *)deadline; }

void app_warm_up(DioApp *app) {
    DioError left_for_the_picture;
    cameras_decide_models(app);
    if (!window_make_current(app->window, &left_for_the_picture) ||
        !cameras_list_shots(app, SHOT_NOW))
        return;
    double deadline = clock_seconds() + app->longest_warm_up;
    PictureRequest request = request_for(app, app->options.headless);
    renderer_warm_up(app->renderer, &app->scene, &request, has_passed, &deadline);
    renderer_log_warnings(app->renderer, &app->assets->log);
}

// Figures are built for the 2D shot that shows the world largest.
static Densities densities_of(const Shots *shots, const Screen *screen) {
    Densities densities = {screen_density(screen), 0};
    for (uint32_t i = 0; i < shots->list.count; i++) {
        const Shot *shot = &shots->list.items[i];
        if (!shot_is_2d(shot)) continue;
        densities.world =
            float_max(densities.world, shot->options.zoom * (shot->image ? 1 : densities.screen));
    }
    if (densities.world == 0) densities.world = densities.screen;
    return densities;
}

// The game places a mask's hole on the screen, and it is drawn over the whole picture.
static Curtain curtain_in_picture(const Curtain *curtain, const Screen *screen) {
    Curtain placed = *curtain;
    placed.center = (DioVec2){
        (screen->area.x + curtain->center.x * screen->area.width) / (float)screen->width,
        (screen->area.y + curtain->center.y * screen->area.height) / (float)screen->height};
    return placed;
}

bool app_settle(DioApp *app, float blend) {
    effects_prepare(app);
    meter_charge(&app->meter, PHASE_PARTICLES);
    if (!cameras_provide(app) || !occluders_prepare(&app->scene)) return false;
    meter_charge(&app->meter, PHASE_SETTLE);
    scene_settle_poses(&app->scene, blend);
    meter_charge(&app->meter, PHASE_ANIMATION);
    scene_settle_nodes(&app->scene, blend);
    Screen screen = app_screen(app);
    bool settled = cameras_list_shots(app, blend) &&
                   flats_settle(&app->scene, densities_of(&app->shots, &screen));
    meter_charge(&app->meter, PHASE_SETTLE);
    return settled;
}

// With `pixels`, which must have room for the picture, it is read back too.
static bool draw(DioApp *app, float blend, bool offscreen, uint8_t *pixels, DioError *error) {
    meter_skip(&app->meter);
    stages_draw(app, blend);
    meter_charge(&app->meter, PHASE_UPDATE);
    if (!window_make_current(app->window, error)) return false;
    PictureRequest request = request_for(app, offscreen);
    request.overlay = stages_overlay(app, blend);
    Curtain curtain;
    if (request.overlay.curtain && request.overlay.coverage > 0) {
        curtain = curtain_in_picture(request.overlay.curtain, &request.screen);
        request.overlay.curtain = &curtain;
    }
    meter_charge(&app->meter, PHASE_DRAW);
    if (!app_settle(app, blend)) return error_no_memory(error);
    bool drawn = renderer_draw(app->renderer, &app->scene, &request, &app->stats, error);
    meter_charge(&app->meter, PHASE_DRAW);
    drawn = drawn && stats_draw_panel(app, &request, error);
    if (drawn && pixels) drawn = renderer_read_pixels(app->renderer, pixels, error);
    meter_skip(&app->meter);
    if (!offscreen) {
        window_present(app->window);
        meter_charge(&app->meter, PHASE_PRESENT);
    }
    stats_end_frame(app);
    hints_give(app);
    renderer_log_warnings(app->renderer, &app->assets->log);
    return drawn;
}

bool app_draw(DioApp *app, float blend, bool offscreen, DioError *error) {
    return draw(app, blend, offscreen, NULL, error);
}

bool dio_app_draw(DioApp *app, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    app_hold(app);
    return app_finish_call(app, app_draw(app, 1, app->options.headless, &failure), &failure, error);
}

bool dio_app_read_pixels(DioApp *app, uint8_t *pixels, size_t capacity, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    Image shape = picture_shape(app);
    size_t needed = (size_t)shape.width * shape.height * 4;
    if (!pixels || capacity < needed) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: a picture of %ux%u takes %zu bytes, and there is room for %zu", __func__,
                     shape.width, shape.height, needed, pixels ? capacity : 0);
        return app_report(app, &failure, error);
    }
    app_hold(app);
    return app_finish_call(app, draw(app, 1, true, pixels, &failure), &failure, error);
}

static bool save_picture(DioApp *app, const char *path, DioError *error) {
    if (!path)
        return error_set(error, DIO_ERROR_ARGUMENT, "%s", "dio_app_screenshot: path is NULL");
    Image image = picture_shape(app);
    uint8_t *pixels = malloc((size_t)image.width * image.height * 4);
    if (!pixels) return error_no_memory(error);
    image.pixels = pixels;
    bool saved = draw(app, 1, true, pixels, error) && image_write_png(&image, path, error);
    free(pixels);
    return saved;
}

bool dio_app_screenshot(DioApp *app, const char *path, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    app_hold(app);
    return app_finish_call(app, save_picture(app, path, &failure), &failure, error);
}

bool dio_app_is_software_rendered(const DioApp *app) {
    static const char *const drivers[] = {"llvmpipe", "softpipe", "SwiftShader",
                                          "Software Rasterizer", "Basic Render Driver"};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        if (strstr(dio_app_renderer_name(app), drivers[i])) return true;
    }
    return false;
}

const char *dio_app_renderer_name(const DioApp *app) {
    return app ? renderer_name(app->renderer) : "";
}
