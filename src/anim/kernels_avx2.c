#include "anim/kernels.h"

#include <immintrin.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 8")

INLINE void slerp_rows(const float *from, const float *to, __m256 s, float *out) {
    const __m256 fifteen = _mm256_set1_ps(15), six = _mm256_set1_ps(6);
    __m256 arc = _mm256_load_ps(from + 4 * LANES);
    __m256 part = _mm256_mul_ps(_mm256_mul_ps(s, s), arc);
    __m256 along = _mm256_mul_ps(_mm256_sub_ps(fifteen, part), _mm256_fnmadd_ps(six, arc, fifteen));
    __m256 middle =
        _mm256_mul_ps(_mm256_fnmadd_ps(six, part, fifteen), _mm256_sub_ps(fifteen, arc));
    __m256 a = _mm256_fnmadd_ps(s, along, middle), b = _mm256_fmadd_ps(s, along, middle);
    __m256 q[4];
    UNROLL for (int i = 0; i < 4; i++) {
        q[i] = _mm256_fmadd_ps(_mm256_load_ps(from + i * LANES), a,
                               _mm256_mul_ps(_mm256_load_ps(to + i * LANES), b));
    }
    __m256 squared = _mm256_mul_ps(q[0], q[0]);
    UNROLL for (int i = 1; i < 4; i++) squared = _mm256_fmadd_ps(q[i], q[i], squared);
    __m256 shrink = _mm256_div_ps(_mm256_set1_ps(1), _mm256_sqrt_ps(squared));
    UNROLL for (int i = 0; i < 4; i++)
        _mm256_store_ps(out + i * LANES, _mm256_mul_ps(q[i], shrink));
}

static void sample(const TrackGroup *group, uint32_t key, float fraction, PoseBlock *pose) {
    const size_t stride = group->key_floats;
    const float *from = group->keys + key * stride;
    const uint32_t *target = group->targets;
    const uint32_t *vectors_end = target + group->vector_count;
    const uint32_t *rotations_end = vectors_end + group->rotation_count;
    __m256 t = _mm256_set1_ps(fraction);
    for (; target < vectors_end; target++, from += VECTOR_KEY_FLOATS) {
        float *out = (float *)pose + *target;
        UNROLL for (int i = 0; i < VECTOR_KEY_FLOATS; i += LANES) {
            __m256 a = _mm256_load_ps(from + i), b = _mm256_load_ps(from + stride + i);
            _mm256_store_ps(out + i, _mm256_fmadd_ps(_mm256_sub_ps(b, a), t, a));
        }
    }
    __m256 s = _mm256_set1_ps(2 * fraction - 1);
    for (; target < rotations_end; target++, from += ROTATION_KEY_FLOATS) {
        slerp_rows(from, from + stride, s, (float *)pose + *target);
    }
}

// out = left * the matrix whose rows are at r0, r1 and r2.
INLINE void multiply(const Affine *left, const float *r0, const float *r1, const float *r2,
                     Affine *out) {
    const __m256 last_column = _mm256_castsi256_ps(_mm256_setr_epi32(0, 0, 0, -1, 0, 0, 0, -1));
    __m256 row0 = _mm256_broadcast_ps((const __m128 *)r0);
    __m256 row1 = _mm256_broadcast_ps((const __m128 *)r1);
    __m256 row2 = _mm256_broadcast_ps((const __m128 *)r2);
    __m256 upper = _mm256_loadu_ps((const float *)left);
    __m256 top = _mm256_and_ps(upper, last_column);
    top = _mm256_fmadd_ps(_mm256_permute_ps(upper, 0x00), row0, top);
    top = _mm256_fmadd_ps(_mm256_permute_ps(upper, 0x55), row1, top);
    top = _mm256_fmadd_ps(_mm256_permute_ps(upper, 0xAA), row2, top);
    const float *lower = left->m[2];
    __m128 bottom = _mm_and_ps(_mm_loadu_ps(lower), _mm256_castps256_ps128(last_column));
    bottom = _mm_fmadd_ps(_mm_broadcast_ss(lower), _mm256_castps256_ps128(row0), bottom);
    bottom = _mm_fmadd_ps(_mm_broadcast_ss(lower + 1), _mm256_castps256_ps128(row1), bottom);
    bottom = _mm_fmadd_ps(_mm_broadcast_ss(lower + 2), _mm256_castps256_ps128(row2), bottom);
    _mm256_storeu_ps((float *)out, top);
    _mm_storeu_ps(out->m[2], bottom);
}

// Eight local matrices. rows[r][lane % 4][lane / 4] is row r of a lane's.
typedef struct LocalMatrices {
    alignas(32) float rows[3][4][2][4];
} LocalMatrices;

INLINE void store_transposed(__m256 a, __m256 b, __m256 c, __m256 d, float out[4][2][4]) {
    __m256 ab_low = _mm256_unpacklo_ps(a, b), ab_high = _mm256_unpackhi_ps(a, b);
    __m256 cd_low = _mm256_unpacklo_ps(c, d), cd_high = _mm256_unpackhi_ps(c, d);
    _mm256_store_ps((float *)out[0], _mm256_shuffle_ps(ab_low, cd_low, 0x44));
    _mm256_store_ps((float *)out[1], _mm256_shuffle_ps(ab_low, cd_low, 0xEE));
    _mm256_store_ps((float *)out[2], _mm256_shuffle_ps(ab_high, cd_high, 0x44));
    _mm256_store_ps((float *)out[3], _mm256_shuffle_ps(ab_high, cd_high, 0xEE));
}

INLINE void make_local_matrices(const PoseBlock *block, LocalMatrices *out) {
    __m256 r[POSE_ROWS];
    _Pragma("GCC unroll 10") for (int i = 0; i < POSE_ROWS; i++) {
        r[i] = _mm256_load_ps(block->rows[i]);
    }
    const __m256 *p = r + ROW_POSITION, *s = r + ROW_SCALE;
    __m256 x = r[ROW_ROTATION], y = r[ROW_ROTATION + 1], z = r[ROW_ROTATION + 2];
    __m256 w = r[ROW_ROTATION + 3], one = _mm256_set1_ps(1);
    __m256 x2 = _mm256_add_ps(x, x), y2 = _mm256_add_ps(y, y), z2 = _mm256_add_ps(z, z);
    __m256 wx = _mm256_mul_ps(w, x2), wy = _mm256_mul_ps(w, y2), wz = _mm256_mul_ps(w, z2);
    __m256 less_xx = _mm256_fnmadd_ps(x, x2, one), less_yy = _mm256_fnmadd_ps(y, y2, one);
    store_transposed(_mm256_mul_ps(_mm256_fnmadd_ps(z, z2, less_yy), s[0]),
                     _mm256_mul_ps(_mm256_fmsub_ps(x, y2, wz), s[1]),
                     _mm256_mul_ps(_mm256_fmadd_ps(x, z2, wy), s[2]), p[0], out->rows[0]);
    store_transposed(_mm256_mul_ps(_mm256_fmadd_ps(x, y2, wz), s[0]),
                     _mm256_mul_ps(_mm256_fnmadd_ps(z, z2, less_xx), s[1]),
                     _mm256_mul_ps(_mm256_fmsub_ps(y, z2, wx), s[2]), p[1], out->rows[1]);
    store_transposed(_mm256_mul_ps(_mm256_fmsub_ps(x, z2, wy), s[0]),
                     _mm256_mul_ps(_mm256_fmadd_ps(y, z2, wx), s[1]),
                     _mm256_mul_ps(_mm256_fnmadd_ps(y, y2, less_xx), s[2]), p[2], out->rows[2]);
}

static void compose(const PoseBlock *locals, uint32_t block_count, const uint32_t *parents,
                    const Affine *matrices, Affine *out) {
    for (uint32_t block = 0; block < block_count; block++, parents += LANES, out += LANES) {
        LocalMatrices local;
        make_local_matrices(&locals[block], &local);
        // Keeps the rows in memory, where one load both picks a lane and broadcasts it.
        __asm__("" : "+m"(local));
        UNROLL for (int lane = 0; lane < LANES; lane++) {
            multiply(affine_at(matrices, parents[lane]), local.rows[0][lane % 4][lane / 4],
                     local.rows[1][lane % 4][lane / 4], local.rows[2][lane % 4][lane / 4],
                     out + lane);
        }
    }
}

static DioBounds bound(const Affine *joints, const JointReach *reaches, uint32_t count) {
    __m256 least_top = _mm256_set1_ps(INFINITY), greatest_top = _mm256_set1_ps(-INFINITY);
    __m128 least_bottom = _mm_set1_ps(INFINITY), greatest_bottom = _mm_set1_ps(-INFINITY);
    UNROLL for (const Affine *end = joints + count; joints < end; joints++, reaches++) {
        __m256 reach = _mm256_broadcast_ps((const __m128 *)reaches);
        __m256 top = _mm256_mul_ps(reach, _mm256_loadu_ps((const float *)joints));
        __m128 bottom = _mm_mul_ps(_mm256_castps256_ps128(reach), _mm_loadu_ps(joints->m[2]));
        least_top = _mm256_min_ps(least_top, top);
        greatest_top = _mm256_max_ps(greatest_top, top);
        least_bottom = _mm_min_ps(least_bottom, bottom);
        greatest_bottom = _mm_max_ps(greatest_bottom, bottom);
    }
    __m256 most_top = _mm256_max_ps(_mm256_sub_ps(_mm256_setzero_ps(), least_top), greatest_top);
    __m128 most_bottom = _mm_max_ps(_mm_sub_ps(_mm_setzero_ps(), least_bottom), greatest_bottom);
    __m256 pad_top = _mm256_sqrt_ps(_mm256_dp_ps(most_top, most_top, 0x78));
    __m128 pad_bottom = _mm_sqrt_ps(_mm_dp_ps(most_bottom, most_bottom, 0x78));
    __m256 low = _mm256_sub_ps(least_top, pad_top), high = _mm256_add_ps(greatest_top, pad_top);
    return (DioBounds){{low[3], low[7], _mm_sub_ps(least_bottom, pad_bottom)[3]},
                       {high[3], high[7], _mm_add_ps(greatest_bottom, pad_bottom)[3]}};
}

static void palette(const Affine *matrices, const uint32_t *joints, const Affine *inverse_binds,
                    uint32_t count, Affine *out) {
    UNROLL for (size_t i = 0; i < count; i++) {
        const Affine *bind = &inverse_binds[i];
        multiply(affine_at(matrices, joints[i]), bind->m[0], bind->m[1], bind->m[2], out + i);
    }
}

static void to_columns(const Affine *matrices, uint32_t count, DioMat4 *out) {
    for (const Affine *end = matrices + count; matrices < end; matrices++, out++) {
        // The fourth row is never used, so it repeats the third.
        __m256 top = _mm256_loadu_ps((const float *)matrices);
        __m256 bottom = _mm256_broadcast_ps((const __m128 *)matrices->m[2]);
        const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
        _mm256_storeu_ps(out->m, _mm256_permutevar8x32_ps(_mm256_unpacklo_ps(top, bottom), order));
        _mm256_storeu_ps(out->m + 8,
                         _mm256_permutevar8x32_ps(_mm256_unpackhi_ps(top, bottom), order));
    }
}

// A vertex's blended matrix: columns 0 and 1 in `front`, 2 and 3 in `back`.
typedef struct Blend {
    __m256 front, back;
} Blend;

// The two halves of the first matrix.
typedef struct Halves {
    const float *front, *back;
} Halves;

INLINE void add_matrices(Blend *sum, Halves halves, const uint16_t *joints, const float *weights,
                         const size_t first, const size_t end) {
    UNROLL for (size_t i = first; i < end; i++) {
        __m256 weight = _mm256_broadcast_ss(weights + i);
        size_t at = (size_t)joints[i] * 16;
        sum->front = _mm256_fmadd_ps(weight, _mm256_loadu_ps(halves.front + at), sum->front);
        sum->back = _mm256_fmadd_ps(weight, _mm256_loadu_ps(halves.back + at), sum->back);
    }
}

INLINE Blend blend_matrices(Halves halves, const uint16_t *joints, const float *weights,
                            const size_t influences) {
    __m256 weight = _mm256_broadcast_ss(weights);
    size_t at = (size_t)joints[0] * 16;
    Blend sum = {_mm256_mul_ps(weight, _mm256_loadu_ps(halves.front + at)),
                 _mm256_mul_ps(weight, _mm256_loadu_ps(halves.back + at))};
    add_matrices(&sum, halves, joints, weights, 1, influences);
    return sum;
}

// The blended matrices of two vertices, one in each half.
typedef struct BlendPair {
    __m256 columns[3], offset;
} BlendPair;

INLINE BlendPair blend_pair(Halves halves, const uint16_t *joints, const float *weights,
                            const size_t influences) {
    Blend a = blend_matrices(halves, joints, weights, 2);
    Blend b = blend_matrices(halves, joints + influences, weights + influences, 2);
    uint32_t third[2];
    memcpy(&third[0], weights + 2, sizeof(float));
    memcpy(&third[1], weights + influences + 2, sizeof(float));
    // Weights fall, and most vertices have only one or two.
    if (third[0] | third[1]) {
        add_matrices(&a, halves, joints, weights, 2, influences);
        add_matrices(&b, halves, joints + influences, weights + influences, 2, influences);
    }
    __m256 front = _mm256_permute2f128_ps(a.front, b.front, 0x21);
    __m256 back = _mm256_permute2f128_ps(a.back, b.back, 0x21);
    return (BlendPair){{_mm256_blend_ps(a.front, front, 0xF0),
                        _mm256_blend_ps(front, b.front, 0xF0), _mm256_blend_ps(a.back, back, 0xF0)},
                       _mm256_blend_ps(back, b.back, 0xF0)};
}

// Two packed vectors, each by its own half of the columns. It touches a float on either side of
// them: starting one early puts each in its own half, and shuffles across halves are slow.
INLINE void transform_pair(const BlendPair *blend, const bool is_point, const float *in,
                           float *out) {
    __m256 pair = _mm256_loadu_ps(in - 1), sum = blend->offset;
    UNROLL for (int i = 0; i < 3; i++) {
        __m256i spread = _mm256_setr_epi32(i + 1, i + 1, i + 1, i + 1, i, i, i, i);
        __m256 part = _mm256_permutevar_ps(pair, spread);
        sum = is_point || i > 0 ? _mm256_fmadd_ps(part, blend->columns[i], sum)
                                : _mm256_mul_ps(part, blend->columns[i]);
    }
    _mm_storeu_ps(out, _mm256_castps256_ps128(sum));
    _mm_storeu_ps(out + 3, _mm256_extractf128_ps(sum, 1));
}

// The same sums in the same order, for a vertex near an end of its array.
INLINE void transform_one(Blend blend, const bool is_point, const float *in, float *out) {
    __m128 x = _mm_set1_ps(in[0]), first = _mm256_castps256_ps128(blend.front);
    __m128 sum = is_point ? _mm_fmadd_ps(x, first, _mm256_extractf128_ps(blend.back, 1))
                          : _mm_mul_ps(x, first);
    sum = _mm_fmadd_ps(_mm_set1_ps(in[1]), _mm256_extractf128_ps(blend.front, 1), sum);
    sum = _mm_fmadd_ps(_mm_set1_ps(in[2]), _mm256_castps256_ps128(blend.back), sum);
    vec3_store(out, (DioVec3){sum[0], sum[1], sum[2]});
}

INLINE void skin_one(Halves halves, const SkinRun *run, size_t vertex, const size_t influences,
                     const bool has_normals) {
    Blend blend = blend_matrices(halves, run->joints + vertex * influences,
                                 run->weights + vertex * influences, influences);
    size_t at = vertex * 3;
    transform_one(blend, true, run->positions + at, run->out_positions + at);
    if (has_normals) transform_one(blend, false, run->normals + at, run->out_normals + at);
}

INLINE void skin_pair(const BlendPair *blend, const SkinRun *run, size_t at,
                      const bool has_normals) {
    transform_pair(blend, true, run->positions + at, run->out_positions + at);
    if (has_normals) transform_pair(blend, false, run->normals + at, run->out_normals + at);
}

INLINE void skin_all(const DioMat4 *matrices, const SkinRun run, const size_t influences,
                     const bool has_normals) {
    Halves halves = {matrices->m, matrices->m + 8};
    // Hides how the two are related, or the compiler spends an addition on every influence.
    __asm__("" : "+r"(halves.back));
    size_t vertex = 0;
    if (run.vertex_count >= 4) {
        skin_one(halves, &run, 0, influences, has_normals);
        const uint16_t *joints = run.joints + influences;
        const float *weights = run.weights + influences;
        // Each pair is blended before the last is used, so that the two keep the processor busy.
        BlendPair even = blend_pair(halves, joints, weights, influences);
        size_t at = 3;
        for (size_t end = 3 + (size_t)(run.vertex_count - 4) / 4 * 12; at < end; at += 12) {
            BlendPair odd =
                blend_pair(halves, joints + 2 * influences, weights + 2 * influences, influences);
            skin_pair(&even, &run, at, has_normals);
            joints += 4 * influences;
            weights += 4 * influences;
            even = blend_pair(halves, joints, weights, influences);
            skin_pair(&odd, &run, at + 6, has_normals);
        }
        skin_pair(&even, &run, at, has_normals);
        vertex = at / 3 + 2;
    }
    for (; vertex < run.vertex_count; vertex++)
        skin_one(halves, &run, vertex, influences, has_normals);
}

static void skin(const DioMat4 *matrices, const SkinRun *run) {
    if (run->influence_stride == 4 && run->normals) {
        skin_all(matrices, *run, 4, true);
    } else if (run->influence_stride == 4) {
        skin_all(matrices, *run, 4, false);
    } else {
        skin_all(matrices, *run, 8, run->normals != NULL);
    }
}

const AnimKernels *anim_kernels_avx2(void) {
    static const AnimKernels kernels = {sample, compose, bound, palette, to_columns, skin};
    return &kernels;
}
