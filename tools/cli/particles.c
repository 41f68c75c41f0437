#include "particles.h"

#include "arguments.h"
#include "cameras.h"
#include "clips.h"
#include "crowd.h"
#include "swarm.h"
#include "terminal.h"

#include <math.h>

// Each sample is a seek, which plays the effect from its start.
enum { SURVEY_SAMPLES = 12, LONGEST_SURVEY = 20, LONGEST_SEEK = 3600 };

bool particles_are_2d(const DioAssets *assets, DioAsset effect) {
    DioEffectSettings settings = dio_effect_settings();
    return dio_effect_get_settings(assets, effect, &settings, NULL) && settings.is_2d;
}

static bool refuses(const Arguments *arguments, const Flag *const *flags, const char *kind) {
    for (; *flags; flags++) {
        if (!arguments_text(arguments, *flags)) continue;
        say_error("%s is %s, which takes no %s; leave it out", arguments_operand(arguments, 0),
                  kind, (*flags)->name);
        return true;
    }
    return false;
}

bool particles_check_flags(const Arguments *arguments, const Settings *settings, bool is_2d) {
    static const Flag *const for_models[] = {&clip_flag, &copies_flag, &swarm_flag, NULL};
    static const Flag *const for_3d[] = {&camera_flag, &effects_flag, NULL};
    if (refuses(arguments, for_models, "an effect") ||
        (is_2d && refuses(arguments, for_3d, "a 2D effect")))
        return false;
    if (!settings->level_option) return true;
    say_error("%s is an effect, and the option %s is only for models and maps; leave it out",
              arguments_operand(arguments, 0), settings->level_option);
    return false;
}

void particles_extend(Extent *extent, DioApp *app, DioNode effect) {
    DioBounds box;
    if (dio_effect_bounds(app, effect, &box)) extent_add_box(extent, box);
}

// Long enough for each emitter's first round, and for one generation of sub-emitters after that.
static double span_of(const DioAssets *assets, DioAsset effect) {
    double span = 0, longest_life = 0;
    bool has_sub_emitters = false;
    for (int32_t i = 0; i < dio_effect_emitter_count(assets, effect); i++) {
        DioEmitterOptions emitter = dio_emitter_options();
        if (!dio_effect_get_emitter(assets, effect, i, &emitter, NULL) || !emitter.enabled)
            continue;
        span = fmax(span,
                    emitter.delay + fmin(emitter.duration + emitter.lifetime.max, LONGEST_SURVEY));
        longest_life = fmax(longest_life, emitter.lifetime.max);
        has_sub_emitters |= emitter.sub_emitters.count > 0;
    }
    return fmin(span + (has_sub_emitters ? fmin(longest_life, LONGEST_SURVEY) : 0), LONGEST_SEEK);
}

// The best time is the middle one of those at which it has nearly the most particles.
static double best_sample(const int32_t *counts) {
    int32_t most = 0, busy[SURVEY_SAMPLES], busy_count = 0;
    for (int i = 0; i < SURVEY_SAMPLES; i++) most = counts[i] > most ? counts[i] : most;
    for (int i = 0; i < SURVEY_SAMPLES; i++) {
        if (counts[i] >= 0.9 * most) busy[busy_count++] = i;
    }
    return busy_count > 0 ? busy[busy_count / 2] : 0;
}

bool particles_survey(DioApp *app, DioNode effect, Survey *survey, DioError *error) {
    *survey = (Survey){0};
    double interval = span_of(dio_app_assets(app), dio_effect_asset(app, effect)) / SURVEY_SAMPLES;
    int32_t counts[SURVEY_SAMPLES];
    for (int i = 0; i < SURVEY_SAMPLES; i++) {
        if (!dio_effect_seek(app, effect, i * interval, error)) return false;
        particles_extend(&survey->extent, app, effect);
        counts[i] = dio_effect_particle_count(app, effect);
    }
    survey->best_time = round(best_sample(counts) * interval * 100) / 100;
    dio_effect_restart(app, effect);
    return true;
}
