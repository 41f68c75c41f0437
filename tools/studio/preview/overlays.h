// What is drawn over and under a document to explain it. panels/overlay_tools.h has the switches.
#ifndef DIORAMA_STUDIO_PREVIEW_OVERLAYS_H
#define DIORAMA_STUDIO_PREVIEW_OVERLAYS_H

#include "grid.h"

#include <diorama/anatomy.h>

enum { MOST_NORMALS = 4000, MOST_BONES = 4000 };

typedef struct Counts {
    int64_t triangles, draws;
} Counts;

// Start it zeroed, and keep it in the document's state.
typedef struct Overlays {
    bool hides_grid, wireframe, normals, skeleton, bounds;
    bool is_still; // set it for an update before which nothing has moved, to spare the measuring

    // For the panels to draw.
    Grid grid;
    DioRay *rays;
    DioBone *bones;
    int32_t ray_count, bone_count;
    bool has_box;
    DioBounds box;
    unsigned measured; // a bit for each of those three
} Overlays;

// Call it from the kind's `update`, once the document has its pose for this frame.
void overlays_update(Overlays *overlays, Document *document);

// Call it from the kind's `hide`. It frees everything, and keeps the switches.
void overlays_hide(Overlays *overlays, Document *document);

// Of the last picture, without the panels and the overlays.
Counts overlays_count_drawn(const Overlays *overlays, const Document *document);

#endif
