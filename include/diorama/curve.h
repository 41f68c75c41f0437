// Values that vary: between two limits, or along a curve or a gradient.
#ifndef DIORAMA_CURVE_H
#define DIORAMA_CURVE_H

#include <diorama/color.h>

// A constant if the two are equal. `min` is never above `max`.
typedef struct DioRange {
    float min, max;
} DioRange;

enum { DIO_MAX_CURVE_KEYS = 16 };

typedef struct DioCurveKey {
    float time, value;
} DioCurveKey;

// Times are from 0 to 1, and never fall; two keys at one time make a jump. The first and last keys
// hold beyond their times.
typedef struct DioCurve {
    int32_t count; // at least 1
    bool smooth;   // a cubic that never overshoots a key, in place of straight lines
    DioCurveKey keys[DIO_MAX_CURVE_KEYS];
} DioCurve;

typedef struct DioGradientKey {
    float time;
    DioColor color;
} DioGradientKey;

// Keys are as in a curve. Their sRGB values are mixed, as in a paint program.
typedef struct DioGradient {
    int32_t count;
    DioGradientKey keys[DIO_MAX_CURVE_KEYS];
} DioGradient;

// One that is NULL or has no keys is 1, or white.
DIO_API float dio_curve_sample(const DioCurve *curve, float time);
DIO_API DioColor dio_gradient_sample(const DioGradient *gradient, float time);

#endif
