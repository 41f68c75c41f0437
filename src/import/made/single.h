// Prefabs of one node, which shows one mesh with one material.
#ifndef DIORAMA_IMPORT_MADE_SINGLE_H
#define DIORAMA_IMPORT_MADE_SINGLE_H

#include "asset/prefab.h"

// Gives a new prefab its empty lists. False if there is no memory.
bool single_prepare(Prefab *prefab);

// With no geometry yet. NULL if there is no memory.
Prefab *single_create(const char *name);

// What the mesh and the material point to must last as long as the prefab. The mesh is given
// tangents if it needs them. False if there is no memory.
bool single_fill(Prefab *prefab, const Mesh *mesh, const Material *material);

#endif
