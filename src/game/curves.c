#include "game/curves.h"

#include "core/vector.h"

#include <string.h>

static CurvePoint between(CurvePoint a, CurvePoint b, float t) {
    for (int i = 0; i < 4; i++) a.v[i] += (b.v[i] - a.v[i]) * t;
    return a;
}

static CurvePoint bezier_at(const CurvePoint *points, uint32_t count, float t) {
    CurvePoint level[BEZIER_MOST_POINTS];
    memcpy(level, points, count * sizeof *points);
    for (uint32_t left = count - 1; left > 0; left--) {
        for (uint32_t i = 0; i < left; i++) level[i] = between(level[i], level[i + 1], t);
    }
    return level[0];
}

// The first and last points stand in for the neighbours that they lack.
static CurvePoint catmull_rom_at(const CurvePoint *points, uint32_t count, uint32_t leg, float t) {
    const float *before = points[leg > 0 ? leg - 1 : 0].v, *from = points[leg].v;
    const float *to = points[leg + 1].v, *after = points[leg + 2 < count ? leg + 2 : leg + 1].v;
    CurvePoint point;
    for (int i = 0; i < 4; i++) {
        float leaving = (to[i] - before[i]) / 2, arriving = (after[i] - from[i]) / 2;
        point.v[i] = from[i] + (to[i] - from[i]) * t * t * (3 - 2 * t) +
                     t * (1 - t) * ((1 - t) * leaving - t * arriving);
    }
    return point;
}

CurvePoint curve_at(DioInterpolation curve, const CurvePoint *points, uint32_t count, float t) {
    if (t == 0 || t == 1) return points[t == 0 ? 0 : count - 1];
    if (count == 2) return between(points[0], points[1], t);
    if (curve == DIO_INTERPOLATE_BEZIER) return bezier_at(points, count, t);
    float along = t * (float)(count - 1);
    uint32_t leg = (uint32_t)float_clamp(along, 0, 2e9f);
    if (leg > count - 2) leg = count - 2;
    if (curve == DIO_INTERPOLATE_CATMULL_ROM)
        return catmull_rom_at(points, count, leg, along - (float)leg);
    return between(points[leg], points[leg + 1], along - (float)leg);
}
