// Tangents for a mesh that came with none, made without adding a vertex.
#ifndef DIORAMA_ANIM_VERTEX_TANGENTS_H
#define DIORAMA_ANIM_VERTEX_TANGENTS_H

#include "asset/mesh.h"

#include <stdbool.h>

// Writes 4 floats a vertex: a tangent along rising U, and the sign that turns cross(normal,
// tangent) along falling V. Where the first UVs give no direction, it is any that lies in the
// surface. False if there is no memory.
bool vertex_tangents(const Mesh *mesh, float *tangents);

#endif
