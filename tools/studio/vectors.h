// The little arithmetic that the studio does itself.
#ifndef DIORAMA_STUDIO_VECTORS_H
#define DIORAMA_STUDIO_VECTORS_H

#include <diorama/maths.h>

#include <math.h>

#define HALF_TURN 3.14159265f

static inline DioVec3 vector(float x, float y, float z) {
    DioVec3 made = {x, y, z};
    return made;
}

static inline DioVec3 moved(DioVec3 point, DioVec3 direction, float distance) {
    return vector(point.x + direction.x * distance, point.y + direction.y * distance,
                  point.z + direction.z * distance);
}

static inline DioVec3 from_to(DioVec3 from, DioVec3 to) { return moved(to, from, -1); }
static inline float dot(DioVec3 a, DioVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float length_of(DioVec3 v) { return sqrtf(dot(v, v)); }
static inline DioVec3 least_of(DioVec3 a, DioVec3 b) {
    return vector(fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z));
}
static inline DioVec3 most_of(DioVec3 a, DioVec3 b) {
    return vector(fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z));
}
static inline float clamped(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

#endif
