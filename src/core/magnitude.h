// The bound on places, sizes and factors that a game gives. Being finite is not enough: FLT_MAX
// turns into infinity at the first product, and then into NaN.
#ifndef DIORAMA_CORE_MAGNITUDE_H
#define DIORAMA_CORE_MAGNITUDE_H

#include <diorama/maths.h>

#include <math.h>

// The product of any three is still a float.
#define LARGEST_MAGNITUDE 1e12f

// For a message: "the position has " IMMODERATE.
#define IMMODERATE "NaN, infinity or a number beyond 1e12"

static inline bool is_moderate(float number) { return fabsf(number) <= LARGEST_MAGNITUDE; }

static inline bool vec2_is_moderate(DioVec2 v) { return is_moderate(v.x) && is_moderate(v.y); }

static inline bool vec3_is_moderate(DioVec3 v) {
    return is_moderate(v.x) && is_moderate(v.y) && is_moderate(v.z);
}

#endif
