// Vectors as wide as the file that includes this is compiled for.
#ifndef DIORAMA_FX_LANES_H
#define DIORAMA_FX_LANES_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#ifdef __AVX2__
#include <immintrin.h>
enum { LANES = 8 };
#define EVEN_LANES 0, 2, 4, 6, 8, 10, 12, 14
#define ODD_LANES 1, 3, 5, 7, 9, 11, 13, 15
#else
enum { LANES = 4 };
#define EVEN_LANES 0, 2, 4, 6
#define ODD_LANES 1, 3, 5, 7
#endif

typedef float Floats __attribute__((vector_size(LANES * 4)));
typedef int32_t Ints __attribute__((vector_size(LANES * 4)));
typedef uint32_t Words __attribute__((vector_size(LANES * 4)));

static inline Floats floats_of(float value) { return value - (Floats){0}; }

static inline Floats floats_load(const float *from) {
    Floats value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline Words words_load(const void *from) {
    Words value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void floats_store(float *to, Floats value) { memcpy(to, &value, sizeof value); }

static inline Floats floats_of_ints(Ints value) { return __builtin_convertvector(value, Floats); }

static inline Floats floats_where(Ints mask, Floats value) { return (Floats)((Ints)value & mask); }

static inline Floats floats_choose(Ints mask, Floats a, Floats b) {
    return (Floats)(((Ints)a & mask) | ((Ints)b & ~mask));
}

#ifdef __AVX2__

static inline Floats floats_madd(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }

// Both give `b` if either is NaN.
static inline Floats floats_min(Floats a, Floats b) { return _mm256_min_ps(a, b); }
static inline Floats floats_max(Floats a, Floats b) { return _mm256_max_ps(a, b); }
static inline Floats floats_sqrt(Floats a) { return _mm256_sqrt_ps(a); }

static inline Floats floats_gather(const float *values, Ints at) {
    return _mm256_i32gather_ps(values, (__m256i)at, 4);
}

// A bit for each lane that is below 0.
static inline unsigned ints_signs(Ints a) { return (unsigned)_mm256_movemask_ps((Floats)a); }

#else

static inline Floats floats_madd(Floats a, Floats b, Floats c) { return a * b + c; }

static inline Floats floats_min(Floats a, Floats b) { return floats_choose(a < b, a, b); }
static inline Floats floats_max(Floats a, Floats b) { return floats_choose(a > b, a, b); }

static inline Floats floats_sqrt(Floats a) {
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

static inline Floats floats_gather(const float *values, Ints at) {
    return (Floats){values[at[0]], values[at[1]], values[at[2]], values[at[3]]};
}

static inline unsigned ints_signs(Ints a) {
    Ints bits = (a >> 31) & (Ints){1, 2, 4, 8};
    bits |= __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return (unsigned)(bits[0] | bits[1]);
}

#endif

static inline Floats floats_saturate(Floats a) {
    return floats_min(floats_max(a, floats_of(0)), floats_of(1));
}

// From 0 to 1. A third of the exponent is the first guess, and each of Halley's steps triples its
// digits.
static inline Floats floats_cube_root(Floats a) {
    a = floats_max(a, floats_of(1e-20F));
    Floats root = (Floats)(__builtin_convertvector(floats_of_ints((Ints)a) / 3, Ints) + 0x2A514067);
    for (int round = 0; round < 2; round++) {
        Floats cube = root * root * root;
        root *= (cube + 2 * a) / (2 * cube + a);
    }
    return root;
}

// For an angle from -pi to pi, to a float's digits: the series of half of it, doubled.
static inline void floats_sine_cosine(Floats angle, Floats *sine, Floats *cosine) {
    Floats x = angle * 0.5F, q = x * x;
    Floats s = x * (1 + q * (-0.16666657F + q * (0.00833302F + q * (-0.00019807F + q * 2.6e-6F))));
    Floats c = 1 + q * (-0.49999932F + q * (0.04166399F + q * (-0.00138559F + q * 2.319e-5F)));
    *sine = 2 * s * c;
    *cosine = 1 - 2 * s * s;
}

// sin(2 pi turns), to within 0.001.
static inline Floats floats_sine(Floats turns) {
    Floats x = turns - ((turns + 0x1.8p23F) - 0x1.8p23F);
    x = floats_min(floats_max(x, floats_of(-0.5F)), floats_of(0.5F)); // for turns past 2^22
    Floats arch = x * (8 - 16 * floats_max(x, -x));
    return arch * (0.775F + 0.225F * floats_max(arch, -arch));
}

#endif
