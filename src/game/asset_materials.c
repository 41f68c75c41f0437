// The public functions that put the material of an asset on a model's meshes.
#include "game/app.h"

#include "scene/dress.h"

#include <diorama/material.h>

static bool check_asset(const DioApp *app, DioAsset asset, const char *function, DioError *error) {
    const AssetRevision *revision = assets_require(app->assets, asset, function, error);
    if (!revision) return false;
    return revision->prefab->material_count == 1 ||
           error_set(error, DIO_ERROR_ARGUMENT,
                     "%s: %s has %u materials; pass a .diomat, or a model that has just one",
                     function, revision->content.path, revision->prefab->material_count);
}

static bool dress(DioApp *app, DioNode node, DioAsset asset, const char *function,
                  DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX || (asset.id != 0 && !check_asset(app, asset, function, error))) {
        return false;
    }
    if (dress_meshes(&app->scene, slot, asset)) return true;
    app_wrong_kind(app, slot, "a mesh, or above one", function, error);
    return false;
}

bool dio_node_set_asset_material(DioApp *app, DioNode node, DioAsset asset, DioError *error) {
    DioError failure;
    return dress(app, node, asset, __func__, &failure) || app_report(app, &failure, error);
}

bool dio_node_load_asset_material(DioApp *app, DioNode node, const char *name, DioError *error) {
    DioError failure;
    if (app_require_slot(app, node, __func__, &failure) == NO_INDEX) {
        return app_report(app, &failure, error);
    }
    app_hold(app);
    DioAsset asset = app_load_model(app, name, &failure);
    bool dressed = asset.id != 0 && dress(app, node, asset, __func__, &failure);
    dio_asset_release(app->assets, asset);
    return app_finish_call(app, dressed, &failure, error);
}
