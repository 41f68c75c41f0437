// The public functions on 3D lights.
#include "game/app.h"

#include "scene/light.h"

static Light *require_light(const DioApp *app, DioNode node, const char *function,
                            DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX) return NULL;
    uint32_t index = app->scene.details.items[slot].light;
    if (index != NO_INDEX) return &app->scene.lights.items[index];
    app_wrong_kind(app, slot, "a light", function, error);
    return NULL;
}

static bool read_options(DioLightType type, const DioLightOptions *given, DioLightOptions *checked,
                         DioError *error) {
    return light_options_read(given, checked, error) &&
           (!checked->cast_shadows || type == DIO_LIGHT_DIRECTIONAL ||
            error_set(error, DIO_ERROR_ARGUMENT, "%s",
                      "DioLightOptions.cast_shadows is only for a directional light"));
}

static uint32_t add_light(DioApp *app, DioLightType type, const DioLightOptions *options,
                          DioError *error) {
    DioLightOptions checked;
    if (!read_options(type, options, &checked, error)) return NO_INDEX;
    if ((unsigned)type > DIO_LIGHT_AMBIENT) {
        error_format(error, DIO_ERROR_ARGUMENT, "dio_light_create: %d is not a DioLightType",
                     (int)type);
        return NO_INDEX;
    }
    uint32_t slot = app_add_node(app, "Light");
    if (slot != NO_INDEX && light_add(&app->scene, slot, type, &checked)) return slot;
    if (slot != NO_INDEX) scene_destroy_node(&app->scene, slot);
    (void)error_no_memory(error);
    return NO_INDEX;
}

DioNode dio_light_create(DioApp *app, DioLightType type, const DioLightOptions *options,
                         DioError *error) {
    DioError failure;
    if (app_require(app, __func__, &failure)) {
        uint32_t slot = add_light(app, type, options, &failure);
        if (slot != NO_INDEX) return tree_node(&app->scene.tree, slot);
    }
    app_report(app, &failure, error);
    return (DioNode){0};
}

bool dio_light_has_type(const DioApp *app, DioNode node, DioLightType type) {
    DioError ignored;
    const Light *found = require_light(app, node, __func__, &ignored);
    return found && found->type == type;
}

bool dio_light_get_options(const DioApp *app, DioNode light, DioLightOptions *options,
                           DioError *error) {
    DioError failure;
    const Light *found = require_light(app, light, __func__, &failure);
    return (found && light_options_write(found, options, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_light_set_options(DioApp *app, DioNode light, const DioLightOptions *options,
                           DioError *error) {
    DioError failure;
    DioLightOptions checked;
    Light *found = require_light(app, light, __func__, &failure);
    if (!found || !read_options(found->type, options, &checked, &failure)) {
        return app_report(app, &failure, error);
    }
    light_set(found, &checked);
    return true;
}
