#include "gpu/buffer.h"

#include <epoxy/gl.h>

static GLenum bind_buffer(GpuBuffer buffer, GpuBufferKind kind) {
    static const GLenum targets[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_UNIFORM_BUFFER};
    if (kind == GPU_INDICES) glBindVertexArray(0); // or the bound layout would take these indices
    glBindBuffer(targets[kind], buffer.id);
    return targets[kind];
}

GpuBuffer gpu_buffer_create(GpuBufferKind kind, const void *bytes, size_t size) {
    GpuBuffer buffer = {0};
    glGenBuffers(1, &buffer.id);
    glBufferData(bind_buffer(buffer, kind), (GLsizeiptr)size, bytes, GL_STATIC_DRAW);
    return buffer;
}

void gpu_buffer_write(GpuBuffer buffer, GpuBufferKind kind, size_t offset, const void *bytes,
                      size_t size) {
    glBufferSubData(bind_buffer(buffer, kind), (GLintptr)offset, (GLsizeiptr)size, bytes);
}

void gpu_buffer_stream(GpuBuffer buffer, GpuBufferKind kind, const void *bytes, size_t size,
                       size_t capacity) {
    GLenum target = bind_buffer(buffer, kind);
    glBufferData(target, (GLsizeiptr)capacity, NULL, GL_STREAM_DRAW);
    if (size > 0) glBufferSubData(target, 0, (GLsizeiptr)size, bytes);
}

void gpu_buffer_bind_uniforms(GpuBuffer buffer, uint32_t block, size_t offset, size_t size) {
    glBindBufferRange(GL_UNIFORM_BUFFER, block, buffer.id, (GLintptr)offset, (GLsizeiptr)size);
}

void gpu_buffer_destroy(GpuBuffer buffer) { glDeleteBuffers(1, &buffer.id); }

GpuLayout gpu_layout_create(GpuBuffer indices) {
    GpuLayout layout = {0};
    glGenVertexArrays(1, &layout.id);
    glBindVertexArray(layout.id);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.id);
    return layout;
}

void gpu_layout_bind(GpuLayout layout) { glBindVertexArray(layout.id); }

void gpu_layout_destroy(GpuLayout layout) { glDeleteVertexArrays(1, &layout.id); }

void gpu_layout_set_attributes(GpuBuffer buffer, const GpuAttribute *attributes, size_t count) {
    bind_buffer(buffer, GPU_VERTICES);
    for (const GpuAttribute *a = attributes; a < attributes + count; a++) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
        const void *offset = (const void *)a->offset;
        if (a->scalar == GPU_FLOAT) {
            glVertexAttribPointer(a->location, a->width, GL_FLOAT, GL_FALSE, a->stride, offset);
        } else if (a->scalar == GPU_UNORM8 || a->scalar == GPU_UNORM16) {
            GLenum type = a->scalar == GPU_UNORM8 ? GL_UNSIGNED_BYTE : GL_UNSIGNED_SHORT;
            glVertexAttribPointer(a->location, a->width, type, GL_TRUE, a->stride, offset);
        } else {
            GLenum type = a->scalar == GPU_UINT16 ? GL_UNSIGNED_SHORT : GL_INT;
            glVertexAttribIPointer(a->location, a->width, type, a->stride, offset);
        }
        glVertexAttribDivisor(a->location, a->per_instance);
        glEnableVertexAttribArray(a->location);
    }
}

void gpu_draw_range(Gpu *gpu, uint32_t first_index, uint32_t index_count) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    const void *offset = (const void *)(first_index * sizeof(uint32_t));
    glDrawElements(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_INT, offset);
    gpu->draw_calls++;
}

void gpu_draw_indexed(Gpu *gpu, uint32_t index_count, uint32_t index_size, uint32_t instances) {
    GLenum type = index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)index_count, type, NULL, (GLsizei)instances);
    gpu->draw_calls++;
}

void gpu_draw_lines(Gpu *gpu, GpuBuffer ends, uint32_t line_count, uint32_t instances,
                    GpuBuffer own_indices) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, ends.id);
    glDrawElementsInstanced(GL_LINES, (GLsizei)(line_count * 2), GL_UNSIGNED_INT, NULL,
                            (GLsizei)instances);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, own_indices.id);
    gpu->draw_calls++;
}

void gpu_draw_vertices(Gpu *gpu, uint32_t vertex_count) {
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertex_count);
    gpu->draw_calls++;
}
