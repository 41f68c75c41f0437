#include "maps.h"

#include "arguments.h"
#include "cameras.h"
#include "clips.h"
#include "crowd.h"
#include "swarm.h"
#include "terminal.h"

#include <diorama/input.h>

#include <math.h>

bool maps_check_flags(const Arguments *arguments, const Settings *settings) {
    static const Flag *const for_models[] = {&clip_flag,  &camera_flag,  &copies_flag,
                                             &swarm_flag, &effects_flag, NULL};
    const char *path = arguments_operand(arguments, 0);
    for (const Flag *const *flag = for_models; *flag; flag++) {
        if (!arguments_text(arguments, *flag)) continue;
        say_error("%s is a map, and %s is only for models; leave it out", path, (*flag)->name);
        return false;
    }
    if (!settings->model_only) return true;
    say_error("%s is a map, and the option %s is only for models; leave it out", path,
              settings->model_only);
    return false;
}

DioRect maps_frame(DioApp *app, DioNode map) {
    DioRect frame = dio_asset_map_frame(dio_app_assets(app), dio_map_asset(app, map));
    float scale = dio_node_scale(app, map).x;
    return (DioRect){frame.x * scale, frame.y * scale, fmaxf(frame.width * scale, 1),
                     fmaxf(frame.height * scale, 1)};
}

static bool resize_picture(DioApp *app, const Settings *settings, DioRect frame) {
    double width = ceilf(frame.width), height = ceilf(frame.height);
    double largest = dio_options_find(&settings->app, "width")->max;
    if (!(width <= largest && height <= largest)) {
        say_error("the map is %.0f by %.0f pixels, and a picture is at most %.0f each way; give "
                  "--size WxH to fit it into a smaller one",
                  width, height, largest);
        return false;
    }
    DioError error;
    DioInputEvent resize = {
        .type = DIO_INPUT_RESIZE, .width = (int32_t)width, .height = (int32_t)height};
    return say_if_failed(dio_input_send(app, &resize, &error), &error) && dio_app_step(app, 0);
}

// Without a camera the world is drawn 1:1, so it is the map that is moved.
bool maps_lay_out_picture(DioApp *app, DioAsset asset, const Settings *settings) {
    DioError error;
    DioNode map = dio_map_spawn(app, asset, &settings->map, &error);
    if (!say_if_failed(map.id != 0, &error)) return false;
    if (!settings->has_background) dio_app_set_background(app, (DioColor){0});
    DioRect frame = maps_frame(app, map);
    if (!settings->has_size) {
        dio_node_set_position_2d(app, map, (DioVec2){-frame.x, -frame.y});
        return resize_picture(app, settings, frame);
    }
    float width = (float)settings->app.width, height = (float)settings->app.height;
    float zoom = fminf(width / frame.width, height / frame.height);
    float scale = settings->map.scale * zoom;
    dio_node_set_scale_2d(app, map, (DioVec2){scale, scale});
    dio_node_set_position_2d(
        app, map,
        (DioVec2){roundf((width - zoom * frame.width) / 2) - zoom * frame.x,
                  roundf((height - zoom * frame.height) / 2) - zoom * frame.y});
    return true;
}
