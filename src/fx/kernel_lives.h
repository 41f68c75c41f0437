// For the kernels: what is read of a vector of particles besides where they are.
#ifndef DIORAMA_FX_KERNEL_LIVES_H
#define DIORAMA_FX_KERNEL_LIVES_H

#include "fx/kernels.h"
#include "fx/lanes.h"

static inline Words seeds_at(const Particles *particles, size_t at) {
    const ParticleOrigin *origins = particles->origins + at;
    return __builtin_shufflevector(words_load(origins), words_load(origins + LANES / 2),
                                   EVEN_LANES);
}

static inline Words births_at(const Particles *particles, size_t at) {
    const ParticleOrigin *origins = particles->origins + at;
    return __builtin_shufflevector(words_load(origins), words_load(origins + LANES / 2), ODD_LANES);
}

static inline Floats seconds_of(Words ticks) {
    return floats_of_ints((Ints)ticks) * (1.0F / TICKS_A_SECOND);
}

static inline Floats life_of(const Particles *particles, size_t at, Words born_at, Floats age) {
    return floats_saturate(age / seconds_of(words_load(particles->dies_at + at) - born_at));
}

// As particle_random.
static inline Floats randoms_of(Words seeds, uint32_t salt) {
    CHANCE_MIX(seeds, salt);
    return floats_of_ints((Ints)(seeds >> 8)) * 0x1p-24F;
}

// `time` is from 0 to 1.
static inline Floats table_read(Table table, Floats time) {
    if (!table.samples) return floats_of(table.constant);
    Floats place = time * (float)TABLE_SPANS;
    Ints span = __builtin_convertvector(place, Ints);
    Floats from = floats_gather(table.samples, span), to = floats_gather(table.samples + 1, span);
    return floats_madd(to - from, place - floats_of_ints(span), from);
}

#endif
