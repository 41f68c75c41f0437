// The models that the cases use unless they are given one.
#ifndef DIORAMA_BENCH_INPUTS_H
#define DIORAMA_BENCH_INPUTS_H

#include "core/array.h"

typedef ARRAY(char) Glb;

// Each fills an empty array, whose items the caller frees. False if there is no memory.

// A starfish with 24 joints, 576 triangles, 4 influences a vertex, and a clip called Walk.
bool input_creature(Glb *glb);

// The same with UVs and a material that has a base colour map; and, if asked, each other kind of
// map too, which changes nothing.
bool input_textured_creature(Glb *glb, bool has_every_map);

enum { PATTERN_SIDE = 256 };

// That base colour map, as RGBA.
void input_pattern(uint8_t pixels[PATTERN_SIDE][PATTERN_SIDE][4]);

enum { GRID_COLUMNS = 1000, GRID_ROWS = 500, TREE_NODES = 50000 };

// One grid with normals. GRID_ROWS make 1,000,000 triangles.
bool input_grid(Glb *glb, int32_t rows);

// A grid as OBJ text, with UVs as well, and numbers as Blender writes them.
bool input_obj_grid(Glb *text, int32_t columns, int32_t rows);

// Named nodes with transforms, 8 children to a parent.
bool input_nodes(Glb *glb, int32_t count);

#endif
