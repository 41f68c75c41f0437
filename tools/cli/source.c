#include "source.h"

#include <string.h>
#include <strings.h>

extern const unsigned char built_in_scene[];
extern const size_t built_in_scene_size;

static bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

bool source_names_a_scene(const char *path) { return has_ending(path, ".dioscene"); }

// The importer of maps explains a tileset or a template.
static bool is_named_as_tiled(const char *path) {
    static const char *const endings[] = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world"};
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        if (has_ending(path, endings[i])) return true;
    }
    return false;
}

// Anything that is not a map is read as a model, whose importer says what a wrong file is.
static DioAsset load_file(DioAssets *assets, const char *path, DioLoadOptions options,
                          DioError *error) {
    if (has_ending(path, ".json")) {
        options.type = DIO_ASSET_AUTO;
        DioAsset asset = dio_asset_load(assets, path, &options, error);
        DioAssetType type = dio_asset_type(assets, asset);
        if (!asset.id || type == DIO_ASSET_MAP || type == DIO_ASSET_MODEL) return asset;
        dio_asset_release(assets, asset);
    }
    options.type = is_named_as_tiled(path) ? DIO_ASSET_MAP : DIO_ASSET_MODEL;
    if (source_names_a_scene(path)) options.type = DIO_ASSET_SCENE;
    if (has_ending(path, ".diofx")) options.type = DIO_ASSET_EFFECT;
    return dio_asset_load(assets, path, &options, error);
}

DioAsset source_load(DioAssets *assets, const char *path, const DioLoadOptions *options,
                     DioError *error) {
    if (path) return load_file(assets, path, *options, error);
    return dio_asset_load_memory(assets, "island.glb", built_in_scene, built_in_scene_size, options,
                                 error);
}

bool source_is_map(const DioAssets *assets, DioAsset asset) {
    return dio_asset_type(assets, asset) == DIO_ASSET_MAP;
}

bool source_is_scene(const DioAssets *assets, DioAsset asset) {
    return dio_asset_type(assets, asset) == DIO_ASSET_SCENE;
}

bool source_is_effect(const DioAssets *assets, DioAsset asset) {
    return dio_asset_type(assets, asset) == DIO_ASSET_EFFECT;
}
