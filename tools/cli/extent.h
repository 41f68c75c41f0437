// The room that a model takes up over several poses, for framing it and for spacing its copies.
#ifndef DIORAMA_CLI_EXTENT_H
#define DIORAMA_CLI_EXTENT_H

#include <diorama/node.h>

// It starts zeroed.
typedef struct Extent {
    DioBounds bounds;
    bool has_triangles;
} Extent;

void extent_add_box(Extent *extent, DioBounds box);

// Grows the extent around the node as it is posed now.
void extent_add(Extent *extent, DioApp *app, DioNode node);

// Around a model all through its current clip, or at rest if it has none.
Extent extent_over_clip(DioApp *app, DioNode model);

DioVec3 extent_size(const Extent *extent);

#endif
