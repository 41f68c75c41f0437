#include "map_view.h"

#include "maps.h"

#include <diorama/camera.h>

#include <math.h>

static const float zoom_of_a_notch = 1.25f, least_zoom = 1e-4f, most_zoom = 256;

bool map_view_show(MapView *view, DioAsset asset, const DioMapOptions *options, DioError *error) {
    if (!view->camera.id) view->camera = dio_camera_create_2d(view->app, NULL, error);
    DioNode map = view->camera.id ? dio_map_spawn(view->app, asset, options, error) : (DioNode){0};
    if (!map.id) return false;
    map_view_clear(view);
    view->map = map;
    return dio_camera_use(view->app, view->camera, error);
}

bool map_view_show_box(MapView *view, DioRect box, DioError *error) {
    if (!view->camera.id) view->camera = dio_camera_create_2d(view->app, NULL, error);
    if (!view->camera.id) return false;
    map_view_clear(view);
    view->box = box;
    return dio_camera_use(view->app, view->camera, error);
}

void map_view_clear(MapView *view) {
    dio_node_destroy(view->app, view->map);
    view->map = (DioNode){0};
}

static void set_zoom(MapView *view, float zoom) {
    dio_camera_set_zoom(view->app, view->camera, fminf(fmaxf(zoom, least_zoom), most_zoom), NULL);
}

void map_view_frame(MapView *view) {
    DioRect frame = view->map.id ? maps_frame(view->app, view->map) : view->box;
    DioVec2 screen = dio_screen_size(view->app);
    set_zoom(view, fminf(screen.x / frame.width, screen.y / frame.height));
    dio_node_set_position_2d(view->app, view->camera,
                             (DioVec2){frame.x + frame.width / 2, frame.y + frame.height / 2});
    view->stays_framed = true;
}

void map_view_set_actual_size(MapView *view) {
    set_zoom(view, 1);
    view->stays_framed = false;
}

void map_view_pan(MapView *view, float dx, float dy) {
    DioRect seen = dio_camera_view(view->app, view->camera), area = dio_screen_area(view->app);
    DioVec2 place = dio_node_position_2d(view->app, view->camera);
    place.x -= dx * seen.width / area.width;
    place.y -= dy * seen.height / area.height;
    dio_node_set_position_2d(view->app, view->camera, place);
    view->stays_framed = false;
}

// What is under the pointer goes to the centre, and after the zoom back again.
void map_view_zoom(MapView *view, DioVec2 pointer, float notches) {
    DioRect area = dio_screen_area(view->app);
    float dx = pointer.x - area.x - area.width / 2, dy = pointer.y - area.y - area.height / 2;
    map_view_pan(view, -dx, -dy);
    set_zoom(view, dio_camera_zoom(view->app, view->camera) * powf(zoom_of_a_notch, notches));
    map_view_pan(view, dx, dy);
}
