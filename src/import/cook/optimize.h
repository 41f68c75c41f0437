// Makes a mesh quicker to draw, without changing what it looks like.
#ifndef DIORAMA_IMPORT_COOK_OPTIMIZE_H
#define DIORAMA_IMPORT_COOK_OPTIMIZE_H

#include "asset/mesh.h"
#include "core/arena.h"

// Welds equal vertices, orders the triangles for the vertex cache unless it `keeps_order`, and puts
// the vertices in the order of their first use. Every triangle stays, with its corners as they
// were. The new arrays are in `arena`. False if there is no memory.
bool mesh_optimize(Mesh *mesh, bool keeps_order, Arena *arena);

#endif
