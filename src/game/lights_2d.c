// The public functions on darkness, 2D lights and occluders.
#include "game/app.h"

#include "scene/light2d.h"
#include "scene/occluders.h"

enum { MOST_OCCLUDER_POINTS = 1 << 16 };

DioColor dio_stage_darkness(const DioApp *app) {
    return app ? ambient_level(&app->scene, AMBIENT_DARKNESS).color : (DioColor){0};
}

DioColor dio_stage_base_light(const DioApp *app) {
    return app ? ambient_level(&app->scene, AMBIENT_BASE).color : (DioColor){0};
}

static bool check_level(const DioApp *app, DioColor color, const char *function, DioError *error) {
    DioError failure;
    return (app_require(app, function, &failure) && color_check(color, function, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_stage_set_darkness(DioApp *app, DioColor darkness, DioError *error) {
    if (!check_level(app, darkness, __func__, error)) return false;
    ambient_set(&app->scene, AMBIENT_DARKNESS, darkness);
    return true;
}

bool dio_stage_set_base_light(DioApp *app, DioColor base, DioError *error) {
    if (!check_level(app, base, __func__, error)) return false;
    ambient_set(&app->scene, AMBIENT_BASE, base);
    return true;
}

// Of a node that was to be given its kind; `slot` may be NO_INDEX.
static DioNode finish(DioApp *app, uint32_t slot, bool was_given, DioError *error) {
    if (was_given) return tree_node(&app->scene.tree, slot);
    if (slot != NO_INDEX) scene_destroy_node(&app->scene, slot);
    DioError failure;
    (void)error_no_memory(&failure);
    app_report(app, &failure, error);
    return (DioNode){0};
}

DioNode dio_light_create_2d(DioApp *app, const DioLightOptions2d *options, DioError *error) {
    DioError failure;
    DioLightOptions2d checked;
    if (!app_require(app, __func__, &failure) ||
        !light2d_options_read(options, &checked, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    uint32_t slot = app_add_node(app, "Light");
    return finish(app, slot, slot != NO_INDEX && light2d_add(&app->scene, slot, &checked), error);
}

static Light2d *require_light(const DioApp *app, DioNode node, const char *function,
                              DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX) return NULL;
    Light2d *light = light2d_at(&app->scene, slot);
    bool is_of_map = app->scene.details.items[slot].map_node != NULL;
    if (!light && is_of_map)
        light = light2d_at(&app->scene, app->scene.tree.links[slot].first_child);
    if (!light) app_wrong_kind(app, slot, "a 2D light", function, error);
    return light;
}

bool dio_light_get_options_2d(const DioApp *app, DioNode light, DioLightOptions2d *options,
                              DioError *error) {
    DioError failure;
    const Light2d *found = require_light(app, light, __func__, &failure);
    return (found && light2d_options_write(found, options, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_light_set_options_2d(DioApp *app, DioNode light, const DioLightOptions2d *options,
                              DioError *error) {
    DioError failure;
    DioLightOptions2d checked;
    Light2d *found = require_light(app, light, __func__, &failure);
    bool is_set = found && light2d_options_read(options, &checked, &failure) &&
                  (light2d_set(found, &checked) || error_no_memory(&failure));
    return is_set || app_report(app, &failure, error);
}

static bool check_points(const DioVec2 *points, int32_t count, const char *function,
                         DioError *error) {
    if (!points || count < 2 || count > MOST_OCCLUDER_POINTS) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: it was given %d points, and takes 2 to %d",
                         function, points ? count : 0, MOST_OCCLUDER_POINTS);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!vec2_is_finite(points[i]))
            return error_set(error, DIO_ERROR_ARGUMENT, "%s: point %d is not finite", function, i);
    }
    return true;
}

DioNode dio_occluder_create(DioApp *app, const DioVec2 *points, int32_t count, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure) || !check_points(points, count, __func__, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    uint32_t slot = app_add_node(app, "Occluder");
    return finish(app, slot,
                  slot != NO_INDEX && occluder_add(&app->scene, slot, points, (uint32_t)count),
                  error);
}
