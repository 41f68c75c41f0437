#include "core/vector.h"

#include <diorama/easing.h>
#include <diorama/timing.h>

static float bounce_out(float t) {
    static const struct {
        float end, center, floor;
    } hops[] = {{1, 0, 0}, {2, 1.5f, 0.75f}, {2.5f, 2.25f, 0.9375f}, {INFINITY, 2.625f, 0.984375f}};
    int hop = 0;
    while (t * 2.75f >= hops[hop].end) hop++;
    float from_center = t - hops[hop].center / 2.75f;
    return 7.5625f * from_center * from_center + hops[hop].floor;
}

static float ease_in(DioEasing family, float t, float overshoot) {
    if (t >= 1) return 1;
    switch (family) {
    case DIO_EASE_QUADRATIC_IN: return t * t;
    case DIO_EASE_CUBIC_IN: return t * t * t;
    case DIO_EASE_QUARTIC_IN: return t * t * t * t;
    case DIO_EASE_QUINTIC_IN: return t * t * t * t * t;
    case DIO_EASE_SINUSOIDAL_IN: return 1 - cosf(PI * t / 2);
    case DIO_EASE_EXPONENTIAL_IN: return exp2f(10 * (t - 1));
    case DIO_EASE_CIRCULAR_IN: return 1 - sqrtf((1 - t) * (1 + t));
    case DIO_EASE_ELASTIC_IN: return -exp2f(10 * (t - 1)) * sinf(5 * PI * (t - 1.1f));
    case DIO_EASE_BACK_IN: return t * t * ((overshoot + 1) * t - overshoot);
    case DIO_EASE_BOUNCE_IN: return 1 - bounce_out(1 - t);
    default: return t;
    }
}

float dio_ease(DioEasing easing, float t) {
    const float overshoot = 1.70158f;
    if (!(t > 0)) return 0;
    if (t >= 1) return 1;
    unsigned way = (unsigned)easing % 3;
    DioEasing family = (DioEasing)((unsigned)easing - way);
    if (way == 0 || family == DIO_EASE_LINEAR) return ease_in(family, t, overshoot);
    if (way == 1) return 1 - ease_in(family, 1 - t, overshoot);
    float half = ease_in(family, 2 * float_min(t, 1 - t), 1.525f * overshoot) / 2;
    return t < 0.5f ? half : 1 - half;
}
