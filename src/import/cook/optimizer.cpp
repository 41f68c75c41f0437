#include "import/cook/optimizer.h"

#include <new>
#include <vector>

namespace {

constexpr unsigned CACHE_SIZE = 16;
constexpr uint64_t MOST_NEIGHBOURS = 64; // of a corner, on average; a grid has 6

unsigned vertices_shaded(const uint32_t *corners, size_t corner_count, size_t vertex_count) {
    return meshopt_analyzeVertexCache(corners, corner_count, vertex_count, CACHE_SIZE, 0, 0)
        .vertices_transformed;
}

// The better ordering looks at every triangle round each corner, so a large fan makes it quadratic.
bool has_large_fans(const uint32_t *corners, size_t corner_count, size_t vertex_count) {
    std::vector<uint32_t> triangles_at(vertex_count);
    for (size_t i = 0; i < corner_count; i++) triangles_at[corners[i]]++;
    uint64_t neighbours = 0;
    for (const uint64_t count : triangles_at) neighbours += count * count;
    return neighbours > MOST_NEIGHBOURS * corner_count;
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
        if (has_large_fans(corners, corner_count, vertex_count)) {
            meshopt_optimizeVertexCacheFifo(ordered, corners, corner_count, vertex_count,
                                            CACHE_SIZE);
        } else {
            meshopt_optimizeVertexCache(ordered, corners, corner_count, vertex_count);
        }
        *is_better = vertices_shaded(ordered, corner_count, vertex_count) <
                     vertices_shaded(corners, corner_count, vertex_count);
        return true;
    } catch (const std::bad_alloc &) {
        return false;
    }
}
