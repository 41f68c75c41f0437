#include "render/gpu_mesh.h"

#include "core/array.h"
#include "core/error.h"
#include "gpu/buffer.h"
#include "gpu/texture.h"

#include <stdlib.h>

typedef struct Stream {
    const void *values;
    Attribute location;
    GpuScalar scalar;
    uint32_t width; // 8 fills two attributes
} Stream;

static size_t scalar_size(const Stream *stream) { return stream->scalar == GPU_FLOAT ? 4 : 2; }

static size_t stream_size(const Stream *stream, const Mesh *mesh) {
    return stream->values ? (size_t)mesh->vertex_count * stream->width * scalar_size(stream) : 0;
}

// The arrays go up as they are, one after another, with no copy on the way.
static void upload_vertices(GpuMesh *uploaded, const Mesh *mesh) {
    const Stream streams[] = {
        {mesh->positions, ATTRIBUTE_POSITION, GPU_FLOAT, 3},
        {mesh->normals, ATTRIBUTE_NORMAL, GPU_FLOAT, 3},
        {mesh->tangents, ATTRIBUTE_TANGENT, GPU_FLOAT, 4},
        {mesh->uvs[0], ATTRIBUTE_UV0, GPU_FLOAT, 2},
        {mesh->uvs[1], ATTRIBUTE_UV1, GPU_FLOAT, 2},
        {mesh->colors, ATTRIBUTE_COLOR, GPU_FLOAT, 4},
        {mesh->joints, ATTRIBUTE_JOINTS0, GPU_UINT16, mesh->influence_stride},
        {mesh->weights, ATTRIBUTE_WEIGHTS0, GPU_FLOAT, mesh->influence_stride},
    };
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(streams); i++) total += stream_size(&streams[i], mesh);
    uploaded->vertices = gpu_buffer_create(GPU_VERTICES, NULL, total);
    uploaded->bytes += total;
    size_t offset = 0;
    for (const Stream *stream = streams; stream < streams + COUNT_OF(streams); stream++) {
        size_t size = stream_size(stream, mesh);
        if (size == 0) continue;
        gpu_buffer_write(uploaded->vertices, GPU_VERTICES, offset, stream->values, size);
        GpuAttribute attributes[2] = {{.location = stream->location,
                                       .scalar = stream->scalar,
                                       .width = stream->width > 4 ? 4 : (int32_t)stream->width,
                                       .stride = (int32_t)(stream->width * scalar_size(stream)),
                                       .offset = offset}};
        attributes[1] = attributes[0];
        attributes[1].location += ATTRIBUTE_JOINTS1 - ATTRIBUTE_JOINTS0;
        attributes[1].offset += 4 * scalar_size(stream);
        gpu_layout_set_attributes(uploaded->vertices, attributes, stream->width > 4 ? 2 : 1);
        offset += size;
    }
}

static const float *offsets_of(const MorphTarget *target, int kind) {
    return kind == 0 ? target->positions : kind == 1 ? target->normals : target->tangents;
}

// Each array of offsets starts on a row of its own, so one vertex has the same column in them all.
static bool upload_morphs(GpuMesh *uploaded, const Gpu *gpu, const Mesh *mesh, Arena *arena,
                          DioError *error) {
    uint32_t rows_each = (mesh->vertex_count - 1) / gpu->largest_texture + 1;
    uint32_t width = (mesh->vertex_count - 1) / rows_each + 1;
    uint64_t height = 0;
    for (size_t i = 0; i < (size_t)mesh->target_count * 3; i++) {
        if (offsets_of(&mesh->targets[i / 3], (int)(i % 3))) height += rows_each;
    }
    if (height == 0) return true;
    if (height > gpu->largest_texture) {
        return error_set(
            error, DIO_ERROR_LIMIT,
            "%u morph targets of %u vertices do not fit in a texture of %u a side, the "
            "graphics driver's largest; split the mesh or export fewer shape keys",
            mesh->target_count, mesh->vertex_count, gpu->largest_texture);
    }
    uploaded->targets = ARENA_NEW(arena, MorphUse, mesh->target_count);
    if (!uploaded->targets) return error_no_memory(error);
    uploaded->morph_offsets = gpu_texture_create(GPU_RGB32F, width, (uint32_t)height, NULL);
    uploaded->bytes += width * height * sizeof(float[3]);
    uint32_t row = 0;
    for (uint32_t t = 0; t < mesh->target_count; t++) {
        for (int kind = 0; kind < 3; kind++) {
            const float *offsets = offsets_of(&mesh->targets[t], kind);
            uploaded->targets[t].rows[kind] = offsets ? (float)row : -1;
            if (!offsets) continue;
            gpu_texture_write(uploaded->morph_offsets, GPU_RGB32F, width, row, offsets,
                              mesh->vertex_count);
            row += rows_each;
        }
    }
    return true;
}

bool gpu_mesh_upload(GpuMesh *uploaded, const Gpu *gpu, const Mesh *mesh, Arena *arena,
                     DioError *error) {
    if (mesh->vertex_count > gpu->most_vertices) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "a mesh has %u vertices, and the graphics driver can index %u; split it",
                         mesh->vertex_count, gpu->most_vertices);
    }
    uploaded->bytes = (size_t)mesh->index_count * mesh->index_size;
    uploaded->indices = gpu_buffer_create(GPU_INDICES, mesh->indices, uploaded->bytes);
    uploaded->layout = gpu_layout_create(uploaded->indices);
    upload_vertices(uploaded, mesh);
    return upload_morphs(uploaded, gpu, mesh, arena, error);
}

static uint32_t corner_after(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

// Chains the corners by the lower vertex of the edge that each starts, so that an edge's repeats
// are in one chain. Links count from 1.
static uint32_t list_edges(const Mesh *mesh, uint32_t *scratch, uint32_t *ends) {
    uint32_t *heads = scratch, *last_lower = heads + mesh->vertex_count;
    uint32_t *links = last_lower + mesh->vertex_count, count = 0;
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        uint32_t a = mesh_index(mesh, corner), b = mesh_index(mesh, corner_after(corner));
        links[corner] = heads[a < b ? a : b];
        heads[a < b ? a : b] = corner + 1;
    }
    for (uint32_t lower = 0; lower < mesh->vertex_count; lower++) {
        for (uint32_t link = heads[lower]; link != 0; link = links[link - 1]) {
            uint32_t upper =
                mesh_index(mesh, link - 1) ^ mesh_index(mesh, corner_after(link - 1)) ^ lower;
            if (last_lower[upper] == lower + 1) continue;
            last_lower[upper] = lower + 1;
            ends[count++] = lower;
            ends[count++] = upper;
        }
    }
    return count / 2;
}

bool gpu_mesh_upload_edges(GpuMesh *uploaded, const Mesh *mesh) {
    if (uploaded->edges.id != 0) return true;
    uint32_t *scratch = calloc((size_t)mesh->vertex_count * 2 + mesh->index_count, sizeof *scratch);
    uint32_t *ends = scratch ? malloc(mesh->index_count * sizeof(uint32_t[2])) : NULL;
    if (ends) {
        uploaded->edge_count = list_edges(mesh, scratch, ends);
        size_t size = uploaded->edge_count * sizeof(uint32_t[2]);
        uploaded->edges = gpu_buffer_create(GPU_INDICES, ends, size);
        uploaded->bytes += size;
    }
    free(scratch);
    free(ends);
    return uploaded->edges.id != 0;
}

void gpu_mesh_draw(const GpuMesh *uploaded, Gpu *gpu, const Mesh *mesh, uint32_t instances,
                   bool as_edges) {
    if (as_edges)
        gpu_draw_lines(gpu, uploaded->edges, uploaded->edge_count, instances, uploaded->indices);
    else
        gpu_draw_indexed(gpu, mesh->index_count, mesh->index_size, instances);
}

void gpu_mesh_release(GpuMesh *uploaded) {
    gpu_buffer_destroy(uploaded->edges);
    gpu_layout_destroy(uploaded->layout);
    gpu_buffer_destroy(uploaded->vertices);
    gpu_buffer_destroy(uploaded->indices);
    gpu_texture_destroy(uploaded->morph_offsets);
    *uploaded = (GpuMesh){0};
}

// ES 3.0 cannot start a draw at a given instance, so the attributes are pointed there instead.
void gpu_mesh_bind(const GpuMesh *uploaded, GpuBuffer instances, uint32_t first) {
    GpuAttribute attributes[5];
    for (uint32_t i = 0; i < COUNT_OF(attributes); i++) {
        attributes[i] = (GpuAttribute){.location = ATTRIBUTE_INSTANCE_ROW0 + i,
                                       .scalar = i < 4 ? GPU_FLOAT : GPU_INT32,
                                       .width = 4,
                                       .stride = sizeof(Instance),
                                       .offset = first * sizeof(Instance) + i * sizeof(float[4]),
                                       .per_instance = true};
    }
    gpu_layout_bind(uploaded->layout);
    gpu_layout_set_attributes(instances, attributes, COUNT_OF(attributes));
    if (uploaded->targets) {
        gpu_texture_bind(uploaded->morph_offsets, UNIT_MORPH_OFFSETS, (GpuSampler){0});
    }
}
