// For the kernels: reading a vector of particles.
#ifndef DIORAMA_FX_KERNEL_LIVES_H
#define DIORAMA_FX_KERNEL_LIVES_H

#include "fx/kernels.h"
#include "fx/lanes.h"

typedef struct Vectors {
    Floats x, y, z;
} Vectors;

static inline Vectors vectors_of(DioVec3 v) {
    return (Vectors){floats_of(v.x), floats_of(v.y), floats_of(v.z)};
}

static inline Vectors vectors_load(float *const stream[3], size_t at) {
    return (Vectors){floats_load(stream[0] + at), floats_load(stream[1] + at),
                     floats_load(stream[2] + at)};
}

static inline void vectors_store(float *const stream[3], size_t at, Vectors v) {
    floats_store(stream[0] + at, v.x);
    floats_store(stream[1] + at, v.y);
    floats_store(stream[2] + at, v.z);
}

static inline Vectors vectors_scale(Vectors v, Floats times) {
    return (Vectors){v.x * times, v.y * times, v.z * times};
}

static inline Vectors vectors_mix(Vectors a, Floats of_a, Vectors b, Floats of_b) {
    return (Vectors){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b};
}

static inline Floats dot_with(Vectors a, DioVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline Vectors plus_times(Vectors a, DioVec3 b, Floats times) {
    return (Vectors){a.x + times * b.x, a.y + times * b.y, a.z + times * b.z};
}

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
