// A mesh's vertices, indices and morph targets on the GPU.
#ifndef DIORAMA_RENDER_GPU_MESH_H
#define DIORAMA_RENDER_GPU_MESH_H

#include "asset/mesh.h"
#include "core/arena.h"
#include "gpu/device.h"
#include "render/uniforms.h"

typedef struct GpuMesh {
    GpuBuffer vertices, indices;
    GpuLayout layout;
    GpuTexture morph_offsets;
    MorphUse *targets; // with a weight of 0; NULL if it has no offsets to apply
    GpuBuffer edges;   // none until they are first drawn
    uint32_t edge_count;
    size_t bytes; // of all these
} GpuMesh;

// Into a zeroed GpuMesh, which must be released even on failure.
bool gpu_mesh_upload(GpuMesh *uploaded, const Gpu *gpu, const Mesh *mesh, Arena *arena,
                     DioError *error);
void gpu_mesh_release(GpuMesh *uploaded);

// Lists each edge once, unless that has been done. False if there is no memory.
bool gpu_mesh_upload_edges(GpuMesh *uploaded, const Mesh *mesh);

// Draws the bound mesh's triangles, or those edges.
void gpu_mesh_draw(const GpuMesh *uploaded, Gpu *gpu, const Mesh *mesh, uint32_t instances,
                   bool as_edges);

// Binds it for drawing, with instances read from `first` on.
void gpu_mesh_bind(const GpuMesh *uploaded, GpuBuffer instances, uint32_t first);

#endif
