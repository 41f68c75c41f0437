// The ground, at a height of 0, with lines whose spacing follows the zoom.
#ifndef DIORAMA_STUDIO_PREVIEW_GRID_H
#define DIORAMA_STUDIO_PREVIEW_GRID_H

#include "../studio.h"

enum { GRID_TRIANGLES = 2, GRID_DRAWS = 1 }; // in every picture, while it has a node

// Start it zeroed.
typedef struct Grid {
    DioNode node;
    DioMaterial material;
    float step; // metres between its lines
} Grid;

// Makes it if need be, and keeps it under what the view looks at.
bool grid_show(Grid *grid, Studio *studio, DioError *error);
void grid_hide(Grid *grid, Studio *studio);

// Such as "25 cm", to three figures.
void write_length(char *text, size_t capacity, float metres);

#endif
