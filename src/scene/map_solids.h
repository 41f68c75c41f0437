// The solid parts of maps. A tile layer is one body, whose tiles are looked up when something comes
// near; so its size costs nothing, and a changed tile counts at once.
#ifndef DIORAMA_SCENE_MAP_SOLIDS_H
#define DIORAMA_SCENE_MAP_SOLIDS_H

#include "scene/bodies_query.h"

// Gives bodies to the tile layers and solid objects of the maps spawned since the last call. False
// if there is no memory.
bool map_solids_adopt(Scene *scene);

// Whether its file makes the node solid, and if so with what rules.
bool map_solids_rules(const MapNode *node, BodyRules *rules);

// Whether the node is a tile layer, or an object that has a size.
bool map_solids_has_form(const MapNode *node);

// Gives such a node a body of that form. `hollow` is as for map_object_shape. False if there is no
// memory.
bool map_solids_attach(Scene *scene, uint32_t slot, BodyRules rules, bool *hollow);

// Around all that may be solid, in the layer's space.
Box2d solid_layer_box(const SolidLayer *layer);

// Whether a tile has changed since the last call.
bool solid_layer_take_change(SolidLayer *layer);

// body_visit, for a tile layer.
bool solid_layer_visit(const Body *body, Source2d source, Box2d box, Vec2d motion,
                       ShapeVisitor visit, void *user);

// `layer` may be NULL.
void solid_layer_destroy(SolidLayer *layer);

#endif
