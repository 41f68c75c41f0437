// Vectors, rotations and boxes, passed by value, and their arithmetic.
#ifndef DIORAMA_MATHS_H
#define DIORAMA_MATHS_H

#include <diorama/base.h>

#define DIO_PI 3.14159265358979323846f

typedef struct DioVec2 {
    float x, y;
} DioVec2;

typedef struct DioVec3 {
    float x, y, z;
} DioVec3;

// A rotation. No rotation is {0, 0, 0, 1}.
typedef struct DioQuat {
    float x, y, z, w;
} DioQuat;

// Column-major, as in glTF and OpenGL: the translation is m[12], m[13], m[14].
typedef struct DioMat4 {
    float m[16];
} DioMat4;

// A box along the axes.
typedef struct DioBounds {
    DioVec3 min, max;
} DioBounds;

// A 2D box along the axes, from its top left corner.
typedef struct DioRect {
    float x, y, width, height;
} DioRect;

typedef struct DioRay {
    DioVec3 origin;
    DioVec3 direction; // of unit length
} DioRay;

DIO_API float dio_clamp(float value, float low, float high);

DIO_API DioVec2 dio_vec2_add(DioVec2 a, DioVec2 b);
DIO_API DioVec2 dio_vec2_subtract(DioVec2 a, DioVec2 b);
DIO_API DioVec2 dio_vec2_scale(DioVec2 vector, float factor);
DIO_API float dio_vec2_dot(DioVec2 a, DioVec2 b);
DIO_API float dio_vec2_length(DioVec2 vector);
DIO_API float dio_vec2_distance(DioVec2 a, DioVec2 b);

DIO_API DioVec3 dio_vec3_add(DioVec3 a, DioVec3 b);
DIO_API DioVec3 dio_vec3_subtract(DioVec3 a, DioVec3 b);
DIO_API DioVec3 dio_vec3_scale(DioVec3 vector, float factor);
DIO_API float dio_vec3_dot(DioVec3 a, DioVec3 b);
DIO_API DioVec3 dio_vec3_cross(DioVec3 a, DioVec3 b);
DIO_API float dio_vec3_length(DioVec3 vector);
DIO_API float dio_vec3_distance(DioVec3 a, DioVec3 b);

// Of length 1; or all 0 for a vector that has no direction.
DIO_API DioVec2 dio_vec2_normalize(DioVec2 vector);
DIO_API DioVec3 dio_vec3_normalize(DioVec3 vector);

// `from` at a `t` of 0 and `to` at 1, and on beyond them.
DIO_API float dio_lerp(float from, float to, float t);
DIO_API DioVec2 dio_vec2_lerp(DioVec2 from, DioVec2 to, float t);
DIO_API DioVec3 dio_vec3_lerp(DioVec3 from, DioVec3 to, float t);

// The same for rotations: the short way round, at a constant speed.
DIO_API DioQuat dio_quat_slerp(DioQuat from, DioQuat to, float t);

// Moves `current` towards `target` by 1 - exp(-rate * seconds) of the way, which comes to the same
// however the time is cut into steps.
DIO_API float dio_damp(float current, float target, float rate, float seconds);
DIO_API DioVec2 dio_vec2_damp(DioVec2 current, DioVec2 target, float rate, float seconds);
DIO_API DioVec3 dio_vec3_damp(DioVec3 current, DioVec3 target, float rate, float seconds);
DIO_API DioQuat dio_quat_damp(DioQuat current, DioQuat target, float rate, float seconds);

// Anticlockwise by `angle` radians, seen from the tip of `axis`, which may have any length.
DIO_API DioQuat dio_quat_from_axis_angle(DioVec3 axis, float angle);

// The rotation that does `first` and then `second`.
DIO_API DioQuat dio_quat_multiply(DioQuat second, DioQuat first);

DIO_API DioVec3 dio_quat_rotate(DioQuat rotation, DioVec3 vector);

#endif
