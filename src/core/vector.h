// Arithmetic on the public vector, rotation and box types.
#ifndef DIORAMA_CORE_VECTOR_H
#define DIORAMA_CORE_VECTOR_H

#include <diorama/maths.h>

#include <math.h>

#define PI DIO_PI
#define QUAT_IDENTITY ((DioQuat){0, 0, 0, 1})
#define BOUNDS_EMPTY                                                                               \
    ((DioBounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

// One instruction each, where fminf and fmaxf are calls. If either is NaN they give `b`.
static inline float float_min(float a, float b) { return a < b ? a : b; }
static inline float float_max(float a, float b) { return a > b ? a : b; }

// NaN becomes `low`.
static inline float float_clamp(float x, float low, float high) {
    return float_min(float_max(x, low), high);
}

static inline DioVec3 vec3_load(const float *xyz) { return (DioVec3){xyz[0], xyz[1], xyz[2]}; }

static inline void vec3_store(float *xyz, DioVec3 v) {
    xyz[0] = v.x;
    xyz[1] = v.y;
    xyz[2] = v.z;
}

static inline DioVec3 vec3_add(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline DioVec3 vec3_sub(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline DioVec3 vec3_scale(DioVec3 v, float s) {
    return (DioVec3){v.x * s, v.y * s, v.z * s};
}

static inline DioVec3 vec3_lerp(DioVec3 a, DioVec3 b, float t) {
    return vec3_add(a, vec3_scale(vec3_sub(b, a), t));
}

static inline float vec3_dot(DioVec3 a, DioVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline DioVec3 vec3_cross(DioVec3 a, DioVec3 b) {
    return (DioVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(DioVec3 v) { return sqrtf(vec3_dot(v, v)); }

// `fallback` for a vector that has no direction.
static inline DioVec3 vec3_normalize(DioVec3 v, DioVec3 fallback) {
    float length = vec3_length(v);
    return length > 1e-20f && length < INFINITY ? vec3_scale(v, 1 / length) : fallback;
}

static inline bool vec3_is_finite(DioVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool vec3_equal(DioVec3 a, DioVec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool quat_equal(DioQuat a, DioQuat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static inline float quat_dot(DioQuat a, DioQuat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline DioQuat quat_scale(DioQuat q, float s) {
    return (DioQuat){q.x * s, q.y * s, q.z * s, q.w * s};
}

// No rotation for a quaternion that has no direction.
static inline DioQuat quat_normalize(DioQuat q) {
    float length = sqrtf(quat_dot(q, q));
    return length > 1e-20f && length < INFINITY ? quat_scale(q, 1 / length) : QUAT_IDENTITY;
}

// The short way round, at constant speed.
DioQuat quat_slerp(DioQuat a, DioQuat b, float t);

// The rotation that turns -Z to `forward`, keeping +Y as near to `up` as it can.
DioQuat quat_looking_along(DioVec3 forward, DioVec3 up);

static inline bool bounds_is_empty(DioBounds b) { return !(b.min.x <= b.max.x); }

static inline DioBounds bounds_union(DioBounds a, DioBounds b) {
    return (DioBounds){
        {float_min(b.min.x, a.min.x), float_min(b.min.y, a.min.y), float_min(b.min.z, a.min.z)},
        {float_max(b.max.x, a.max.x), float_max(b.max.y, a.max.y), float_max(b.max.z, a.max.z)}};
}

static inline DioBounds bounds_with_point(DioBounds b, DioVec3 point) {
    return bounds_union(b, (DioBounds){point, point});
}

static inline DioBounds bounds_grown(DioBounds b, float margin) {
    DioVec3 pad = {margin, margin, margin};
    return (DioBounds){vec3_sub(b.min, pad), vec3_add(b.max, pad)};
}

static inline DioVec3 bounds_center(DioBounds b) {
    return vec3_scale(vec3_add(b.min, b.max), 0.5f);
}

static inline DioVec3 bounds_half_size(DioBounds b) {
    return vec3_scale(vec3_sub(b.max, b.min), 0.5f);
}

#endif
