#include "minimap.h"

#include "widgets.h"

enum { MINIMAP_LAYER = 1, MARGIN = 10 };

#define ZOOM 0.125f

void minimap_create(DioApp *app, DioNode level) {
    dio_node_set_visibility_layer(app, dio_node_find(app, level, "minimap"), MINIMAP_LAYER);

    DioCameraOptions view = dio_camera_options();
    dio_camera_get_options(app, dio_app_camera(app), &view, NULL);
    view.cull_mask = ~(1u << MINIMAP_LAYER);
    dio_camera_set_options(app, dio_app_camera(app), &view, NULL);

    DioRect map = dio_map_bounds(app, level);
    DioRect box = {.width = ZOOM * map.width, .height = ZOOM * map.height};
    box.x = SCREEN_WIDTH - MARGIN - box.width;
    box.y = SCREEN_HEIGHT - MARGIN - box.height;
    view.cull_mask = 1u << MINIMAP_LAYER;
    view.zoom = ZOOM;
    view.darkness = false;
    view.background = NIGHT;
    view.viewport_x = box.x / SCREEN_WIDTH;
    view.viewport_y = box.y / SCREEN_HEIGHT;
    view.viewport_width = box.width / SCREEN_WIDTH;
    view.viewport_height = box.height / SCREEN_HEIGHT;
    DioVec2 middle = {map.width / 2, map.height / 2};
    dio_node_place_2d(app, dio_camera_create_2d(app, &view, NULL), level, middle, NULL);

    DioRect around = {box.x - 1, box.y - 1, box.width + 2, box.height + 2};
    dio_node_set_floating(app, box_create(app, around, (DioColor){0}, MIST, level),
                          DIO_ANCHOR_TOP_LEFT);
}

DioNode minimap_mark(DioApp *app, DioNode node, DioColor color, float radius) {
    DioShapeOptions look = dio_shape_options();
    look.color = color;
    DioRect box = {-radius, -radius, 2 * radius, 2 * radius};
    DioNode dot = dio_shape_create_ellipse(app, box, &look, NULL);
    dio_node_set_visibility_layer(app, dot, MINIMAP_LAYER);
    return dio_node_place_2d(app, dot, node, (DioVec2){0, -4}, NULL);
}
