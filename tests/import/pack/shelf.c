#include "shelf.h"

#include "asset/image_codec.h"
#include "support/quotes.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int shelf_set_up(void **state) {
    Shelf *shelf = *state = calloc(1, sizeof *shelf);
    assert_non_null(shelf);
    shelf->assets = dio_assets_create(NULL, NULL);
    shelf->first_folder = open(".", O_RDONLY | O_CLOEXEC);
    return chdir(scratch_path(&shelf->scratch, ""));
}

int shelf_tear_down(void **state) {
    Shelf *shelf = *state;
    if (shelf->world) {
        world_tear_down((void **)&shelf->world);
    } else {
        dio_assets_destroy(shelf->assets);
    }
    int status = fchdir(shelf->first_folder);
    close(shelf->first_folder);
    scratch_remove(&shelf->scratch);
    free(shelf);
    return status;
}

DioApp *shelf_open_world(Shelf *shelf, int32_t threads) {
    dio_assets_destroy(shelf->assets);
    world_set_up((void **)&shelf->world);
    DioApp *app = world_reopen(shelf->world, 1, threads);
    shelf->assets = dio_app_assets(app);
    return app;
}

void put_text(Shelf *shelf, const char *name, const char *text) {
    char *copy = arena_copy_text(&shelf->scratch.arena, text, strlen(text));
    double_quotes(copy);
    scratch_write_text(&shelf->scratch, name, copy);
}

void put_image(Shelf *shelf, const char *name, uint32_t rgb) {
    uint8_t pixel[4] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
    DioError error;
    Image image = {.width = 1, .height = 1, .pixels = pixel};
    assert_true(image_write_png(&image, scratch_write_text(&shelf->scratch, name, ""), &error));
}

void put_card(Shelf *shelf, const char *name, const char *image) {
    GltfBuilder builder = {0};
    add_square(&builder, 2);
    GltfFile file = gltf_finish(
        &builder,
        "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{'primitives':[" SQUARE "]}],"
        "'materials':[{" UNLIT ",'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
        "'textures':[{'source':0}],'images':[{'uri':'%s'}]",
        image);
    scratch_write(&shelf->scratch, name, file.bytes, file.size);
    free(file.bytes);
}

void pack_away(Shelf *shelf, const char *folder, const char *pack) {
    DioError error;
    if (!dio_pack_write(shelf->assets, &folder, 1, pack, NULL, &error))
        fail_msg("%s", error.message);
    assert_int_equal(rename(folder, arena_format(&shelf->scratch.arena, "%s.source", pack)), 0);
}

const char *text_of(Shelf *shelf, const char *name) {
    DioError error;
    DioAsset asset = dio_asset_load(shelf->assets, name, NULL, &error);
    const char *text = asset.id ? dio_asset_bytes(shelf->assets, asset, NULL, NULL) : error.message;
    text = arena_format(&shelf->scratch.arena, "%s", text);
    dio_asset_release(shelf->assets, asset);
    return text;
}
