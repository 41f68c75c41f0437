// The public functions on models.
#include "game/app.h"

#include "scene/bounds.h"
#include "scene/instances.h"
#include "scene/model.h"

static Model *model_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? NULL : model_at(&app->scene, slot);
}

static Model *require_model(const DioApp *app, DioNode node, const char *function,
                            DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    Model *model = model_of(app, node);
    if (slot != NO_INDEX && !model) {
        app_wrong_kind(app, slot, "the root of a model; pass the node that the spawn or load gave",
                       function, error);
    }
    return model;
}

DioNode dio_model_spawn(DioApp *app, DioAsset asset, const DioModelOptions *options,
                        DioError *error) {
    DioError failure;
    DioModelOptions checked;
    if (app_require(app, __func__, &failure) &&
        assets_require(app->assets, asset, __func__, &failure) &&
        model_options_read(options, &checked, &failure)) {
        uint32_t root = app_add_node(app, "");
        if (root != NO_INDEX && model_spawn_into(&app->scene, root, asset, &checked)) {
            return tree_node(&app->scene.tree, root);
        }
        (void)error_no_memory(&failure);
    }
    app_report(app, &failure, error);
    return (DioNode){0};
}

DioAsset app_load_model(DioApp *app, const char *name, DioError *error) {
    DioLoadOptions as_model = dio_load_options();
    as_model.type = DIO_ASSET_MODEL;
    return dio_asset_load(app->assets, name, &as_model, error);
}

DioNode dio_model_load(DioApp *app, const char *name, const DioModelOptions *options,
                       DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    app_hold(app);
    DioAsset asset = app_load_model(app, name, error);
    DioNode model = asset.id != 0 ? dio_model_spawn(app, asset, options, error) : (DioNode){0};
    dio_asset_release(app->assets, asset);
    app_let_go(app);
    return model;
}

DioAsset dio_model_asset(const DioApp *app, DioNode model) {
    const Model *found = model_of(app, model);
    return found ? found->asset : (DioAsset){0};
}

bool dio_model_set_filter(DioApp *app, DioNode model, DioFilter filter, DioError *error) {
    DioError failure;
    Model *found = require_model(app, model, __func__, &failure);
    if (!found || !filter_check(filter, __func__, &failure))
        return app_report(app, &failure, error);
    found->filter = filter;
    return true;
}

static bool fit(DioApp *app, DioNode node, DioVec3 size, DioError *error) {
    Model *model = require_model(app, node, "dio_model_fit", error);
    if (!model) return false;
    if (!vec3_is_finite(size) || size.x < 0 || size.y < 0 || size.z < 0) {
        return error_set(error, DIO_ERROR_ARGUMENT, "dio_model_fit: (%g, %g, %g) is not a size",
                         size.x, size.y, size.z);
    }
    float scale = NAN;
    if (!bounds_fit_scale(&app->scene, model->revision, size, &scale))
        return error_no_memory(error);
    if (isnan(scale)) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s: no scale fits it to (%g, %g, %g); give a side above 0 along which it "
                         "is not flat",
                         model->revision->content.path, size.x, size.y, size.z);
    }
    if (!is_moderate(scale)) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s: fitting it to (%g, %g, %g) takes a scale of %g, which is beyond 1e12",
                         model->revision->content.path, size.x, size.y, size.z, scale);
    }
    model->fitted_to = size;
    if (model->instances) {
        instances_set_fit(model->instances, scale);
        return true;
    }
    DioVec3 old = dio_node_scale(app, node);
    dio_node_set_scale(
        app, node,
        (DioVec3){copysignf(scale, old.x), copysignf(scale, old.y), copysignf(scale, old.z)});
    return true;
}

bool dio_model_fit(DioApp *app, DioNode model, DioVec3 size, DioError *error) {
    DioError failure;
    return fit(app, model, size, &failure) || app_report(app, &failure, error);
}
