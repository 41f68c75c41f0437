// Draws the island at dusk into dusk.png, with no window: it changes the file's lights, hangs a new
// one on a joint, and looks through the file's camera.
#include <diorama/diorama.h>

static void tint_light(DioApp *app, DioNode light, uint32_t color, float intensity) {
    DioLightOptions options = dio_light_options();
    dio_light_get_options(app, light, &options, NULL);
    options.color = options.ground_color = dio_color_from_hex(color);
    options.intensity = intensity;
    dio_light_set_options(app, light, &options, NULL);
}

int main(int argc, char **argv) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.background = dio_color_from_hex(0x141A33);
    DioApp *app = dio_app_create("Dusk", &options, NULL);
    if (!app) return 1;

    DioNode island = dio_model_load(app, "art/island.glb", NULL, NULL);
    tint_light(app, dio_node_find(app, island, "Sun"), 0xFFB08A, 0.2f);
    tint_light(app, dio_node_find(app, island, "Ambient"), 0x8FA0FF, 0.25f);
    tint_light(app, dio_node_find(app, island, "Campfire"), 0xFFA040, 5);

    DioLightOptions glow = dio_light_options();
    glow.intensity = 2;
    glow.range = 3;
    DioNode firefly = dio_light_create(app, DIO_LIGHT_POINT, &glow, NULL);
    dio_node_set_parent(app, firefly, dio_node_find(app, island, "Head"), NULL);
    dio_node_set_position(app, firefly, (DioVec3){0, 0.9f, 0.8f});

    dio_clip_play(app, island, "Run", NULL, NULL);
    dio_app_step(app, 0.1f);
    bool saved = dio_camera_use(app, dio_node_find(app, island, "Postcard"), NULL) &&
                 dio_app_screenshot(app, argc > 1 ? argv[1] : "dusk.png", NULL);
    dio_app_destroy(app);
    return saved ? 0 : 1;
}
