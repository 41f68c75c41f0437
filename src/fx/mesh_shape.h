// Picking points on a mesh: vertices evenly, edges by length and triangles by area, as they are at
// rest.
#ifndef DIORAMA_FX_MESH_SHAPE_H
#define DIORAMA_FX_MESH_SHAPE_H

#include <diorama/emitter.h>

// The arrays are their giver's.
typedef struct ShapeMesh {
    const DioVec3 *rest, *posed; // for each vertex, in the model's space; they may be the same
    const uint32_t *indices;     // three for each triangle
    uint32_t vertex_count, triangle_count;
} ShapeMesh;

typedef struct ShapePiece ShapePiece;

// A zeroed one gives the origin.
typedef struct MeshShape {
    ShapeMesh mesh; // `posed` may be changed at any time between steps
    DioMeshEmission from;
    ShapePiece *pieces;
    uint32_t piece_count;
} MeshShape;

// Replaces what it had. False, leaving it empty, if there is no memory.
bool mesh_shape_set(MeshShape *shape, ShapeMesh mesh, DioMeshEmission from);
void mesh_shape_release(MeshShape *shape);

// `normal` is that of a triangle there, of any length.
DioVec3 mesh_shape_pick(const MeshShape *shape, uint32_t seed, DioVec3 *normal);

#endif
