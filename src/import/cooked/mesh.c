// Reads a .diomesh.
#include "import/cooked/binary.h"

#include "import/mesh_measure.h"
#include "import/scan.h"

#define WEIGHT_SUM_TOLERANCE 1e-5f

// Once `at` is past the end it stays put, so it cannot overflow.
typedef struct Cursor {
    Bytes bytes;
    uint64_t at;
} Cursor;

static const void *take(Cursor *cursor, uint64_t size) {
    if (size == 0 || cursor->at > cursor->bytes.size) return NULL;
    uint64_t start = cooked_align(cursor->at);
    cursor->at = start + size;
    return cursor->at <= cursor->bytes.size ? cursor->bytes.data + start : NULL;
}

static const float *take_floats(Cursor *cursor, bool is_there, const Mesh *mesh, uint32_t width) {
    return is_there ? take(cursor, (uint64_t)mesh->vertex_count * width * sizeof(float)) : NULL;
}

static bool check_header(const MeshHeader *header, DioError *error) {
    if (header->vertex_count == 0) {
        return cooked_damaged(error, offsetof(MeshHeader, vertex_count), "it has no vertices");
    }
    if (header->index_count == 0 || header->index_count % 3 != 0) {
        return cooked_damaged(error, offsetof(MeshHeader, index_count),
                              "%u indices do not make whole triangles", header->index_count);
    }
    if (header->index_size != 4 && (header->index_size != 2 || header->vertex_count > UINT16_MAX)) {
        return cooked_damaged(error, offsetof(MeshHeader, index_size),
                              "indices of %u bytes do not suit %u vertices", header->index_size,
                              header->vertex_count);
    }
    if (header->attributes & ~(uint32_t)MESH_ATTRIBUTES) {
        return cooked_damaged(error, offsetof(MeshHeader, attributes), "an attribute is unknown");
    }
    uint32_t stride = header->influence_stride;
    return stride == 0 || stride == 4 || stride == MESH_MOST_INFLUENCES ||
           cooked_damaged(error, offsetof(MeshHeader, influence_stride),
                          "a vertex has %u influences, not 0, 4 or 8", stride);
}

static void find_vertices(Cursor *cursor, uint32_t attributes, Mesh *mesh) {
    mesh->positions = take_floats(cursor, true, mesh, 3);
    mesh->normals = take_floats(cursor, attributes & HAS_NORMALS, mesh, 3);
    mesh->tangents = take_floats(cursor, attributes & HAS_TANGENTS, mesh, 4);
    mesh->uvs[0] = take_floats(cursor, attributes & HAS_UVS_0, mesh, 2);
    mesh->uvs[1] = take_floats(cursor, attributes & HAS_UVS_1, mesh, 2);
    mesh->colors = take_floats(cursor, attributes & HAS_COLORS, mesh, 4);
    mesh->joints =
        take(cursor, (uint64_t)mesh->vertex_count * mesh->influence_stride * sizeof(uint16_t));
    mesh->weights = take_floats(cursor, true, mesh, mesh->influence_stride);
}

static bool find_arrays(Import *import, Bytes bytes, uint32_t attributes, Mesh *mesh,
                        DioError *error) {
    Cursor cursor = {bytes, sizeof(MeshHeader)};
    const uint8_t *moves = take(&cursor, mesh->target_count);
    if (mesh->target_count > 0 && !moves) return cooked_check_size(bytes, UINT64_MAX, error);
    MorphTarget *targets = ARENA_NEW(&import->scratch, MorphTarget, mesh->target_count);
    if (!targets) return error_no_memory(error);
    mesh->targets = moves ? targets : NULL;
    find_vertices(&cursor, attributes, mesh);
    mesh->indices = take(&cursor, (uint64_t)mesh->index_count * mesh->index_size);
    for (uint32_t i = 0; moves && i < mesh->target_count; i++) {
        if (moves[i] & ~TARGET_ATTRIBUTES) {
            return cooked_damaged(error, sizeof(MeshHeader) + i, "an attribute is unknown");
        }
        targets[i].positions = take_floats(&cursor, moves[i] & MOVES_POSITIONS, mesh, 3);
        targets[i].normals = take_floats(&cursor, moves[i] & MOVES_NORMALS, mesh, 3);
        targets[i].tangents = take_floats(&cursor, moves[i] & MOVES_TANGENTS, mesh, 3);
    }
    return cooked_check_size(bytes, cursor.at, error);
}

static uint64_t offset_in(Bytes bytes, const void *place) {
    return (uint64_t)((const uint8_t *)place - bytes.data);
}

static bool check_numbers(const Import *import, Bytes bytes, const Mesh *mesh, DioError *error) {
    size_t count = mesh->vertex_count;
    bool finite =
        cooked_check_finite(import, bytes, mesh->positions, count * 3, "positions", error) &&
        cooked_check_finite(import, bytes, mesh->normals, count * 3, "normals", error) &&
        cooked_check_finite(import, bytes, mesh->tangents, count * 4, "tangents", error) &&
        cooked_check_finite(import, bytes, mesh->uvs[0], count * 2, "UVs", error) &&
        cooked_check_finite(import, bytes, mesh->uvs[1], count * 2, "UVs", error) &&
        cooked_check_finite(import, bytes, mesh->colors, count * 4, "colours", error);
    for (uint32_t i = 0; finite && i < mesh->target_count; i++) {
        const MorphTarget *target = &mesh->targets[i];
        finite =
            cooked_check_finite(import, bytes, target->positions, count * 3, "offsets", error) &&
            cooked_check_finite(import, bytes, target->normals, count * 3, "offsets", error) &&
            cooked_check_finite(import, bytes, target->tangents, count * 3, "offsets", error);
    }
    return finite;
}

static bool check_indices(const Import *import, Bytes bytes, const Mesh *mesh, DioError *error) {
    uint32_t largest =
        scan_largest_index(mesh->indices, mesh->index_count, mesh->index_size, import->simd);
    if (largest < mesh->vertex_count) return true;
    uint64_t corner = 0;
    while (mesh_index(mesh, corner) != largest) corner++;
    return cooked_damaged(error, offset_in(bytes, mesh->indices) + corner * mesh->index_size,
                          "there is no vertex %u, as the mesh has %u", largest, mesh->vertex_count);
}

static bool check_tangents(Bytes bytes, const Mesh *mesh, DioError *error) {
    for (size_t vertex = 0; mesh->tangents && vertex < mesh->vertex_count; vertex++) {
        const float *sign = &mesh->tangents[vertex * 4 + 3];
        if (fabsf(*sign) == 1) continue;
        return cooked_damaged(error, offset_in(bytes, sign), "a tangent's sign is not 1 or -1");
    }
    return true;
}

// NaN fails the comparisons, so the weights need no scan of their own.
static bool check_influences(Bytes bytes, const Mesh *mesh, DioError *error) {
    uint32_t stride = mesh->influence_stride;
    for (size_t vertex = 0; stride > 0 && vertex < mesh->vertex_count; vertex++) {
        const uint16_t *joints = mesh->joints + vertex * stride;
        const float *weights = mesh->weights + vertex * stride;
        float sum = weights[0];
        bool is_tidy = true;
        for (uint32_t i = 1; i < stride; i++) {
            sum += weights[i];
            is_tidy &= weights[i] <= weights[i - 1] &&
                       (weights[i] > 0 || (weights[i] == 0 && joints[i] == joints[0]));
        }
        if (is_tidy && fabsf(sum - 1) <= WEIGHT_SUM_TOLERANCE) continue;
        return cooked_damaged(error, offset_in(bytes, weights),
                              "the influences of vertex %zu are out of order or do not sum to 1",
                              vertex);
    }
    return true;
}

bool cooked_read_mesh(Import *import, Bytes bytes, Mesh *mesh, DioError *error) {
    MeshHeader header;
    if (!cooked_read_header(bytes, MESH_VERSION, &header, sizeof header, error) ||
        !check_header(&header, error)) {
        return false;
    }
    *mesh = (Mesh){.vertex_count = header.vertex_count,
                   .influence_stride = header.influence_stride,
                   .index_count = header.index_count,
                   .index_size = header.index_size,
                   .target_count = header.target_count};
    return find_arrays(import, bytes, header.attributes, mesh, error) &&
           check_numbers(import, bytes, mesh, error) && check_indices(import, bytes, mesh, error) &&
           check_tangents(bytes, mesh, error) && check_influences(bytes, mesh, error) &&
           (mesh_measure(mesh, false, &import->prefab->arena, import->simd) ||
            error_no_memory(error));
}
