#include "import/cook/optimizer.h"

#include <new>

namespace {

constexpr unsigned CACHE_SIZE = 16;

unsigned vertices_shaded(const uint32_t *corners, size_t corner_count, size_t vertex_count) {
    return meshopt_analyzeVertexCache(corners, corner_count, vertex_count, CACHE_SIZE, 0, 0)
        .vertices_transformed;
}

} // namespace

bool optimizer_number_vertices(uint32_t *numbers, size_t vertex_count, const uint32_t *corners,
                               size_t corner_count, const meshopt_Stream *streams,
                               size_t stream_count, size_t *distinct) {
    try {
        *distinct = meshopt_generateVertexRemapMulti(numbers, corners, corner_count, vertex_count,
                                                     streams, stream_count);
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}

bool optimizer_order_triangles(uint32_t *ordered, const uint32_t *corners, size_t corner_count,
                               size_t vertex_count, bool *is_better) {
    try {
        meshopt_optimizeVertexCache(ordered, corners, corner_count, vertex_count);
        *is_better = vertices_shaded(ordered, corner_count, vertex_count) <
                     vertices_shaded(corners, corner_count, vertex_count);
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}
