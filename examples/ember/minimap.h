// A second camera, which sees only the map's layer "minimap" and some dots.
#ifndef MINIMAP_H
#define MINIMAP_H

#include "ember.h"

// It goes with the level.
void minimap_create(DioApp *app, DioNode level);

// Puts a dot on the minimap, which follows the node.
DioNode minimap_mark(DioApp *app, DioNode node, DioColor color, float radius);

#endif
