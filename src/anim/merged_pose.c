#include "anim/merged_pose.h"

#include "core/float4.h"

enum { VERTICES_A_JOB = 2048 };

bool merged_pose_init(MergedPose *pose, const MergedModel *model, const Rig *rig, uint32_t clip) {
    *pose = (MergedPose){.model = model};
    if (!posed_prefab_start(&pose->posed, rig, clip)) return false;
    Arena *arena = &pose->posed.arena;
    pose->palette = ARENA_NEW(arena, Affine, model->joint_count);
    pose->positions = ARENA_NEW(arena, float, merged_pose_floats(pose, POSE_TANGENTS));
    if (!pose->palette || !pose->positions) return false;
    pose->normals = pose->positions + merged_pose_floats(pose, POSE_POSITIONS);
    pose->tangents = pose->positions + merged_pose_floats(pose, POSE_NORMALS);
    return true;
}

void merged_pose_release(MergedPose *pose) { posed_prefab_release(&pose->posed); }

typedef struct Deforming {
    const MergedPose *pose;
    const MergedMesh *merged;
    const float *weights; // of its morph targets
    bool has_normals, has_tangents;
} Deforming;

typedef struct Corner {
    DioVec3 position, normal, tangent;
} Corner;

static DioVec3 offset_by(DioVec3 value, const float *offsets, size_t v, float weight) {
    return offsets ? vec3_add(value, vec3_scale(vec3_load(offsets + v * 3), weight)) : value;
}

static Corner morphed(const Deforming *job, size_t v) {
    const Mesh *mesh = &job->merged->mesh;
    Corner corner = {.position = vec3_load(mesh->positions + v * 3)};
    if (job->has_normals) corner.normal = vec3_load(mesh->normals + v * 3);
    if (job->has_tangents) corner.tangent = vec3_load(mesh->tangents + v * 4);
    for (uint32_t t = 0; t < mesh->target_count; t++) {
        const MorphTarget *target = &mesh->targets[t];
        float weight = job->weights[t];
        if (weight == 0) continue;
        corner = (Corner){offset_by(corner.position, target->positions, v, weight),
                          offset_by(corner.normal, target->normals, v, weight),
                          offset_by(corner.tangent, target->tangents, v, weight)};
    }
    return corner;
}

static Affine blended_joints(const Deforming *job, size_t v) {
    const Mesh *mesh = &job->merged->mesh;
    const Affine *palette = job->pose->palette + job->merged->first_joint;
    Float4 rows[3] = {{0}};
    size_t first = v * mesh->influence_stride;
    for (size_t i = first; i < first + mesh->influence_stride && mesh->weights[i] > 0; i++) {
        for (int row = 0; row < 3; row++)
            rows[row] += float4_load(palette[mesh->joints[i]].m[row]) * mesh->weights[i];
    }
    Affine sum;
    memcpy(&sum, rows, sizeof sum);
    return sum;
}

// By the cofactors, which are the inverse transpose but for a factor with the determinant's sign.
static DioVec3 turned_normal(const Affine *matrix, DioVec3 normal) {
    DioVec3 a = vec3_load(matrix->m[0]), b = vec3_load(matrix->m[1]), c = vec3_load(matrix->m[2]);
    return (DioVec3){vec3_dot(normal, vec3_cross(b, c)), vec3_dot(normal, vec3_cross(c, a)),
                     vec3_dot(normal, vec3_cross(a, b))};
}

static void deform(void *context, uint32_t begin, uint32_t end) {
    const Deforming *job = context;
    const MergedPose *pose = job->pose;
    for (size_t v = begin; v < end; v++) {
        size_t at = job->merged->first_vertex + v;
        Corner corner = morphed(job, v);
        Affine matrix = blended_joints(job, v);
        vec3_store(pose->positions + at * 3, affine_point(&matrix, corner.position));
        if (!job->has_normals && !job->has_tangents) continue;
        float handedness = affine_determinant(&matrix) < 0 ? -1.0f : 1.0f;
        DioVec3 normal = vec3_scale(turned_normal(&matrix, corner.normal), handedness);
        vec3_store(pose->normals + at * 3, vec3_normalize(normal, (DioVec3){0}));
        if (!job->has_tangents) continue;
        vec3_store(pose->tangents + at * 4,
                   vec3_normalize(affine_vector(&matrix, corner.tangent), (DioVec3){0}));
        pose->tangents[at * 4 + 3] = job->merged->mesh.tangents[v * 4 + 3] * handedness;
    }
}

void merged_pose_set(MergedPose *pose, float time, PoseDetail detail, JobPool *jobs) {
    const MergedModel *model = pose->model;
    posed_prefab_set_time(&pose->posed, time);
    for (uint32_t j = 0; j < model->joint_count; j++)
        pose->palette[j] = merged_joint_matrix(model->joints[j], &pose->posed);
    for (const MergedMesh *merged = model->meshes; merged < model->meshes + model->mesh_count;
         merged++) {
        Deforming job = {pose, merged, pose_weights_of(&pose->posed.pose, merged->node),
                         detail >= POSE_NORMALS && merged->mesh.normals, detail >= POSE_TANGENTS};
        jobs_run(jobs, merged->mesh.vertex_count, VERTICES_A_JOB, deform, &job);
    }
    DioBounds bounds = BOUNDS_EMPTY;
    for (size_t v = 0; v < model->vertex_count; v++)
        bounds = bounds_with_point(bounds, vec3_load(pose->positions + v * 3));
    pose->bounds = bounds;
}
