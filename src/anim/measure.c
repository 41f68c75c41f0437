#include "anim/measure.h"

bool posed_prefab_start(PosedPrefab *posed, const Rig *rig, uint32_t clip) {
    *posed = (PosedPrefab){0};
    const ClipProgram *program = clip == NO_INDEX ? NULL : program_of(rig, clip, NO_INDEX);
    void *memory = arena_alloc(&posed->arena, pose_memory_size(rig), 1);
    posed->matrices = ARENA_NEW(&posed->arena, Affine, rig->prefab->node_count);
    if ((clip != NO_INDEX && !program) || !memory || !posed->matrices) return false;
    pose_init(&posed->pose, rig, memory);
    pose_set_program(&posed->pose, program);
    return true;
}

void posed_prefab_set_time(PosedPrefab *posed, float time) {
    Pose *pose = &posed->pose;
    const Rig *rig = pose->rig;
    const Prefab *prefab = rig->prefab;
    pose_sample(pose, time);
    for (uint32_t s = 0; s < rig->skeleton_count; s++) pose_build_skeleton(pose, s);
    for (uint32_t n = 0; n < prefab->node_count; n++) {
        const RigNode *node = &rig->nodes[n];
        uint32_t above = prefab->nodes[n].parent;
        Affine relative;
        if (node->skeleton != NO_INDEX) {
            above = rig->skeletons[node->skeleton].anchor;
            relative = pose->matrices[node->lane];
        } else {
            Transform local = node->lane == NO_INDEX ? prefab->nodes[n].rest
                                                     : lane_read(pose->locals, node->lane);
            relative = affine_from_transform(&local);
        }
        posed->matrices[n] =
            above == NO_INDEX ? relative : affine_multiply(&posed->matrices[above], &relative);
    }
}

bool posed_prefab_init(PosedPrefab *posed, AssetRevision *revision, uint32_t clip, float time) {
    *posed = (PosedPrefab){0};
    const Rig *rig = rig_of(revision);
    if (!rig || !posed_prefab_start(posed, rig, clip)) return false;
    posed_prefab_set_time(posed, time);
    return true;
}

void posed_prefab_release(PosedPrefab *posed) { arena_release(&posed->arena); }

void totals_add_triangles(Totals *totals, const Mesh *mesh, const float *positions,
                          const Affine *placement) {
    // The translation is added last, so that small triangles far away keep their area.
    DioVec3 origin = affine_column(placement, 3);
    DioBounds bounds = BOUNDS_EMPTY;
    for (size_t corner = 0; corner < mesh->index_count; corner += 3) {
        DioVec3 p[3];
        for (size_t i = 0; i < 3; i++) {
            const float *position = positions + (size_t)mesh_index(mesh, corner + i) * 3;
            p[i] = affine_vector(placement, vec3_load(position));
            bounds = bounds_with_point(bounds, p[i]);
        }
        DioVec3 n = vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0]));
        double area = sqrt((double)n.x * n.x + (double)n.y * n.y + (double)n.z * n.z) / 2;
        DioVec3 sum = vec3_add(vec3_add(p[0], p[1]), p[2]);
        totals->area += area;
        totals->moment[0] += area * (sum.x / 3.0 + origin.x);
        totals->moment[1] += area * (sum.y / 3.0 + origin.y);
        totals->moment[2] += area * (sum.z / 3.0 + origin.z);
    }
    totals->triangles += mesh->index_count / 3;
    bounds = (DioBounds){vec3_add(bounds.min, origin), vec3_add(bounds.max, origin)};
    totals->bounds = bounds_union(totals->bounds, bounds);
}

DioMeasure totals_measure(const Totals *totals) {
    if (totals->triangles == 0) return (DioMeasure){0};
    DioMeasure measure = {totals->triangles, totals->area, totals->bounds,
                          bounds_center(totals->bounds)};
    if (totals->area > 0) {
        measure.centroid = (DioVec3){(float)(totals->moment[0] / totals->area),
                                     (float)(totals->moment[1] / totals->area),
                                     (float)(totals->moment[2] / totals->area)};
    }
    return measure;
}

static bool add_node(Totals *totals, const PosedPrefab *posed, uint32_t n, Deformer *deformer) {
    const Rig *rig = posed->pose.rig;
    const PrefabNode *node = &rig->prefab->nodes[n];
    const Shape *shape = &rig->prefab->shapes[node->shape];
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const Mesh *mesh = &rig->prefab->meshes[rig->prefab->parts[shape->parts[i]].mesh];
        Deformed deformed;
        if (!deformer_run(deformer, &posed->pose, n, mesh, false, &deformed)) return false;
        uint32_t space =
            deformed.is_skinned ? rig->skeletons[rig->skins[node->skin].skeleton].anchor : n;
        Affine world = space == NO_INDEX ? AFFINE_IDENTITY : posed->matrices[space];
        for (uint32_t copy = 0; copy < copy_count_of(node); copy++) {
            Affine placement = placement_of_copy(node, &world, copy);
            totals_add_triangles(totals, mesh, deformed.positions, &placement);
        }
    }
    return true;
}

bool posed_prefab_measure(const PosedPrefab *posed, JobPool *jobs, DioMeasure *measure) {
    const Prefab *prefab = posed->pose.rig->prefab;
    Totals totals = {.bounds = BOUNDS_EMPTY};
    Deformer deformer = {.jobs = jobs};
    bool measured = true;
    for (uint32_t n = 0; n < prefab->node_count && measured; n++) {
        if (prefab->nodes[n].shape != NO_INDEX) measured = add_node(&totals, posed, n, &deformer);
    }
    deformer_release(&deformer);
    *measure = measured ? totals_measure(&totals) : (DioMeasure){0};
    return measured;
}

const DioBounds *measure_rest_bounds(AssetRevision *revision, JobPool *jobs) {
    Rig *rig = rig_of(revision);
    if (!rig || rig->rest_bounds) return rig ? rig->rest_bounds : NULL;
    PosedPrefab posed;
    DioMeasure *measure = posed_prefab_init(&posed, revision, NO_INDEX, 0)
                              ? ARENA_NEW(&rig->arena, DioMeasure, 1)
                              : NULL;
    if (measure && posed_prefab_measure(&posed, jobs, measure)) rig->rest_bounds = &measure->bounds;
    posed_prefab_release(&posed);
    return rig->rest_bounds;
}
