#include "anim/pose_table.h"

enum { POSITION_BITS = 21, NORMAL_BITS = 32 - POSITION_BITS, TANGENT_BITS = 10 };

static float largest_of(int bits) { return (float)((1 << (bits - 1)) - 1); }

// From -1 to 1, in the lowest bits.
static uint32_t quantised(float value, int bits) {
    long steps = lrintf(float_clamp(value, -1, 1) * largest_of(bits));
    return (uint32_t)steps & ((1U << bits) - 1);
}

static void pose_row(MergedPose *pose, uint32_t row, uint32_t frames, PoseDetail detail,
                     JobPool *jobs) {
    double duration = pose->posed.pose.program->clip->duration;
    merged_pose_set(pose, (float)(duration * row / frames), detail, jobs);
}

static void pack_row(const PoseTable *table, const MergedPose *pose, PackedVertex *row) {
    float center[3], half[3];
    vec3_store(center, table->center);
    vec3_store(half, bounds_half_size(table->bounds));
    for (size_t v = 0; v < pose->model->vertex_count; v++) {
        uint32_t *words = row[v].words;
        words[3] = pose->tangents[v * 4 + 3] < 0 ? 1U << 31 : 0;
        for (size_t i = 0; i < 3; i++) {
            float share = half[i] > 0 ? (pose->positions[v * 3 + i] - center[i]) / half[i] : 0;
            words[i] = quantised(share, POSITION_BITS) << NORMAL_BITS |
                       quantised(pose->normals[v * 3 + i], NORMAL_BITS);
            words[3] |= quantised(pose->tangents[v * 4 + i], TANGENT_BITS) << i * TANGENT_BITS;
        }
    }
}

// The clip is run through twice, since keeping its floats would take more than twice the table.
bool pose_table_bake_vertices(PoseTable *table, MergedPose *pose, uint32_t frames, JobPool *jobs) {
    *table = (PoseTable){
        .frames = frames, .bounds = BOUNDS_EMPTY, .size = pose_table_size(pose->model, frames)};
    table->vertices = arena_alloc(&table->arena, table->size, 1);
    if (!table->vertices) return false;
    for (uint32_t row = 0; row <= frames; row++) {
        pose_row(pose, row, frames, POSE_POSITIONS, jobs);
        table->bounds = bounds_union(table->bounds, pose->bounds);
    }
    table->center = bounds_center(table->bounds);
    table->step = vec3_scale(bounds_half_size(table->bounds), 1 / largest_of(POSITION_BITS));
    for (uint32_t row = 0; row <= frames; row++) {
        pose_row(pose, row, frames, POSE_TANGENTS, jobs);
        pack_row(table, pose, table->vertices + (size_t)row * pose->model->vertex_count);
    }
    return true;
}

uint32_t pose_table_joint_frames(const MergedModel *model, uint32_t frames) {
    while (frames > 0 && ((uint64_t)model->joint_count * (frames + 1) > TABLE_MOST_JOINTS ||
                          (uint64_t)model->target_count * (frames + 1) > TABLE_MOST_WEIGHTS)) {
        frames--;
    }
    return frames;
}

static void copy_weights(const MergedPose *pose, float *row) {
    for (uint32_t m = 0; m < pose->model->mesh_count; m++) {
        const MergedMesh *merged = &pose->model->meshes[m];
        for (uint32_t t = 0; t < merged->mesh.target_count; t++)
            row[merged->first_target + t] = pose_weights_of(&pose->posed.pose, merged->node)[t];
    }
}

bool pose_table_bake_joints(PoseTable *table, MergedPose *pose, uint32_t frames, JobPool *jobs) {
    size_t joints = pose->model->joint_count, targets = pose->model->target_count;
    *table =
        (PoseTable){.frames = frames,
                    .bounds = BOUNDS_EMPTY,
                    .size = (frames + 1) * (joints * sizeof(Affine) + targets * sizeof(float))};
    table->joints = ARENA_NEW(&table->arena, Affine, (frames + 1) * joints);
    table->weights = ARENA_NEW(&table->arena, float, (frames + 1) * targets);
    if (!table->joints || !table->weights) return false;
    for (uint32_t row = 0; row <= frames; row++) {
        pose_row(pose, row, frames, POSE_POSITIONS, jobs);
        table->bounds = bounds_union(table->bounds, pose->bounds);
        for (size_t j = 0; j < joints; j++) table->joints[row * joints + j] = pose->palette[j];
        copy_weights(pose, table->weights + row * targets);
    }
    return true;
}

void pose_table_release(PoseTable *table) { arena_release(&table->arena); }
