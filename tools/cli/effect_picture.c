#include "effect_picture.h"

#include "arguments.h"
#include "cameras.h"
#include "clips.h"
#include "terminal.h"

#include <diorama/diorama.h>

#include <math.h>

// The world's clock moves too, for the clips and materials that go by it.
static bool seek(DioApp *app, DioNode effect, double time, DioError *error) {
    dio_effect_stop(app, effect, true);
    dio_app_step(app, (float)time);
    return dio_effect_seek(app, effect, time, error);
}

void effect_picture_advance(DioApp *app, const Settings *settings, double seconds) {
    int64_t steps = (int64_t)ceil(seconds / settings->app.step - 1e-4);
    for (int64_t i = 0; i < steps; i++) dio_app_step(app, (float)(seconds / (double)steps));
}

// A still is framed as it is. A sequence gets one camera for all that the effect does.
static bool frame(DioApp *app, DioNode effect, const Survey *survey, DioVec3 side,
                  DioError *error) {
    bool is_2d = particles_are_2d(dio_app_assets(app), dio_effect_asset(app, effect));
    DioNode camera =
        is_2d ? dio_camera_create_2d(app, NULL, error) : dio_camera_create(app, NULL, error);
    if (!camera.id) return false;
    if (!survey || !survey->extent.has_triangles)
        return dio_camera_frame_node(app, camera, effect, side, error);
    return dio_camera_frame(app, camera, survey->extent.bounds, side, error);
}

bool effect_picture_lay_out(EffectPicture *picture, DioApp *app, DioAsset asset,
                            const Settings *settings, const Arguments *arguments, bool is_still) {
    CameraChoice camera;
    if (!cameras_choose(&(Cameras){0}, arguments_text(arguments, &camera_flag), &camera))
        return false;
    DioError error;
    Survey survey = {0};
    bool has_time = arguments_text(arguments, &time_flag) != NULL;
    DioNode effect = picture->effect = dio_effect_spawn(app, asset, NULL, &error);
    bool is_ready =
        effect.id && ((is_still && has_time) || particles_survey(app, effect, &survey, &error));
    if (is_ready && is_still && survey.best_time > 0) {
        picture->time = survey.best_time;
        say_note("without %s, the effect is shown at %g s", time_flag.name, picture->time);
    }
    is_ready = is_ready && seek(app, effect, picture->time, &error);
    if (is_ready && !is_still) particles_extend(&survey.extent, app, effect);
    return say_if_failed(is_ready &&
                             frame(app, effect, is_still ? NULL : &survey, camera.side, &error) &&
                             effects_apply(settings->effects, app, effect, &error),
                         &error);
}
