// A mesh's arrays that have an item for each vertex, in the order of its file.
#ifndef DIORAMA_IMPORT_COOK_VERTEX_ARRAYS_H
#define DIORAMA_IMPORT_COOK_VERTEX_ARRAYS_H

#include "asset/mesh.h"

#include <stddef.h>

typedef struct VertexArray {
    const void *data; // NULL if the mesh lacks it
    size_t item_size;
} VertexArray;

enum { OWN_VERTEX_ARRAYS = 8 }; // then three for each morph target

static inline size_t vertex_array_count(const Mesh *mesh) {
    return OWN_VERTEX_ARRAYS + (size_t)mesh->target_count * 3;
}

static inline VertexArray vertex_array_at(const Mesh *mesh, size_t index) {
    if (index >= OWN_VERTEX_ARRAYS) {
        const MorphTarget *target = &mesh->targets[(index - OWN_VERTEX_ARRAYS) / 3];
        const float *const offsets[] = {target->positions, target->normals, target->tangents};
        return (VertexArray){offsets[(index - OWN_VERTEX_ARRAYS) % 3], sizeof(float[3])};
    }
    size_t stride = mesh->influence_stride;
    const VertexArray own[OWN_VERTEX_ARRAYS] = {
        {mesh->positions, sizeof(float[3])},
        {mesh->normals, sizeof(float[3])},
        {mesh->tangents, sizeof(float[4])},
        {mesh->uvs[0], sizeof(float[2])},
        {mesh->uvs[1], sizeof(float[2])},
        {mesh->colors, sizeof(float[4])},
        {stride ? mesh->joints : NULL, stride * sizeof(uint16_t)},
        {stride ? mesh->weights : NULL, stride * sizeof(float)},
    };
    return own[index];
}

#endif
