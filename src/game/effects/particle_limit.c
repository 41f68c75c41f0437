#include "game/effects/particle_limit.h"

#include "core/error.h"
#include "fx/head_count.h"

#include <math.h>

// A prewarm is played within one step, so it multiplies the time that the particles take. Past the
// longest, its strides only grow longer.
enum { FREE_PREWARM_SECONDS = 4, LONGEST_PREWARM_SECONDS = 64 };

static double prewarm_factor(const Effect *effect) {
    return fmax(fmin(effect->settings.prewarm, LONGEST_PREWARM_SECONDS) / FREE_PREWARM_SECONDS, 1);
}

uint64_t effect_particle_cost(const Effect *effect) {
    return (uint64_t)((double)effect_head_count(effect) * prewarm_factor(effect));
}

bool effect_check_limit(const DioLimits *limits, const Effect *effect, const char *path,
                        DioError *error) {
    uint64_t cost = effect_particle_cost(effect);
    return cost <= limit_of(limits, LIMIT_PARTICLES) ||
           error_set(error, DIO_ERROR_LIMIT,
                     "%s: it counts as %llu particles; lower its %semitters' max_particles%s", path,
                     (unsigned long long)cost, prewarm_factor(effect) > 1 ? "prewarm or its " : "",
                     limit_text(limits, LIMIT_PARTICLES).text);
}
