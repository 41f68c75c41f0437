#include "import/cook/optimize.h"

#include "core/array.h"
#include "import/cook/optimizer.h"
#include "import/cook/vertex_arrays.h"
#include "import/mesh_rebuild.h"

// meshoptimizer compares only so many arrays at once, so each round takes the numbers that the
// last one gave as its first array. NULL if there is no memory.
static const uint32_t *number_vertices(const Mesh *mesh, const uint32_t *corners, size_t *distinct,
                                       Arena *arena) {
    uint32_t *numbers[2] = {arena_alloc(arena, mesh->vertex_count, sizeof(uint32_t)),
                            arena_alloc(arena, mesh->vertex_count, sizeof(uint32_t))};
    if (!numbers[0] || !numbers[1]) return NULL;
    struct meshopt_Stream streams[OPTIMIZER_MOST_STREAMS];
    size_t count = 0, round = 0, last = vertex_array_count(mesh) - 1;
    for (size_t i = 0; i <= last; i++) {
        VertexArray array = vertex_array_at(mesh, i);
        if (array.data) {
            streams[count++] =
                (struct meshopt_Stream){array.data, array.item_size, array.item_size};
        }
        if (count < OPTIMIZER_MOST_STREAMS && i < last) continue;
        uint32_t *result = numbers[round++ % 2];
        if (!optimizer_number_vertices(result, mesh->vertex_count, corners, mesh->index_count,
                                       streams, count, distinct)) {
            return NULL;
        }
        streams[0] = (struct meshopt_Stream){result, sizeof *result, sizeof *result};
        count = 1;
    }
    return numbers[(round - 1) % 2];
}

// Triangles in one plane show by their order, so that changes only where there is a gain.
static bool order_triangles(uint32_t **corners, size_t count, size_t vertex_count, Arena *arena) {
    uint32_t *ordered = arena_alloc(arena, count, sizeof *ordered);
    bool is_better = false;
    if (!ordered ||
        !optimizer_order_triangles(ordered, *corners, count, vertex_count, &is_better)) {
        return false;
    }
    if (is_better) *corners = ordered;
    return true;
}

bool mesh_optimize(Mesh *mesh, bool keeps_order, Arena *arena) {
    size_t distinct = 0, count = mesh->index_count;
    uint32_t *corners = arena_alloc(arena, count, sizeof *corners);
    if (!corners) return false;
    for (size_t i = 0; i < count; i++) corners[i] = mesh_index(mesh, i);
    const uint32_t *numbers = number_vertices(mesh, corners, &distinct, arena);
    uint32_t *places = arena_alloc(arena, distinct, sizeof *places);
    uint32_t *sources = arena_alloc(arena, distinct, sizeof *sources);
    if (!numbers || !places || !sources) return false;
    meshopt_remapIndexBuffer(corners, corners, count, numbers);
    if (!keeps_order && !order_triangles(&corners, count, distinct, arena)) return false;
    meshopt_optimizeVertexFetchRemap(places, corners, count, distinct);
    meshopt_remapIndexBuffer(corners, corners, count, places);
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        if (numbers[vertex] != NO_INDEX) sources[places[numbers[vertex]]] = vertex;
    }
    return mesh_rebuild(mesh, sources, (uint32_t)distinct, corners, arena);
}
