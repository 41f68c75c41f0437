// plain_game SCENE ITEM PICTURE: a game that knows nothing of the studio. It takes the scene for
// its level, prints where the item is and the box around its meshes, and draws a frame.
#include <diorama/diorama.h>

#include <stdio.h>

static void print_point(DioVec3 point) { printf("%f %f %f\n", point.x, point.y, point.z); }

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 128;
    DioApp *app = dio_app_create("Plain game", &options, NULL);
    if (!app) return 1;
    DioNode level = dio_level_load(app, argv[1], NULL, NULL);
    DioNode item = level.id != 0 ? dio_node_find(app, level, argv[2]) : level;
    DioBounds bounds;
    bool worked = item.id != 0 && dio_node_bounds(app, item, &bounds) &&
                  dio_app_screenshot(app, argv[3], NULL);
    if (worked) {
        print_point(dio_node_world_position(app, item));
        print_point(bounds.min);
        print_point(bounds.max);
    }
    dio_app_destroy(app);
    return worked ? 0 : 1;
}
