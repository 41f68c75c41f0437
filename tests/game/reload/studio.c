#include "studio.h"

#include "asset/image_codec.h"
#include "core/worker.h"
#include "platform/clock.h"
#include "support/quotes.h"

#include <stdlib.h>
#include <string.h>

#define PATIENCE 60.0 // seconds

Scratch studio;
int reloads;

static void count_reload(DioApp *app, const DioEvent *event, void *user) {
    (void)user;
    assert_true(dio_asset_is_valid(dio_app_assets(app), event->asset));
    reloads += strstr(event->asset_path, studio.folder) != NULL;
}

void studio_attach(DioApp *app) {
    reloads = 0;
    assert_true(dio_assets_set_folder(dio_app_assets(app), DIO_ASSET_AUTO,
                                      scratch_path(&studio, ""), NULL));
    dio_event_subscribe(app, DIO_EVENT_ASSET_RELOADED, count_reload, NULL, NULL, NULL);
}

int studio_set_up(void **state) {
    world_set_up(state);
    studio_attach(((World *)*state)->app);
    return 0;
}

int studio_tear_down(void **state) {
    world_tear_down(state);
    scratch_remove(&studio);
    return 0;
}

// Each has paths of its own, so that saving leaves no memory behind.
static void save_bytes(const char *name, const void *bytes, size_t size) {
    Scratch paths = {.folder = studio.folder};
    scratch_write(&paths, name, bytes, size);
    arena_release(&paths.arena);
}

void save_text(const char *name, const char *format, ...) {
    FORMAT_QUOTED(text, format);
    save_bytes(name, text, strlen(text));
}

void save_glb(const char *name, GltfFile file) {
    save_bytes(name, file.bytes, file.size);
    free(file.bytes);
}

void save_image(const char *name, const uint32_t *colors, uint32_t count) {
    uint8_t pixels[16 * 16 * 4][4];
    for (uint32_t i = 0; i < 16 * 16 * count; i++) {
        uint32_t color = colors[i / 16 % count];
        memcpy(pixels[i], (uint8_t[]){color >> 16, color >> 8 & 255, color & 255, 255}, 4);
    }
    DioError error;
    Image image = {.width = 16 * count, .height = 16, .pixels = pixels[0]};
    char path[4096];
    text_format(path, sizeof path, "%s/%s", studio.folder, name);
    assert_true(image_write_png(&image, path, &error));
}

void save_model(const char *name, Export export) {
    GltfBuilder b = {0};
    add_square(&b, export.half ? export.half : 0.5f);
    GLTF_FLOATS(&b, "SCALAR", 0, 2);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 0, export.distance, 0, 0);
    char clips[256] = "";
    if (export.clip) {
        text_format(clips, sizeof clips,
                    ",'animations':[{'name':'%s','samplers':[{'input':4,'output':5}],"
                    "'channels':[{'sampler':0,'target':{'node':%d,'path':'translation'}}]}]",
                    export.clip, export.driven);
    }
    save_glb(name, gltf_finish(&b,
                               "'scenes':[{'nodes':[%s]}],'nodes':[%s],'materials':[{" UNLIT "}],"
                               "'meshes':[{'primitives':[" SQUARE "]}],'extensions':{"
                               "'KHR_lights_punctual':{'lights':[{'type':'directional'}]}}%s",
                               export.tops ? export.tops : "0", export.nodes, clips));
}

void save_map(const char *name, const char *layers) {
    save_text(name,
              "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'>"
              "<tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' tilecount='3' "
              "columns='3'><image source='tiles.png' width='48' height='16'/></tileset>%s</map>",
              layers);
}

void reload(DioApp *app, const char *name) {
    DioLoadOptions options = dio_load_options();
    options.reload = true;
    if (strstr(name, ".glsl")) options.type = DIO_ASSET_DATA;
    int before = reloads;
    DioAsset asset = dio_asset_load(dio_app_assets(app), name, &options, NULL);
    dio_asset_release(dio_app_assets(app), asset);
    dio_app_step(app, 0);
    assert_int_equal(reloads, before + 1);
}

static void go_on(DioApp *app, double began) {
    assert_true(worker_clock() < began + PATIENCE);
    clock_sleep(5);
    dio_app_step(app, 0);
}

void await_reloads(DioApp *app, int count) {
    for (double began = worker_clock(); reloads < count;) go_on(app, began);
}

void await_log(World *world, const char *text) {
    for (double began = worker_clock(); !strstr(world->log, text);) go_on(world->app, began);
}

DioNode find(DioApp *app, DioNode root, const char *name) {
    DioNode node = dio_node_find(app, root, name);
    assert_int_not_equal(node.id, 0);
    return node;
}
