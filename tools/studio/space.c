#include "space.h"

#include "vectors.h"

static const DioVec3 zero;

DioVec3 crossed(DioVec3 a, DioVec3 b) {
    return vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

DioVec3 unit_length(DioVec3 v) {
    float length = length_of(v);
    return isnormal(length) ? moved(zero, v, 1 / length) : zero;
}

DioVec3 unit_axis(int axis) {
    return vector(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0);
}

Space space_of(const DioApp *app, DioNode node) {
    DioMat4 matrix = dio_node_world_matrix(app, node);
    const float *m = matrix.m;
    return (Space){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}},
                   {m[12], m[13], m[14]}};
}

DioVec3 space_vector(const Space *space, DioVec3 v) {
    return moved(moved(moved(zero, space->axes[0], v.x), space->axes[1], v.y), space->axes[2], v.z);
}

DioVec3 space_point(const Space *space, DioVec3 point) {
    return moved(space->origin, space_vector(space, point), 1);
}

static float volume_of(const DioVec3 axes[3]) { return dot(axes[0], crossed(axes[1], axes[2])); }

bool space_invert(const Space *space, Space *inverse) {
    float volume = volume_of(space->axes);
    if (!isnormal(volume)) return false;
    DioVec3 rows[3];
    for (int i = 0; i < 3; i++) {
        rows[i] =
            moved(zero, crossed(space->axes[(i + 1) % 3], space->axes[(i + 2) % 3]), 1 / volume);
    }
    *inverse = (Space){.axes = {{rows[0].x, rows[1].x, rows[2].x},
                                {rows[0].y, rows[1].y, rows[2].y},
                                {rows[0].z, rows[1].z, rows[2].z}}};
    inverse->origin = moved(zero, space_vector(inverse, space->origin), -1);
    return true;
}

Space space_within(const Space *outer, const Space *inner) {
    Space space = {.origin = space_point(outer, inner->origin)};
    for (int i = 0; i < 3; i++) space.axes[i] = space_vector(outer, inner->axes[i]);
    return space;
}

// Each candidate is the rotation times one of its own components, so the longest is the most exact.
static DioQuat rotation_to(DioVec3 x, DioVec3 y, DioVec3 z) {
    DioQuat candidates[] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                            {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                            {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                            {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    DioQuat best = {0, 0, 0, 1};
    float longest = 0;
    for (int i = 0; i < 4; i++) {
        DioQuat q = candidates[i];
        float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
        if (length <= longest) continue;
        longest = length;
        best = (DioQuat){q.x / length, q.y / length, q.z / length, q.w / length};
    }
    return best;
}

bool space_placement(const Space *space, DioVec3 like, Placement *placement) {
    const DioVec3 *axes = space->axes;
    if (!isnormal(volume_of(axes))) return false;
    DioVec3 scale = {copysignf(length_of(axes[0]), like.x), copysignf(length_of(axes[1]), like.y),
                     copysignf(length_of(axes[2]), like.z)};
    if ((scale.x * scale.y * scale.z < 0) != (volume_of(axes) < 0)) scale.x = -scale.x;
    DioVec3 y = moved(zero, axes[1], 1 / scale.y);
    DioVec3 z = unit_length(crossed(moved(zero, axes[0], 1 / scale.x), y));
    *placement = (Placement){space->origin, rotation_to(crossed(y, z), y, z), scale};
    return true;
}

static float tidied(float number, float dust) {
    float round = roundf(number * 1000) / 1000 + 0.0f;
    return fabsf(number - round) <= dust ? round : number;
}

static DioVec3 tidied_vector(DioVec3 v, float least_dust) {
    float dust = fmaxf(length_of(v) * 5e-7f, least_dust);
    return vector(tidied(v.x, dust), tidied(v.y, dust), tidied(v.z, dust));
}

Placement placement_tidied(Placement placement) {
    return (Placement){tidied_vector(placement.position, 2e-6f), placement.rotation,
                       tidied_vector(placement.scale, 0)};
}

Placement placement_of(const DioApp *app, DioNode node) {
    return (Placement){dio_node_position(app, node), dio_node_rotation(app, node),
                       dio_node_scale(app, node)};
}

void placement_give(DioApp *app, DioNode node, Placement placement) {
    dio_node_set_position(app, node, placement.position);
    dio_node_set_rotation(app, node, placement.rotation);
    dio_node_set_scale(app, node, placement.scale);
}
