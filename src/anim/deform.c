#include "anim/deform.h"

#include <stdlib.h>
#include <string.h>

enum { VERTICES_A_JOB = 4096 };

static void morph(const Mesh *mesh, const float *weights, bool normals, float *out) {
    size_t floats = (size_t)mesh->vertex_count * 3;
    memcpy(out, normals ? mesh->normals : mesh->positions, floats * sizeof *out);
    for (uint32_t t = 0; t < mesh->target_count; t++) {
        const float *offsets = normals ? mesh->targets[t].normals : mesh->targets[t].positions;
        float weight = weights[t];
        if (!offsets || weight == 0) continue;
        for (size_t i = 0; i < floats; i++) out[i] += offsets[i] * weight;
    }
}

static bool apply_morphs(Deformer *deformer, const Mesh *mesh, const float *weights,
                         Deformed *out) {
    size_t floats = (size_t)mesh->vertex_count * 3;
    if (!ARRAY_RESERVE(deformer->morphed_positions, floats)) return false;
    morph(mesh, weights, false, deformer->morphed_positions.items);
    out->positions = deformer->morphed_positions.items;
    if (!out->normals) return true;
    if (!ARRAY_RESERVE(deformer->morphed_normals, floats)) return false;
    morph(mesh, weights, true, deformer->morphed_normals.items);
    out->normals = deformer->morphed_normals.items;
    return true;
}

typedef struct SkinJob {
    const AnimKernels *kernels;
    const DioMat4 *palette;
    SkinRun run;
} SkinJob;

static void skin_slice(const SkinJob *job, uint32_t begin, uint32_t end) {
    SkinRun slice = job->run;
    size_t vector = (size_t)begin * 3, influence = (size_t)begin * slice.influence_stride;
    slice.vertex_count = end - begin;
    slice.positions += vector;
    slice.out_positions += vector;
    slice.joints += influence;
    slice.weights += influence;
    if (slice.normals) {
        slice.normals += vector;
        slice.out_normals += vector;
    }
    job->kernels->skin(job->palette, &slice);
}

// One thread takes the same slices as several: a zero at the end of one may come out with either
// sign.
static void skin_slices(void *job, uint32_t begin, uint32_t end) {
    for (; end - begin > VERTICES_A_JOB; begin += VERTICES_A_JOB)
        skin_slice(job, begin, begin + VERTICES_A_JOB);
    skin_slice(job, begin, end);
}

// realloc aligns to 16 bytes, which would split every other matrix load across two cache lines.
static DioMat4 *on_cache_line(DioMat4 *spare_and_matrices) {
    size_t padding = (0 - (uintptr_t)spare_and_matrices) % sizeof(DioMat4);
    return (DioMat4 *)((char *)spare_and_matrices + padding);
}

static bool apply_skin(Deformer *deformer, const Pose *pose, uint32_t skin, const Mesh *mesh,
                       Deformed *out) {
    uint32_t joint_count = pose->rig->prefab->skins[skin].joint_count;
    size_t floats = (size_t)mesh->vertex_count * 3;
    if (!ARRAY_RESERVE(deformer->palette, joint_count) ||
        !ARRAY_RESERVE(deformer->columns, (size_t)joint_count + 1) ||
        !ARRAY_RESERVE(deformer->skinned_positions, floats) ||
        (out->normals && !ARRAY_RESERVE(deformer->skinned_normals, floats))) {
        return false;
    }
    pose_write_palette(pose, skin, deformer->palette.items);
    DioMat4 *columns = on_cache_line(deformer->columns.items);
    pose->rig->kernels->to_columns(deformer->palette.items, mesh->joint_limit, columns);
    SkinJob job = {pose->rig->kernels,
                   columns,
                   {.positions = out->positions,
                    .normals = out->normals,
                    .joints = mesh->joints,
                    .weights = mesh->weights,
                    .influence_stride = mesh->influence_stride,
                    .vertex_count = mesh->vertex_count,
                    .out_positions = deformer->skinned_positions.items,
                    .out_normals = out->normals ? deformer->skinned_normals.items : NULL}};
    jobs_run(deformer->jobs, mesh->vertex_count, VERTICES_A_JOB, skin_slices, &job);
    *out = (Deformed){job.run.out_positions, job.run.out_normals, true};
    return true;
}

bool deformer_run(Deformer *deformer, const Pose *pose, uint32_t node, const Mesh *mesh,
                  bool with_normals, Deformed *out) {
    *out = (Deformed){mesh->positions, with_normals ? mesh->normals : NULL, false};
    if (mesh->target_count > 0 && !apply_morphs(deformer, mesh, pose_weights_of(pose, node), out)) {
        return false;
    }
    uint32_t skin = pose->rig->prefab->nodes[node].skin;
    if (skin == NO_INDEX || mesh->influence_stride == 0) return true;
    return apply_skin(deformer, pose, skin, mesh, out);
}

void deformer_release(Deformer *deformer) {
    free(deformer->morphed_positions.items);
    free(deformer->morphed_normals.items);
    free(deformer->skinned_positions.items);
    free(deformer->skinned_normals.items);
    free(deformer->palette.items);
    free(deformer->columns.items);
    *deformer = (Deformer){.jobs = deformer->jobs};
}
