// The first level: a Tiled map, whose objects the factories here bring to life.
#ifndef DUNGEON_H
#define DUNGEON_H

#include "ember.h"

// Collision layers. The things in the dungeon know of each other only through these.
enum {
    LAYER_WALL = 1,
    LAYER_FOX = 2, // the map's trigger looks for this one
    LAYER_SKELETON = 4,
    LAYER_FLAME = 8, // hurts skeletons, and breaks pots
    LAYER_HARM = 16, // hurts the fox
};

void dungeon_load(DioApp *app, Ember *game);

// Once the level has loaded.
void dungeon_enter(DioApp *app, DioNode level);

// A factory for each class of object. Their `user` is the Ember.
void make_fox(DioApp *app, const DioMapObject *object, void *user);
void make_skeleton(DioApp *app, const DioMapObject *object, void *user);
void make_bones(DioApp *app, const DioMapObject *object, void *user);
void make_spikes(DioApp *app, const DioMapObject *object, void *user);
void make_coin(DioApp *app, const DioMapObject *object, void *user);
void make_heart(DioApp *app, const DioMapObject *object, void *user);
void make_key(DioApp *app, const DioMapObject *object, void *user);
void make_pot(DioApp *app, const DioMapObject *object, void *user);
void make_gate(DioApp *app, const DioMapObject *object, void *user);

// Gives the node a round body at its feet.
void add_body(DioApp *app, DioNode node, DioBodyType type, float radius, uint32_t layers,
              uint32_t mask);

// Slides along walls.
void walk(DioApp *app, DioNode node, DioVec2 velocity, float seconds);

// From one node to another.
DioVec2 way_between(const DioApp *app, DioNode from, DioNode to);

#endif
