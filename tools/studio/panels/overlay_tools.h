// The switches of the overlays, and their drawing.
#ifndef DIORAMA_STUDIO_PANELS_OVERLAY_TOOLS_H
#define DIORAMA_STUDIO_PANELS_OVERLAY_TOOLS_H

#include "widgets.h"

extern "C" {
#include "../preview/overlays.h"
}

// For a toolbar: "Grid", "Wireframe", and for `has_models` "Normals" and "Skeleton", and "Bounds".
void overlay_switches(Overlays &overlays, bool has_models);

// Such as "1,024 triangles". It lasts until the next call.
const char *counted(int64_t count, const char *thing, const char *things);

// For Editor.over_view. The counts go in the view's corner, at a place such as "counts: 12 1".
void draw_overlays(const Overlays &overlays, const Document *document, Counts counts);

#endif
