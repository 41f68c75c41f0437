// The calls to meshoptimizer that allocate. It throws when it cannot, so each is false then.
#ifndef DIORAMA_IMPORT_COOK_OPTIMIZER_H
#define DIORAMA_IMPORT_COOK_OPTIMIZER_H

#include <meshoptimizer.h>
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { OPTIMIZER_MOST_STREAMS = 16 };

// Gives vertices that are equal in every stream one number, from 0 up to `*distinct`. One that no
// corner uses gets UINT32_MAX.
bool optimizer_number_vertices(uint32_t *numbers, size_t vertex_count, const uint32_t *corners,
                               size_t corner_count, const struct meshopt_Stream *streams,
                               size_t stream_count, size_t *distinct);

// The same triangles in an order that suits the vertex cache. `is_better` says whether it does so
// more than the order that they had.
bool optimizer_order_triangles(uint32_t *ordered, const uint32_t *corners, size_t corner_count,
                               size_t vertex_count, bool *is_better);

#ifdef __cplusplus
}
#endif

#endif
