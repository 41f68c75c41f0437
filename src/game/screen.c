#include "game/screen.h"

#include "game/app.h"

bool screen_check(int32_t width, int32_t height, const char *where, DioError *error) {
    bool is_sound = width > 0 && height > 0 && width <= LARGEST_SCREEN && height <= LARGEST_SCREEN;
    return is_sound || (width == 0 && height == 0) ||
           error_set(error, DIO_ERROR_ARGUMENT,
                     "%s: a screen cannot be %d by %d; give both from 1 to %d, or 0 by 0 to follow "
                     "the window",
                     where, width, height, LARGEST_SCREEN);
}

Screen app_screen(const DioApp *app) {
    int32_t width = 0, height = 0;
    window_size(app->window, &width, &height);
    return screen_in_picture(&app->options, width, height, window_pixel_ratio(app->window));
}

bool dio_screen_set_resolution(DioApp *app, int32_t width, int32_t height, DioScaling scaling,
                               DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure) || !screen_check(width, height, __func__, &failure))
        return app_report(app, &failure, error);
    if ((unsigned)scaling > DIO_SCALING_STRETCH) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: %d is not a DioScaling", __func__,
                     (int)scaling);
        return app_report(app, &failure, error);
    }
    app->options.screen_width = width;
    app->options.screen_height = height;
    app->options.scaling = scaling;
    return true;
}

void dio_screen_set_pixelated(DioApp *app, bool on) {
    if (app) app->options.pixelated = on;
}

DioVec2 dio_screen_size(const DioApp *app) { return app ? app_screen(app).size : (DioVec2){0, 0}; }

DioRect dio_screen_area(const DioApp *app) { return app ? app_screen(app).area : (DioRect){0}; }

bool dio_screen_set_fullscreen(DioApp *app, bool on, DioError *error) {
    DioError failure;
    return (app_require(app, __func__, &failure) &&
            window_set_fullscreen(app->window, on, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_screen_is_fullscreen(const DioApp *app) {
    return app && window_is_fullscreen(app->window);
}
