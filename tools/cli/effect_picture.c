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

static bool frame(DioApp *app, bool is_2d, const Extent *extent, DioVec3 side, DioError *error) {
    DioNode camera =
        is_2d ? dio_camera_create_2d(app, NULL, error) : dio_camera_create(app, NULL, error);
    return camera.id &&
           (!extent->has_triangles || dio_camera_frame(app, camera, extent->bounds, side, error));
}

bool effect_picture_lay_out(EffectPicture *picture, DioApp *app, DioAsset asset,
                            const Settings *settings, const Arguments *arguments, bool is_still) {
    CameraChoice camera;
    if (!cameras_choose(&(Cameras){0}, arguments_text(arguments, &camera_flag), &camera))
        return false;
    DioError error;
    Survey survey;
    picture->effect = dio_effect_spawn(app, asset, NULL, &error);
    if (!say_if_failed(
            picture->effect.id && particles_survey(app, picture->effect, &survey, &error), &error))
        return false;
    if (is_still && !arguments_text(arguments, &time_flag) && survey.best_time > 0) {
        picture->time = survey.best_time;
        say_note("without %s, the effect is shown at %g s", time_flag.name, picture->time);
    }
    if (!say_if_failed(seek(app, picture->effect, picture->time, &error), &error)) return false;
    particles_extend(&survey.extent, app, picture->effect);
    bool is_2d = particles_are_2d(dio_app_assets(app), asset);
    return say_if_failed(frame(app, is_2d, &survey.extent, camera.side, &error) &&
                             effects_apply(settings->effects, app, picture->effect, &error),
                         &error);
}
