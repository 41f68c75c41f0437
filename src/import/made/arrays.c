#include "import/made/arrays.h"

#include "core/error.h"
#include "core/magnitude.h"
#include "core/vector.h"
#include "import/mesh_measure.h"
#include "import/mesh_rebuild.h"

#include <string.h>

enum { MOST_VERTICES = 1 << 26, MOST_INDICES = 6 * MOST_VERTICES };

static const DioVec3 up = {0, 1, 0};

static bool check_counts(const DioMeshArrays *arrays, DioError *error) {
    if (!arrays || !arrays->positions) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s is NULL", arrays ? "positions" : "arrays");
    }
    if (!arrays->indices && arrays->index_count != 0) {
        return error_set(error, DIO_ERROR_ARGUMENT, "index_count is %d, but indices is NULL",
                         arrays->index_count);
    }
    if (arrays->vertex_count > MOST_VERTICES || arrays->index_count > MOST_INDICES) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "there are %d vertices and %d indices, and a mesh takes %d and %d; "
                         "make several meshes",
                         arrays->vertex_count, arrays->index_count, MOST_VERTICES, MOST_INDICES);
    }
    int32_t corners = arrays->indices ? arrays->index_count : arrays->vertex_count;
    if (corners < 3 || corners % 3 != 0) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s is %d; give three to a triangle, and at least one triangle",
                         arrays->indices ? "index_count" : "there are no indices, and vertex_count",
                         corners);
    }
    for (int32_t i = 0; arrays->indices && i < corners; i++) {
        if ((int64_t)arrays->indices[i] < arrays->vertex_count) continue;
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "indices[%d] is %u, but vertex_count is %d; indices count from 0", i,
                         arrays->indices[i], arrays->vertex_count);
    }
    return !arrays->tangents || arrays->normals ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s",
                     "there are tangents but no normals; give both, or no tangents");
}

typedef struct Copier {
    Arena *arena;
    size_t vertex_count;
    DioError *error;
    bool failed;
} Copier;

static float *copy_floats(Copier *copier, const void *source, size_t width, const char *name) {
    if (!source || copier->failed) return NULL;
    float *copy = arena_alloc(copier->arena, copier->vertex_count, width * sizeof *copy);
    copier->failed = !(copy || error_no_memory(copier->error));
    if (!copy) return NULL;
    memcpy(copy, source, copier->vertex_count * width * sizeof *copy);
    for (size_t i = 0; i < copier->vertex_count * width && !copier->failed; i++) {
        if (is_moderate(copy[i])) continue;
        error_format(
            copier->error, DIO_ERROR_ARGUMENT,
            "the %s of vertex %zu has %g; every number must be finite, and within 1e12 of 0", name,
            i / width, copy[i]);
        copier->failed = true;
    }
    return copy;
}

// A fourth number is a tangent's sign.
static float *copy_directions(Copier *copier, const void *source, size_t width, const char *name) {
    float *copy = copy_floats(copier, source, width, name);
    for (size_t v = 0; copy && v < copier->vertex_count && !copier->failed; v++) {
        float *at = copy + v * width;
        DioVec3 unit = vec3_normalize(vec3_load(at), (DioVec3){0});
        vec3_store(at, unit);
        if (width == 4) at[3] = at[3] < 0 ? -1 : 1;
        if (!vec3_equal(unit, (DioVec3){0})) continue;
        error_format(copier->error, DIO_ERROR_ARGUMENT,
                     "the %s of vertex %zu has no direction; give it one, or leave %ss NULL", name,
                     v, name);
        copier->failed = true;
    }
    return copy;
}

static bool store_indices(Mesh *mesh, const uint32_t *indices, Arena *arena) {
    if (indices) return mesh_store_indices(mesh, indices, arena);
    Arena scratch = {0};
    uint32_t *in_order = ARENA_NEW(&scratch, uint32_t, mesh->index_count);
    for (uint32_t i = 0; in_order && i < mesh->index_count; i++) in_order[i] = i;
    bool stored = in_order && mesh_store_indices(mesh, in_order, arena);
    arena_release(&scratch);
    return stored;
}

// Each triangle counts by its angle at the vertex, so it does not matter how a face was divided.
static bool add_smooth_normals(Mesh *mesh, Arena *arena) {
    DioVec3 *normals = ARENA_NEW(arena, DioVec3, mesh->vertex_count);
    if (!normals) return false;
    for (size_t corner = 0; corner < mesh->index_count; corner++) {
        DioVec3 at[3];
        for (size_t i = 0; i < 3; i++) {
            size_t vertex = mesh_index(mesh, corner / 3 * 3 + (corner + i) % 3);
            at[i] = vec3_load(mesh->positions + vertex * 3);
        }
        DioVec3 a = vec3_normalize(vec3_sub(at[1], at[0]), (DioVec3){0});
        DioVec3 b = vec3_normalize(vec3_sub(at[2], at[0]), (DioVec3){0});
        DioVec3 face = vec3_normalize(vec3_cross(a, b), (DioVec3){0});
        DioVec3 *sum = &normals[mesh_index(mesh, corner)];
        *sum = vec3_add(*sum, vec3_scale(face, acosf(float_clamp(vec3_dot(a, b), -1, 1))));
    }
    for (size_t v = 0; v < mesh->vertex_count; v++) normals[v] = vec3_normalize(normals[v], up);
    mesh->normals = (const float *)normals;
    return true;
}

bool mesh_from_arrays(Mesh *mesh, const DioMeshArrays *arrays, bool smooth, Arena *arena,
                      DioError *error) {
    if (!check_counts(arrays, error)) return false;
    *mesh = (Mesh){.vertex_count = (uint32_t)arrays->vertex_count,
                   .index_count =
                       (uint32_t)(arrays->indices ? arrays->index_count : arrays->vertex_count)};
    Copier copier = {arena, mesh->vertex_count, error, false};
    mesh->positions = copy_floats(&copier, arrays->positions, 3, "position");
    mesh->normals = copy_directions(&copier, arrays->normals, 3, "normal");
    mesh->tangents = copy_directions(&copier, arrays->tangents, 4, "tangent");
    mesh->uvs[0] = copy_floats(&copier, arrays->uvs, 2, "UV");
    mesh->colors = copy_floats(&copier, arrays->colors, 4, "colour");
    if (copier.failed || !mesh->positions) return false;
    return (store_indices(mesh, arrays->indices, arena) &&
            (mesh->normals || !smooth || add_smooth_normals(mesh, arena)) &&
            mesh_measure(mesh, true, arena, SIMD_BASELINE)) ||
           error_no_memory(error);
}
