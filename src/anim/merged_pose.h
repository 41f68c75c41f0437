// A merged model at one time of one clip, posed on the CPU exactly as the mesh shader poses a node.
#ifndef DIORAMA_ANIM_MERGED_POSE_H
#define DIORAMA_ANIM_MERGED_POSE_H

#include "anim/merge.h"

// Each includes those before it.
typedef enum PoseDetail { POSE_POSITIONS, POSE_NORMALS, POSE_TANGENTS } PoseDetail;

typedef struct MergedPose {
    const MergedModel *model;
    PosedPrefab posed; // its arena has the arrays below too
    Affine *palette;
    // For all the model's vertices, in its own space, and one array after another. Directions have
    // unit length, and the normals of a mesh without any are zero.
    float *positions, *normals; // 3 a vertex
    float *tangents;            // 4
    DioBounds bounds;           // of the positions; empty without any
} MergedPose;

// `clip` is one of the rig's, or NO_INDEX for the rest pose. False if there is no memory; release
// it either way.
bool merged_pose_init(MergedPose *pose, const MergedModel *model, const Rig *rig, uint32_t clip);
void merged_pose_release(MergedPose *pose);

// Sets the palette, the morph weights, the vertices and their bounds. It allocates nothing.
void merged_pose_set(MergedPose *pose, float time, PoseDetail detail, JobPool *jobs);

// The floats from `positions` on that hold this much.
static inline size_t merged_pose_floats(const MergedPose *pose, PoseDetail detail) {
    return (size_t)pose->model->vertex_count * (detail == POSE_TANGENTS ? 10U : 3U + 3U * detail);
}

#endif
