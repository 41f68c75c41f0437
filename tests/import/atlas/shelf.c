#include "shelf.h"

#include "asset/image_codec.h"
#include "game/assets.h"
#include "support/quotes.h"

#include <stdlib.h>

static void keep_message(DioLogLevel level, const char *message, void *user) {
    (void)level;
    Shelf *shelf = user;
    size_t length = strlen(shelf->log);
    text_format(shelf->log + length, sizeof shelf->log - length, "%s\n", message);
}

int shelf_set_up(void **state) {
    Shelf *shelf = *state = calloc(1, sizeof *shelf);
    assert_non_null(shelf);
    DioAssetsOptions options = dio_assets_options();
    options.threads = 1;
    shelf->assets = dio_assets_create(&options, NULL);
    dio_assets_on_log(shelf->assets, keep_message, shelf);
    shelf_write_image(shelf, "page.png", 32, 16);
    return 0;
}

int shelf_tear_down(void **state) {
    Shelf *shelf = *state;
    dio_assets_destroy(shelf->assets);
    scratch_remove(&shelf->scratch);
    free(shelf);
    return 0;
}

const char *shelf_write_image(Shelf *shelf, const char *name, uint32_t width, uint32_t height) {
    uint8_t *pixels = arena_alloc(&shelf->scratch.arena, width * height, 4);
    assert_non_null(pixels);
    for (uint32_t i = 0; i < width * height; i++) {
        memcpy(pixels + i * 4, (uint8_t[]){(uint8_t)(i % width), (uint8_t)(i / width), 0, 255}, 4);
    }
    const char *path = scratch_write_text(&shelf->scratch, name, "");
    assert_true(image_write_png(&(Image){"", width, height, pixels}, path, &shelf->error));
    return path;
}

const char *shelf_write_json(Shelf *shelf, const char *name, const char *json) {
    char *text = arena_copy_text(&shelf->scratch.arena, json, strlen(json));
    assert_non_null(text);
    double_quotes(text);
    return scratch_write_text(&shelf->scratch, name, text);
}

const AssetContent *shelf_try(Shelf *shelf, const char *path, DioAssetType type) {
    DioLoadOptions options = dio_load_options();
    options.type = type;
    dio_asset_release(shelf->assets, shelf->atlas);
    shelf->log[0] = '\0';
    shelf->atlas = dio_asset_load(shelf->assets, path, &options, &shelf->error);
    const AssetRevision *revision = registry_get(&shelf->assets->registry, shelf->atlas);
    return revision ? &revision->content : NULL;
}

const Sheet *shelf_load(Shelf *shelf, const char *json) {
    const char *path = shelf_write_json(shelf, "atlas.json", json);
    const AssetContent *content = shelf_try(shelf, path, DIO_ASSET_AUTO);
    if (!content) fail_msg("%s", shelf->error.message);
    assert_true(content && content->type == DIO_ASSET_ATLAS);
    return content->data;
}

const char *shelf_refuse(Shelf *shelf, const char *json) {
    assert_null(shelf_try(shelf, shelf_write_json(shelf, "atlas.json", json), DIO_ASSET_ATLAS));
    assert_contains(shelf->error.message, "atlas.json: ");
    return shelf->error.message;
}
