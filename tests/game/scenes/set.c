#include "set.h"

#include "core/file.h"
#include "support/quotes.h"
#include "support/rigs.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

static Scratch scratch;

const char *path_of(const char *name) { return scratch_path(&scratch, name); }

void write_text(const char *name, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    assert_true(text_format_list(text, sizeof text, format, arguments) < sizeof text);
    va_end(arguments);
    double_quotes(text);
    scratch_write_text(&scratch, name, text);
}

void write_model(const char *name, GltfFile file) {
    scratch_write(&scratch, name, file.bytes, file.size);
    free(file.bytes);
}

static Bytes read_bytes(const char *path) {
    Bytes bytes = {0};
    DioError error;
    if (!file_read(path, &scratch.arena, &bytes, &error)) fail_msg("%s", error.message);
    return bytes;
}

void copy_file(const char *from, const char *name) {
    Bytes bytes = read_bytes(from);
    scratch_write(&scratch, name, bytes.data, bytes.size);
}

const char *read_text(const char *path) { return (const char *)read_bytes(path).data; }

int set_up(void **state) {
    world_set_up(state);
    DioApp *app = world_reopen(*state, 1, 2);
    assert_true(dio_assets_set_folder(dio_app_assets(app), DIO_ASSET_AUTO, path_of(""), NULL));
    GltfBuilder builder = {0};
    add_square(&builder, 0.5f);
    write_model("tile.glb",
                gltf_finish(&builder, "%s",
                            "'scenes':[{'nodes':[0]}],'nodes':[{'name':'Top','children':[1]},"
                            "{'name':'Face','mesh':0,'extras':{'hp':3,'kind':'a'}}],"
                            "'meshes':[{'primitives':[" SQUARE "]}],'materials':[{" UNLIT "}]"));
    write_model("arm.glb", arm_file(true));
    write_model(
        "lamp.glb",
        gltf_finish(
            &builder, "%s",
            "'scenes':[{'nodes':[0,1]}],'nodes':[{'name':'Bulb','extensions':{"
            "'KHR_lights_punctual':{'light':0}}},{'name':'Lens','camera':0}],"
            "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':1}}],"
            "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','range':5}]}}"));
    return 0;
}

int tear_down(void **state) {
    world_tear_down(state);
    scratch_remove(&scratch);
    return 0;
}

DioNode spawn(DioApp *app, const char *name) {
    DioError error;
    DioNode root = dio_scene_load(app, name, (DioNode){0}, NULL, &error);
    if (root.id == 0) fail_msg("%s", error.message);
    return root;
}

DioNode find(DioApp *app, DioNode root, const char *name) {
    DioNode node = dio_node_find(app, root, name);
    if (node.id == 0) fail_msg("there is no \"%s\"", name);
    return node;
}

DioSceneFile *open_scene(DioApp *app, const char *name) {
    DioError error;
    DioSceneFile *scene = dio_scene_file_open(dio_app_assets(app), path_of(name), &error);
    if (!scene) fail_msg("%s", error.message);
    return scene;
}

DioId place(DioSceneFile *scene, DioId parent, const char *name) {
    DioId id;
    DioError error;
    if (!dio_scene_file_place(scene, parent, path_of(name), &id, &error))
        fail_msg("%s", error.message);
    return id;
}

void set(DioSceneFile *scene, DioId item, const char *target, const char *name, const char *text) {
    DioError error;
    if (!dio_scene_file_set(scene, item, target, name, text, &error)) fail_msg("%s", error.message);
}

const char *values_of(DioSceneFile *scene, DioId item) {
    const char *text = "";
    const DioSceneValue *value = NULL;
    for (int32_t i = 0; (value = dio_scene_file_value(scene, item, i)); i++) {
        text = arena_format(&scratch.arena, "%s%s%s%s%s=%s\n", text, value->target,
                            value->is_orphan ? "?" : "", *value->target ? " " : "", value->name,
                            value->text);
    }
    return text;
}

const char *problems_of(DioSceneFile *scene) {
    DioError error;
    if (!dio_scene_file_check(scene, NULL, &error)) fail_msg("%s", error.message);
    const char *text = "";
    for (int32_t i = 0; dio_scene_file_problem(scene, i); i++)
        text = arena_format(&scratch.arena, "%s%s ", text, dio_scene_file_problem(scene, i)->code);
    return text;
}
