// How an effect counts against DioLimits.particles.
#ifndef DIORAMA_GAME_EFFECTS_PARTICLE_LIMIT_H
#define DIORAMA_GAME_EFFECTS_PARTICLE_LIMIT_H

#include "asset/effect.h"
#include "core/limits.h"

uint64_t effect_particle_cost(const Effect *effect);

// For an effect that is, or is to be, in the file at `path`.
bool effect_check_limit(const DioLimits *limits, const Effect *effect, const char *path,
                        DioError *error);

#endif
