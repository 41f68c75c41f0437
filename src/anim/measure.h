// Posing and measuring a prefab by itself, with no scene.
#ifndef DIORAMA_ANIM_MEASURE_H
#define DIORAMA_ANIM_MEASURE_H

#include "anim/deform.h"

typedef struct PosedPrefab {
    Arena arena;
    Pose pose;
    Affine *matrices; // for each node, in the model's space
} PosedPrefab;

// `clip` is NO_INDEX for the rest pose. False if there is no memory; release it either way.
bool posed_prefab_init(PosedPrefab *posed, AssetRevision *revision, uint32_t clip, float time);
void posed_prefab_release(PosedPrefab *posed);

// The same in two steps, for any of a rig's clips. The second allocates nothing, and can be
// repeated.
bool posed_prefab_start(PosedPrefab *posed, const Rig *rig, uint32_t clip);
void posed_prefab_set_time(PosedPrefab *posed, float time);

// False if there is no memory.
bool posed_prefab_measure(const PosedPrefab *posed, JobPool *jobs, DioMeasure *measure);

// For measuring triangles from anywhere. Start with empty bounds.
typedef struct Totals {
    int64_t triangles;
    double area, moment[3];
    DioBounds bounds;
} Totals;

void totals_add_triangles(Totals *totals, const Mesh *mesh, const float *positions,
                          const Affine *placement);
DioMeasure totals_measure(const Totals *totals);

// Around the asset's triangles at rest, and all zero without any. It is measured once, and kept.
// NULL if there is no memory.
const DioBounds *measure_rest_bounds(AssetRevision *revision, JobPool *jobs);

#endif
