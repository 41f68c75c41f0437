#include "cameras.h"

#include "arguments.h"
#include "terminal.h"

#include <diorama/diorama.h>

#include <stdlib.h>
#include <string.h>

const Flag camera_flag = {"--camera", NULL, "NAME|front",
                          "One of the file's cameras, or front to look along -Z"};

const CameraChoice default_camera = {FRAMING_CAMERA, {1, 0.66f, 1}};

DioNode next_under(const DioApp *app, DioNode root, DioNode node) {
    DioNode next = dio_node_first_child(app, node);
    for (; !next.id && node.id != root.id; node = dio_node_parent(app, node)) {
        next = dio_node_next_sibling(app, node);
    }
    return next;
}

static bool is_camera(const DioApp *app, DioNode node) {
    DioCameraOptions options = dio_camera_options();
    DioError ignored;
    return dio_camera_get_options(app, node, &options, &ignored);
}

// Moves the first camera whose node has this name to the front.
static void bring_forward(FileCamera *cameras, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        FileCamera camera = cameras[i];
        if (strcmp(camera.node_name, name) != 0) continue;
        memmove(cameras + 1, cameras, i * sizeof camera);
        cameras[0] = camera;
        return;
    }
}

bool cameras_collect(Cameras *cameras, DioApp *app, DioNode model) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset asset = dio_model_asset(app, model);
    const DioAssetInfo *info = dio_asset_info(assets, asset); // a scene has none
    int32_t node_count = info ? info->node_count : 0;
    size_t capacity = 0, count = 0;
    for (DioNode node = model; node.id; node = next_under(app, model, node))
        capacity += is_camera(app, node);
    *cameras = (Cameras){0};
    if (capacity == 0) return true;
    FileCamera *items = malloc(capacity * sizeof *items);
    if (!items) return false;

    // dio_node_find would not do: a camera's node may have no name, or share one with a mesh.
    for (DioNode node = model; node.id && count < capacity; node = next_under(app, model, node)) {
        if (is_camera(app, node)) items[count++] = (FileCamera){node, dio_node_name(app, node), ""};
    }
    size_t named = 0;
    for (int32_t i = 0; i < node_count && named < count; i++) {
        const DioNodeInfo *node = dio_asset_node(assets, asset, i);
        if (node->camera < 0) continue;
        bring_forward(items + named, count - named, node->name);
        items[named++].own_name = dio_asset_camera(assets, asset, node->camera)->name;
    }
    *cameras = (Cameras){items, (int32_t)count};
    return true;
}

void cameras_free(Cameras *cameras) {
    free(cameras->items);
    *cameras = (Cameras){0};
}

const char *cameras_name(const Cameras *cameras, int32_t index) {
    const FileCamera *camera = &cameras->items[index];
    return *camera->node_name ? camera->node_name : camera->own_name;
}

// A node's name wins, since it is the one that Blender's outliner shows.
static bool find_camera(const Cameras *cameras, const char *text, int32_t *index) {
    for (*index = 0; *index < cameras->count; ++*index) {
        if (strcmp(cameras->items[*index].node_name, text) == 0) return true;
    }
    for (*index = 0; *index < cameras->count; ++*index) {
        if (strcmp(cameras->items[*index].own_name, text) == 0) return true;
    }
    return arguments_read_index(text, index) && *index < cameras->count;
}

bool cameras_choose(const Cameras *cameras, const char *text, CameraChoice *choice) {
    *choice = default_camera;
    if (!text) return true;
    if (strcmp(text, "front") == 0) {
        choice->side = (DioVec3){0, 0, 1};
        return true;
    }
    if (find_camera(cameras, text, &choice->index)) return true;
    Line names = {0};
    line_add_item(&names, "front");
    for (int32_t i = 0; i < cameras->count; i++) {
        line_add_item(&names, "%d ", i);
        line_add_name(&names, cameras_name(cameras, i));
    }
    say_error("there is no camera '%s'; the cameras are: %s", text, names.text);
    return false;
}
