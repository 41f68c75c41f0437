// Following a list of points: by straight lines, one Bezier curve, or a Catmull-Rom spline.
#ifndef DIORAMA_GAME_CURVES_H
#define DIORAMA_GAME_CURVES_H

#include <diorama/tween.h>

enum { BEZIER_MOST_POINTS = 64 };

// Up to four numbers; those that a property does not use are 0.
typedef struct CurvePoint {
    float v[4];
} CurvePoint;

// There are at least two points. Outside 0 to 1, the curve's ends run on.
CurvePoint curve_at(DioInterpolation curve, const CurvePoint *points, uint32_t count, float t);

#endif
