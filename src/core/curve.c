#include <diorama/curve.h>

static int32_t usable_count(int32_t count) {
    return count > DIO_MAX_CURVE_KEYS ? DIO_MAX_CURVE_KEYS : count;
}

static float chord_slope(const DioCurveKey *from) {
    float span = from[1].time - from[0].time;
    return span > 0 ? (from[1].value - from[0].value) / span : 0;
}

// The harmonic mean of the chords beside a key keeps the cubic from overshooting (Fritsch and
// Butland). It is level at the ends and at peaks.
static float slope_at(const DioCurveKey *keys, int32_t count, int32_t key) {
    if (key == 0 || key == count - 1) return 0;
    float before = chord_slope(&keys[key - 1]), after = chord_slope(&keys[key]);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

float dio_curve_sample(const DioCurve *curve, float time) {
    int32_t count = curve ? usable_count(curve->count) : 0, next = 0;
    if (count <= 0) return 1;
    const DioCurveKey *keys = curve->keys;
    while (next < count && keys[next].time <= time) next++;
    if (next == 0 || next == count) return keys[next ? count - 1 : 0].value;
    DioCurveKey a = keys[next - 1], b = keys[next];
    float span = b.time - a.time, t = (time - a.time) / span, rise = b.value - a.value;
    if (!curve->smooth) return a.value + rise * t;
    float leaving = slope_at(keys, count, next - 1) * span;
    float arriving = slope_at(keys, count, next) * span;
    return a.value + rise * t * t * (3 - 2 * t) + t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

DioColor dio_gradient_sample(const DioGradient *gradient, float time) {
    int32_t count = gradient ? usable_count(gradient->count) : 0, next = 0;
    if (count <= 0) return (DioColor){1, 1, 1, 1};
    const DioGradientKey *keys = gradient->keys;
    while (next < count && keys[next].time <= time) next++;
    if (next == 0 || next == count) return keys[next ? count - 1 : 0].color;
    DioColor a = keys[next - 1].color, b = keys[next].color;
    float t = (time - keys[next - 1].time) / (keys[next].time - keys[next - 1].time);
    return (DioColor){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                      a.a + (b.a - a.a) * t};
}
