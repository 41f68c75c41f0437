// Writes a .diomesh.
#include "import/cook/encoders.h"

#include "import/cook/optimize.h"
#include "import/cook/vertex_arrays.h"

// With `out` NULL these only measure. Both give the end of what they add.
static uint64_t put(uint8_t *out, uint64_t at, const void *data, uint64_t size) {
    if (!data) return at;
    if (out) memcpy(out + cooked_align(at), data, (size_t)size);
    return cooked_align(at) + size;
}

static uint64_t put_arrays(uint8_t *out, const Mesh *mesh) {
    uint64_t at = sizeof(MeshHeader) + mesh->target_count;
    for (size_t i = 0; i < vertex_array_count(mesh); i++) {
        VertexArray array = vertex_array_at(mesh, i);
        at = put(out, at, array.data, (uint64_t)array.item_size * mesh->vertex_count);
        if (i != OWN_VERTEX_ARRAYS - 1) continue;
        at = put(out, at, mesh->indices, (uint64_t)mesh->index_count * mesh->index_size);
    }
    return at;
}

static uint32_t flag_if(const void *array, uint32_t flag) { return array ? flag : 0; }

bool encode_mesh(const Encoding *encoding) {
    uint32_t index = encoding->thing->index;
    Mesh mesh = encoding->plan->prefab->meshes[index];
    if (!mesh_optimize(&mesh, encoding->plan->keeps_order[index], encoding->scratch)) {
        return error_no_memory(encoding->error);
    }
    uint8_t *out = encoding_allocate(encoding, put_arrays(NULL, &mesh));
    if (!out) return false;
    MeshHeader header = {
        .common = {MESH_MAGIC, MESH_VERSION, 0, encoding->thing->id},
        .vertex_count = mesh.vertex_count,
        .index_count = mesh.index_count,
        .index_size = mesh.index_size,
        .attributes = flag_if(mesh.normals, HAS_NORMALS) | flag_if(mesh.tangents, HAS_TANGENTS) |
                      flag_if(mesh.uvs[0], HAS_UVS_0) | flag_if(mesh.uvs[1], HAS_UVS_1) |
                      flag_if(mesh.colors, HAS_COLORS),
        .influence_stride = mesh.influence_stride,
        .target_count = mesh.target_count};
    memcpy(out, &header, sizeof header);
    for (uint32_t i = 0; i < mesh.target_count; i++) {
        const MorphTarget *target = &mesh.targets[i];
        out[sizeof header + i] = (uint8_t)(flag_if(target->positions, MOVES_POSITIONS) |
                                           flag_if(target->normals, MOVES_NORMALS) |
                                           flag_if(target->tangents, MOVES_TANGENTS));
    }
    put_arrays(out, &mesh);
    return true;
}
