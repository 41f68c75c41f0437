// How much showing a prefab takes, which a small file can make large by repeating things.
#ifndef DIORAMA_ASSET_PREFAB_SIZE_H
#define DIORAMA_ASSET_PREFAB_SIZE_H

#include "asset/prefab.h"

// Measuring or drawing this many vertices or triangles counts as one more copy.
enum { ELEMENTS_A_COPY = 256 };

static inline uint64_t mesh_copy_cost(const Mesh *mesh) {
    uint64_t triangles = mesh->index_count / 3;
    return 1 + (triangles > mesh->vertex_count ? triangles : mesh->vertex_count) / ELEMENTS_A_COPY;
}

// Each part of each instance of each node. A morph weight takes memory for each node, and counts
// as one too. It stops counting once it is past `most`.
static inline uint64_t prefab_copy_count(const Prefab *prefab, uint64_t most) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < prefab->node_count && count <= most; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        if (node->shape == NO_INDEX) continue;
        const Shape *shape = &prefab->shapes[node->shape];
        count += shape->target_count;
        for (uint32_t part = 0; part < shape->part_count && count <= most; part++) {
            const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[part]].mesh];
            count += mesh_copy_cost(mesh) * copy_count_of(node);
        }
    }
    return count;
}

#endif
