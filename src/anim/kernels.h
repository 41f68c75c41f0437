// The inner loops of animation, from plain arrays to plain arrays. Each has a portable form and an
// AVX2 one.
#ifndef DIORAMA_ANIM_KERNELS_H
#define DIORAMA_ANIM_KERNELS_H

#include "core/simd.h"
#include "core/transform.h"

#include <stdalign.h>

enum { LANES = 8 };

// The rows of a PoseBlock, which are the floats of a Transform in order.
enum { ROW_POSITION = 0, ROW_ROTATION = 3, ROW_SCALE = 7, POSE_ROWS = 10 };

// The local transforms of eight nodes, one to a lane.
typedef struct PoseBlock {
    alignas(32) float rows[POSE_ROWS][LANES];
} PoseBlock;

// A track is the position, the scale or the rotation of all the lanes of one block.
//
// A rotation key has a fifth row: the square of half the arc from it to the next key, which has
// the nearer sign. With h that half arc and s running from -1 to 1, slerp points along
// (a + b) + (b - a) * tan(s * h) / tan(h). The kernels take tan x as x (15 - x^2) / (15 - 6 x^2),
// which is right to 0.0002 radians even between keys half a turn apart.
enum { VECTOR_KEY_FLOATS = 3 * LANES, ROTATION_KEY_FLOATS = 5 * LANES };

// Linear tracks that share their key times, so that one search serves them all.
typedef struct TrackGroup {
    const float *times;
    uint32_t key_count; // at least 2
    uint32_t vector_count, rotation_count;
    uint32_t key_floats;
    const uint32_t *targets; // each track's first row, in floats from the start of the pose
    const float *keys;       // for each key: the vector tracks, then the rotation tracks
} TrackGroup;

// Multiplies a joint's matrix, row by row, so that columns 0 to 2 give how far its vertices reach.
typedef struct JointReach {
    float radius[3];
    float one;
} JointReach;

// Each array has an entry for each vertex. `normals` may be NULL, and `out_normals` is then unused.
typedef struct SkinRun {
    const float *positions, *normals;
    const uint16_t *joints;
    const float *weights;
    uint32_t influence_stride; // 4 or 8
    uint32_t vertex_count;
    float *out_positions, *out_normals; // normals come out unnormalised
} SkinRun;

// Matrices are named by their distance in bytes from `matrices`, which saves a multiplication.
typedef struct AnimKernels {
    void (*sample)(const TrackGroup *group, uint32_t key, float fraction, PoseBlock *pose);

    // out[lane] = matrices at parents[lane] * local. A parent comes before its children.
    void (*compose)(const PoseBlock *locals, uint32_t block_count, const uint32_t *parents,
                    const Affine *matrices, Affine *out);

    // A box around everything that the joints can reach. `count` is at least 1.
    DioBounds (*bound)(const Affine *joints, const JointReach *reaches, uint32_t count);

    // out[i] = matrices at joints[i] * inverse_binds[i].
    void (*palette)(const Affine *matrices, const uint32_t *joints, const Affine *inverse_binds,
                    uint32_t count, Affine *out);

    // Skinning on the CPU is quickest with the palette in columns. Their fourth row may be
    // anything.
    void (*to_columns)(const Affine *matrices, uint32_t count, DioMat4 *out);
    void (*skin)(const DioMat4 *palette, const SkinRun *run);
} AnimKernels;

const AnimKernels *anim_kernels(SimdLevel level);

const AnimKernels *anim_kernels_avx2(void);

static inline const Affine *affine_at(const Affine *matrices, uint32_t bytes) {
    return (const Affine *)((const char *)matrices + bytes);
}

#endif
