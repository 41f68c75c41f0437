// The public arithmetic on numbers and vectors.
#include "core/vector.h"

float dio_clamp(float value, float low, float high) { return float_clamp(value, low, high); }
float dio_lerp(float from, float to, float t) { return from + (to - from) * t; }

DioVec2 dio_vec2_add(DioVec2 a, DioVec2 b) { return (DioVec2){a.x + b.x, a.y + b.y}; }
DioVec2 dio_vec2_subtract(DioVec2 a, DioVec2 b) { return (DioVec2){a.x - b.x, a.y - b.y}; }
float dio_vec2_dot(DioVec2 a, DioVec2 b) { return a.x * b.x + a.y * b.y; }
float dio_vec2_length(DioVec2 vector) { return sqrtf(dio_vec2_dot(vector, vector)); }
float dio_vec2_distance(DioVec2 a, DioVec2 b) { return dio_vec2_length(dio_vec2_subtract(a, b)); }

DioVec2 dio_vec2_scale(DioVec2 vector, float factor) {
    return (DioVec2){vector.x * factor, vector.y * factor};
}

DioVec2 dio_vec2_normalize(DioVec2 vector) {
    DioVec3 unit = dio_vec3_normalize((DioVec3){vector.x, vector.y, 0});
    return (DioVec2){unit.x, unit.y};
}

DioVec2 dio_vec2_lerp(DioVec2 from, DioVec2 to, float t) {
    return (DioVec2){dio_lerp(from.x, to.x, t), dio_lerp(from.y, to.y, t)};
}

DioVec3 dio_vec3_add(DioVec3 a, DioVec3 b) { return vec3_add(a, b); }
DioVec3 dio_vec3_subtract(DioVec3 a, DioVec3 b) { return vec3_sub(a, b); }
DioVec3 dio_vec3_scale(DioVec3 vector, float factor) { return vec3_scale(vector, factor); }
float dio_vec3_dot(DioVec3 a, DioVec3 b) { return vec3_dot(a, b); }
DioVec3 dio_vec3_cross(DioVec3 a, DioVec3 b) { return vec3_cross(a, b); }
float dio_vec3_length(DioVec3 vector) { return vec3_length(vector); }
float dio_vec3_distance(DioVec3 a, DioVec3 b) { return vec3_length(vec3_sub(a, b)); }
DioVec3 dio_vec3_normalize(DioVec3 vector) { return vec3_normalize(vector, (DioVec3){0}); }
DioVec3 dio_vec3_lerp(DioVec3 from, DioVec3 to, float t) { return vec3_lerp(from, to, t); }
DioQuat dio_quat_slerp(DioQuat from, DioQuat to, float t) { return quat_slerp(from, to, t); }

float dio_damp(float current, float target, float rate, float seconds) {
    return current - (target - current) * expm1f(-rate * seconds);
}

DioVec2 dio_vec2_damp(DioVec2 current, DioVec2 target, float rate, float seconds) {
    return (DioVec2){dio_damp(current.x, target.x, rate, seconds),
                     dio_damp(current.y, target.y, rate, seconds)};
}

DioVec3 dio_vec3_damp(DioVec3 current, DioVec3 target, float rate, float seconds) {
    return vec3_lerp(current, target, dio_damp(0, 1, rate, seconds));
}

DioQuat dio_quat_damp(DioQuat current, DioQuat target, float rate, float seconds) {
    return quat_slerp(current, target, dio_damp(0, 1, rate, seconds));
}
