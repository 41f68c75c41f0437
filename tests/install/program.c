// Compiled as C and as C++. It draws a red box into the PNG that it is given.
#include <diorama/diorama.h>

#include <stdio.h>

// The engine has functions of these names inside, which must not get in a game's way.
int error_format(void), file_read(void);
int error_format(void) { return 0; }
int file_read(void) { return 0; }

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 64;
    DioApp *app = argc == 2 ? dio_app_create("Box", &options, NULL) : NULL;
    if (!app) return 1;
    DioVec3 middle = {0, 0, 0}, size = {1, 1, 1};
    dio_mesh_spawn_box(app, middle, size, dio_color_from_hex(0xFF0000), NULL);
    DioError error;
    if (!dio_model_load(app, "absent.glb", NULL, &error).id) puts(error.message);
    bool drawn = dio_app_screenshot(app, argv[1], NULL);
    dio_app_destroy(app);
    return drawn ? error_format() + file_read() : 1;
}
