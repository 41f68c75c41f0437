// Several meshes as one.
#ifndef DIORAMA_IMPORT_MESH_JOIN_H
#define DIORAMA_IMPORT_MESH_JOIN_H

#include "asset/mesh.h"
#include "core/arena.h"
#include "core/simd.h"
#include "core/transform.h"

typedef struct MeshPiece {
    const Mesh *mesh;
    const Affine *placement; // NULL leaves it as it is
    const float *uv;         // if not NULL, the one place on the texture for all of its vertices
} MeshPiece;

// The pieces have no morph targets, and agree in having normals. Influences are kept if all have
// the same stride and none is placed. In all they have under 2^31 vertices and corners. False if
// there is no memory.
bool mesh_join(Mesh *joined, const MeshPiece *pieces, uint32_t count, Arena *arena, SimdLevel simd);

#endif
