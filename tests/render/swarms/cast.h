// The models that the tests of swarms use, and emitters of them.
#ifndef DIORAMA_TESTS_SWARMS_CAST_H
#define DIORAMA_TESTS_SWARMS_CAST_H

#include "support/world.h"

// Domes of 25 vertices, 2 m wide, that face +Z. Each has a clip of 2 s called Move, and a normal
// map.
//   Skin: two joints that turn, one of which also stretches unevenly.
//   Rigid: three nodes that turn and slide, one of them mirrored and one in two copies, with two
//          materials between them.
//   Morph: two targets that move positions, normals and tangents, on a node that turns.
typedef enum DomeKind { DOME_SKIN, DOME_RIGID, DOME_MORPH } DomeKind;
GltfFile dome_file(DomeKind kind);

// An unlit square 0.25 m wide, on a node with this name. In 2 s Slide takes it from x = -3 to 3,
// Rise from y = 0 to 3, and Held has one key, at x = 1.
GltfFile slider_file(const char *node, const char *first_clip);

// Loads it under a name, and frees the file.
DioAsset name_file(DioApp *app, const char *name, GltfFile file);

// It emits nothing by itself, and its particles stand still for 4 s.
DioEmitterOptions emitter_of(const char *model);

// Both fail the test on an error. The second adds a particle at the origin.
DioNode start_effect(DioApp *app, const DioEmitterOptions *emitter);
DioNode start_one(DioApp *app, const DioEmitterOptions *emitter);
void add_particle(DioApp *app, DioNode effect, DioVec3 position, DioVec3 velocity);

// The middle of what is lit in the last picture, between two heights. NaN if there is nothing.
DioVec2 lit_center(const World *world, double bottom, double top);

// How many pixels of the last picture differ from another's by more than 3 of 255.
int pixels_unlike(const World *world, const void *pixels);

#endif
