// A clip baked for the vertex shader, so that each particle can be at its own point in it.
// Of `frames` + 1 rows, row f is the pose at duration * f / frames.
#ifndef DIORAMA_ANIM_POSE_TABLE_H
#define DIORAMA_ANIM_POSE_TABLE_H

#include "anim/merged_pose.h"

// Every array here fits in a texture of the size that ES 3.0 and WebGL2 promise.
enum {
    TABLE_SIDE = 2048,
    TABLE_MOST_VERTICES = TABLE_SIDE * TABLE_SIDE,
    TABLE_MOST_JOINTS = TABLE_SIDE / 4 * TABLE_SIDE,
    TABLE_MOST_WEIGHTS = TABLE_SIDE / 2 * TABLE_SIDE,
};

// All are signed. Each of the first three words has a coordinate of the position in its top 21 bits
// and of the normal in the other 11. The last has the tangent in 10 bits a coordinate from the
// bottom up, and its sign is the tangent's.
typedef struct PackedVertex {
    uint32_t words[4];
} PackedVertex;

typedef struct PoseTable {
    Arena arena;
    uint32_t frames;
    DioBounds bounds;       // around every row
    DioVec3 center, step;   // a position is center + step * what is packed
    PackedVertex *vertices; // row by row; NULL if the joints were baked instead
    Affine *joints;         // row by row, the model's palette
    float *weights;         // row by row, those of all its morph targets
    size_t size;            // in bytes
} PoseTable;

// What a table of the vertices takes, in bytes.
static inline uint64_t pose_table_size(const MergedModel *model, uint32_t frames) {
    return (uint64_t)model->vertex_count * (frames + 1) * sizeof(PackedVertex);
}

// The most frames, up to those wanted, for which the joints fit; 0 if not even one does.
uint32_t pose_table_joint_frames(const MergedModel *model, uint32_t frames);

// Both use the pose as they please, and are false if there is no memory. Release the table either
// way.
bool pose_table_bake_vertices(PoseTable *table, MergedPose *pose, uint32_t frames, JobPool *jobs);
bool pose_table_bake_joints(PoseTable *table, MergedPose *pose, uint32_t frames, JobPool *jobs);

void pose_table_release(PoseTable *table);

#endif
