#include "files.h"

#include "asset/image_codec.h"
#include "support/scratch.h"
#include "support/world.h"

#include <stdlib.h>
#include <string.h>

static Scratch scratch;

void use_folder(DioApp *app) {
    assert_true(dio_assets_set_folder(dio_app_assets(app), DIO_ASSET_AUTO,
                                      scratch_path(&scratch, ""), NULL));
}

int levels_set_up(void **state) {
    picture_set_up(state);
    DioAppOptions options = picture_options();
    options.threads = 2;
    options.tone_mapping = false;
    use_folder(picture_reopen(*state, &options));
    uint8_t pixels[16][48][4] = {0};
    for (int i = 0; i < 16 * 48; i++)
        pixels[i / 48][i % 48][i % 48 / 16] = pixels[i / 48][i % 48][3] = 255;
    DioError error;
    Image image = {.width = 48, .height = 16, .pixels = &pixels[0][0][0]};
    assert_true(image_write_png(&image, scratch_path(&scratch, "tiles.png"), &error));
    return 0;
}

int levels_tear_down(void **state) {
    picture_tear_down(state);
    scratch_remove(&scratch);
    return 0;
}

void write_text(const char *name, const char *text) { scratch_write_text(&scratch, name, text); }

void write_map(const char *name, const char *layers, ...) {
    char inner[4096], text[5000];
    va_list arguments;
    va_start(arguments, layers);
    text_format_list(inner, sizeof inner, layers, arguments);
    va_end(arguments);
    text_format(
        text, sizeof text,
        "<map orientation='orthogonal' width='16' height='8' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' name='tiles' tilewidth='16' tileheight='16' tilecount='3' "
        "columns='3'><image source='%stiles.png' width='48' height='16'/></tileset>%s</map>",
        strchr(name, '/') ? "../" : "", inner);
    write_text(name, text);
}

void write_scene(const char *name, const char *nodes, ...) {
    static const char red[] = UNLIT ",'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]}";
    static const char grey[] =
        "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[0.5,0.5,0.5,1]}";
    char inner[4096], tops[256] = "0";
    va_list arguments;
    va_start(arguments, nodes);
    text_format_list(inner, sizeof inner, nodes, arguments);
    va_end(arguments);
    for (int i = 1; i < count_of(inner, "{'name':"); i++)
        text_format(tops + strlen(tops), sizeof tops - strlen(tops), ",%d", i);
    GltfBuilder builder = {0};
    add_square(&builder, 1);
    GltfFile file = gltf_finish(
        &builder,
        "'scenes':[{'nodes':[%s]}],'nodes':[%s],%s'materials':[{%s}],"
        "'cameras':[{'type':'orthographic','orthographic':{'xmag':4,'ymag':4,'znear':1,'zfar':20}}]"
        ","
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','intensity':1000}]}}",
        tops, inner, strstr(inner, "'mesh'") ? "'meshes':[{'primitives':[" SQUARE "]}]," : "",
        strstr(inner, "'Wall'") ? grey : red);
    scratch_write(&scratch, name, file.bytes, file.size);
    free(file.bytes);
}

DioLevelOptions options_of(const char *settings) {
    DioLevelOptions options = dio_level_options();
    char *rest = NULL, *text = arena_copy_text(&scratch.arena, settings, strlen(settings));
    for (char *name = strtok_r(text, "=", &rest); name; name = strtok_r(NULL, "=", &rest))
        assert_true(dio_options_set(&options, name, strtok_r(NULL, " ", &rest), NULL));
    return options;
}

DioNode load(DioApp *app, const char *name, const char *settings) {
    DioLevelOptions options = options_of(settings);
    DioError error;
    DioNode root = dio_level_load(app, name, &options, &error);
    if (root.id == 0) fail_msg("%s", error.message);
    return root;
}

DioNode find(DioApp *app, const char *name) {
    DioNode node = dio_node_find(app, dio_level_current(app), name);
    if (node.id == 0) fail_msg("the level has no \"%s\"", name);
    return node;
}

DioProjection projection_of(DioApp *app) {
    DioCameraOptions options = dio_camera_options();
    assert_true(dio_camera_get_options(app, dio_app_camera(app), &options, NULL));
    return options.projection;
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}
