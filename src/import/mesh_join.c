#include "import/mesh_join.h"

#include "import/mesh_measure.h"
#include "import/mesh_rebuild.h"

#include <string.h>

typedef struct Arrays {
    float *positions, *normals, *tangents, *uvs[MESH_UV_SETS], *colors, *weights;
    uint16_t *joints;
    uint32_t *corners;
    uint32_t vertex_count, corner_count, influence_stride;
} Arrays;

static void *allocate_if(bool is_wanted, size_t count, size_t size, Arena *arena,
                         bool *has_memory) {
    void *array = is_wanted ? arena_alloc(arena, count, size) : NULL;
    if (is_wanted && !array) *has_memory = false;
    return array;
}

static bool allocate(Arrays *arrays, const MeshPiece *pieces, uint32_t count, Arena *arena,
                     Arena *scratch) {
    size_t vertices = 0, corners = 0, stride = pieces[0].mesh->influence_stride;
    bool tangents = true, uvs[MESH_UV_SETS] = {false}, colors = false, has_memory = true;
    for (uint32_t i = 0; i < count; i++) {
        const Mesh *mesh = pieces[i].mesh;
        vertices += mesh->vertex_count;
        corners += mesh->index_count;
        tangents = tangents && mesh->tangents;
        uvs[0] = uvs[0] || mesh->uvs[0] || pieces[i].uv;
        uvs[1] = uvs[1] || mesh->uvs[1];
        colors = colors || mesh->colors;
        if (mesh->influence_stride != stride || pieces[i].placement) stride = 0;
    }
    *arrays = (Arrays){.influence_stride = (uint32_t)stride};
    arrays->positions = allocate_if(true, vertices, sizeof(float[3]), arena, &has_memory);
    arrays->normals =
        allocate_if(pieces[0].mesh->normals, vertices, sizeof(float[3]), arena, &has_memory);
    arrays->tangents = allocate_if(tangents, vertices, sizeof(float[4]), arena, &has_memory);
    for (int set = 0; set < MESH_UV_SETS; set++) {
        arrays->uvs[set] = allocate_if(uvs[set], vertices, sizeof(float[2]), arena, &has_memory);
    }
    arrays->colors = allocate_if(colors, vertices, sizeof(float[4]), arena, &has_memory);
    arrays->weights = allocate_if(stride, vertices, stride * sizeof(float), arena, &has_memory);
    arrays->joints = allocate_if(stride, vertices, stride * sizeof(uint16_t), arena, &has_memory);
    arrays->corners = allocate_if(true, corners, sizeof(uint32_t), scratch, &has_memory);
    return has_memory;
}

// From `source`; or if that is NULL, `filler` for every vertex. Gives where they went, if anywhere.
static float *append(float *array, const Arrays *arrays, const Mesh *mesh, size_t width,
                     const float *source, const float *filler) {
    if (!array) return NULL;
    float *start = array + arrays->vertex_count * width;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        memcpy(start + i * width, source ? source + i * width : filler, width * sizeof(float));
    }
    return start;
}

static void place(const Affine *matrix, size_t count, float *positions, float *normals,
                  float *tangents) {
    float side = affine_determinant(matrix) < 0 ? -1 : 1;
    DioVec3 x = affine_column(matrix, 0), y = affine_column(matrix, 1),
            z = affine_column(matrix, 2);
    DioVec3 cofactors[3] = {vec3_cross(y, z), vec3_cross(z, x), vec3_cross(x, y)};
    for (size_t i = 0; i < count; i++) {
        vec3_store(positions + i * 3, affine_point(matrix, vec3_load(positions + i * 3)));
        if (normals) {
            float *normal = normals + i * 3;
            DioVec3 turned = {0, 0, 0};
            for (int axis = 0; axis < 3; axis++) {
                turned = vec3_add(turned, vec3_scale(cofactors[axis], normal[axis] * side));
            }
            vec3_store(normal, vec3_normalize(turned, vec3_load(normal)));
        }
        if (tangents) {
            DioVec3 tangent = vec3_load(tangents + i * 4);
            vec3_store(tangents + i * 4, vec3_normalize(affine_vector(matrix, tangent), tangent));
            tangents[i * 4 + 3] *= side;
        }
    }
}

static void add_piece(Arrays *arrays, const MeshPiece *piece) {
    static const float zeros[MESH_MOST_INFLUENCES] = {0}, white[4] = {1, 1, 1, 1};
    const Mesh *mesh = piece->mesh;
    float *positions = append(arrays->positions, arrays, mesh, 3, mesh->positions, zeros);
    float *normals = append(arrays->normals, arrays, mesh, 3, mesh->normals, zeros);
    float *tangents = append(arrays->tangents, arrays, mesh, 4, mesh->tangents, zeros);
    append(arrays->uvs[0], arrays, mesh, 2, piece->uv ? NULL : mesh->uvs[0],
           piece->uv ? piece->uv : zeros);
    append(arrays->uvs[1], arrays, mesh, 2, mesh->uvs[1], zeros);
    append(arrays->colors, arrays, mesh, 4, mesh->colors, white);
    size_t stride = arrays->influence_stride;
    append(arrays->weights, arrays, mesh, stride, mesh->weights, zeros);
    if (arrays->joints) {
        memcpy(arrays->joints + arrays->vertex_count * stride, mesh->joints,
               mesh->vertex_count * stride * sizeof(uint16_t));
    }
    if (piece->placement && positions) {
        place(piece->placement, mesh->vertex_count, positions, normals, tangents);
    }
    bool mirrors = piece->placement && affine_determinant(piece->placement) < 0;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        uint32_t corner = mirrors ? i + 2 - i % 3 * 2 : i;
        arrays->corners[arrays->corner_count++] = arrays->vertex_count + mesh_index(mesh, corner);
    }
    arrays->vertex_count += mesh->vertex_count;
}

bool mesh_join(Mesh *joined, const MeshPiece *pieces, uint32_t count, Arena *arena,
               SimdLevel simd) {
    Arena scratch = {0};
    Arrays arrays;
    bool done = allocate(&arrays, pieces, count, arena, &scratch);
    for (uint32_t i = 0; done && i < count; i++) add_piece(&arrays, &pieces[i]);
    *joined = (Mesh){.vertex_count = arrays.vertex_count,
                     .positions = arrays.positions,
                     .normals = arrays.normals,
                     .tangents = arrays.tangents,
                     .uvs = {arrays.uvs[0], arrays.uvs[1]},
                     .colors = arrays.colors,
                     .joints = arrays.joints,
                     .weights = arrays.weights,
                     .influence_stride = arrays.influence_stride,
                     .index_count = arrays.corner_count};
    done = done && mesh_store_indices(joined, arrays.corners, arena) &&
           mesh_measure(joined, true, arena, simd);
    arena_release(&scratch);
    return done;
}
