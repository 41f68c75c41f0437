// How many particles an effect needs room for, from its options alone.
#ifndef DIORAMA_FX_HEAD_COUNT_H
#define DIORAMA_FX_HEAD_COUNT_H

#include "asset/effect.h"

// Enough that an emitter which only keeps to its own rate and bursts never asks for more.
uint32_t emitter_expected_count(const DioEmitterOptions *options);

// A generous estimate for all its emitters, with what movement and other emitters set off. A trail
// or a beam counts as the particles that would take as much memory.
uint64_t effect_head_count(const Effect *effect);

#endif
