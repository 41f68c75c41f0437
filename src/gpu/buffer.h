// Buffers, the vertex layouts that read them, and drawing.
#ifndef DIORAMA_GPU_BUFFER_H
#define DIORAMA_GPU_BUFFER_H

#include "gpu/device.h"

// WebGL2 holds a buffer to the kind that it was first used as.
typedef enum GpuBufferKind { GPU_VERTICES, GPU_INDICES, GPU_UNIFORMS } GpuBufferKind;

// With `bytes` NULL the contents are undefined until written.
GpuBuffer gpu_buffer_create(GpuBufferKind kind, const void *bytes, size_t size);
void gpu_buffer_write(GpuBuffer buffer, GpuBufferKind kind, size_t offset, const void *bytes,
                      size_t size);

// Gives the buffer new storage of `capacity` bytes, starting with these, so that the GPU can go on
// reading last frame's.
void gpu_buffer_stream(GpuBuffer buffer, GpuBufferKind kind, const void *bytes, size_t size,
                       size_t capacity);

void gpu_buffer_bind_uniforms(GpuBuffer buffer, uint32_t block, size_t offset, size_t size);
void gpu_buffer_destroy(GpuBuffer buffer);

typedef enum GpuScalar { GPU_FLOAT, GPU_UINT16, GPU_INT32, GPU_UNORM8, GPU_UNORM16 } GpuScalar;

typedef struct GpuAttribute {
    uint32_t location;
    GpuScalar scalar;
    int32_t width;  // 1 to 4
    int32_t stride; // bytes; 0 is tightly packed
    size_t offset;
    uint8_t per_instance; // how many instances share each value; 0 is one for each vertex
} GpuAttribute;

// Leaves the new layout bound. `indices` may be none.
GpuLayout gpu_layout_create(GpuBuffer indices);
void gpu_layout_bind(GpuLayout layout);
void gpu_layout_destroy(GpuLayout layout);

// Of the bound layout.
void gpu_layout_set_attributes(GpuBuffer buffer, const GpuAttribute *attributes, size_t count);

// All draw triangles with the bound layout. A range is of 32-bit indices.
void gpu_draw_range(Gpu *gpu, uint32_t first_index, uint32_t index_count);
void gpu_draw_indexed(Gpu *gpu, uint32_t index_count, uint32_t index_size, uint32_t instances);
void gpu_draw_vertices(Gpu *gpu, uint32_t vertex_count);

// `ends` has two 32-bit indices for each line. They stand in for the layout's `own_indices`.
void gpu_draw_lines(Gpu *gpu, GpuBuffer ends, uint32_t line_count, uint32_t instances,
                    GpuBuffer own_indices);

#endif
