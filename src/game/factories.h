// What the game makes of a map's objects, and of a glTF level's nodes.
#ifndef DIORAMA_GAME_FACTORIES_H
#define DIORAMA_GAME_FACTORIES_H

#include "game/app.h"
#include "scene/map.h"

// For a map whose nodes all exist. The app and the map must be held.
void factories_run(DioApp *app, const PlacedMap *map);

// The `class` in a node's extras, or "".
const char *factories_class_of(const Extras *extras);

// Gives scene nodes to the joints that have a class. False if there is no memory.
bool factories_prepare_model(Scene *scene, Model *model);

// For the nodes that have a class. The app must be held.
void factories_run_on_model(DioApp *app, DioNode root);

// The same two for the objects, or the nodes, that are `chosen`, by their index in the file.
void factories_run_on_some(DioApp *app, const PlacedMap *map, const bool *chosen);
void factories_run_on_some_nodes(DioApp *app, DioNode root, const bool *chosen);

// For those of a scene's nodes that have a class. The app must be held.
void factories_run_on_nodes(DioApp *app, DioNode root, const DioNode *nodes, uint32_t count);

void factories_release_owner(DioApp *app, uint32_t owner);
void factories_destroy(DioApp *app);

#endif
