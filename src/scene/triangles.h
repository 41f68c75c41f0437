// Nodes that draw the game's own triangles.
#ifndef DIORAMA_SCENE_TRIANGLES_H
#define DIORAMA_SCENE_TRIANGLES_H

#include "scene/scene.h"

#include <diorama/shape.h>

extern const FlatKind triangles_kind;

// Without any. NULL if there is no memory; the node is then fit only to be destroyed.
Flat *triangles_add(Scene *scene, uint32_t slot);

// Each batch's image must be none or a live image; the rest is checked here. A failure changes
// nothing.
bool triangles_set(Scene *scene, Flat *flat, const DioTriangleBatch *batches, uint32_t count,
                   DioError *error);

// Shows this revision wherever it shows an older one of the same asset.
void triangles_follow(Flat *flat, AssetRevision *image);

#endif
