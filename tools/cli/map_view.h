// A map or a 2D effect in the `view` window, under a camera that the user pans and zooms.
#ifndef DIORAMA_CLI_MAP_VIEW_H
#define DIORAMA_CLI_MAP_VIEW_H

#include <diorama/map.h>

// Start it zeroed, with its app.
typedef struct MapView {
    DioApp *app;
    DioNode map; // null while the window shows something else
    DioRect box; // what to frame when there is no map
    DioNode camera;
    bool stays_framed; // through a resize, until the user moves the camera
} MapView;

// Puts a map of the asset in place of the old one, and leaves the view as it is.
bool map_view_show(MapView *view, DioAsset asset, const DioMapOptions *options, DioError *error);

// Takes the map away, to look at whatever else is in a box of the 2D world.
bool map_view_show_box(MapView *view, DioRect box, DioError *error);
void map_view_clear(MapView *view);

void map_view_frame(MapView *view);
void map_view_set_actual_size(MapView *view);

// In the picture's pixels, as input events are. Positive notches enlarge.
void map_view_pan(MapView *view, float dx, float dy);
void map_view_zoom(MapView *view, DioVec2 pointer, float notches);

#endif
