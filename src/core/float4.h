// Four floats that the compiler keeps in one register, on any processor.
#ifndef DIORAMA_CORE_FLOAT4_H
#define DIORAMA_CORE_FLOAT4_H

#include <string.h>

typedef float Float4 __attribute__((vector_size(16)));

// Neither needs alignment.
static inline Float4 float4_load(const void *floats) {
    Float4 v;
    memcpy(&v, floats, sizeof v);
    return v;
}

static inline void float4_store(void *floats, Float4 v) { memcpy(floats, &v, sizeof v); }

// One instruction each on x86. Where either is NaN they give `b`.
static inline Float4 float4_min(Float4 a, Float4 b) {
#ifdef __SSE__
    return __builtin_ia32_minps(a, b);
#else
    for (int i = 0; i < 4; i++) b[i] = a[i] < b[i] ? a[i] : b[i];
    return b;
#endif
}

static inline Float4 float4_max(Float4 a, Float4 b) {
#ifdef __SSE__
    return __builtin_ia32_maxps(a, b);
#else
    for (int i = 0; i < 4; i++) b[i] = a[i] > b[i] ? a[i] : b[i];
    return b;
#endif
}

#endif
