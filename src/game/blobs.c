// The public functions on blob shadows.
#include "game/app.h"

#include "scene/blob_rules.h"

#include <string.h>

enum { POINT_FOR_SCENE = 1, OFFSET_WITHOUT_GROUND = 2, OFFSET_WITHOUT_DIRECTION = 4 };

static bool gives_direction(const Scene *scene, uint32_t slot) {
    uint32_t light = scene->details.items[slot].light;
    return light != NO_INDEX && scene->lights.items[light].type != DIO_LIGHT_AMBIENT;
}

// Blender often gives a lamp and the mesh of its fitting one name, so only lights are looked at.
static uint32_t find_light(const Scene *scene, uint32_t root, const char *name) {
    for (uint32_t at = root; at != NO_INDEX; at = tree_next(&scene->tree, at, root)) {
        if (gives_direction(scene, at) && strcmp(scene->details.items[at].name, name) == 0)
            return at;
    }
    return NO_INDEX;
}

static bool lacks_light(const Scene *scene, const char *name, DioError *error) {
    char names[640] = "";
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        uint32_t slot = scene->lights.items[i].slot;
        if (gives_direction(scene, slot))
            text_list_append(names, sizeof names, scene->details.items[slot].name);
    }
    return error_set(error, DIO_ERROR_NOT_FOUND,
                     "shadow_light: no directional, point or spot light is called \"%s\"; %s%s",
                     name, names[0] ? "there are: " : "use shadow_direction_x and _z, or add one",
                     names);
}

static bool resolve_light(const DioApp *app, uint32_t slot, DioBlobOptions *options,
                          DioError *error) {
    const Scene *scene = &app->scene;
    const char *name = options->shadow_light;
    options->shadow_light = NULL;
    if (name && name[0]) {
        uint32_t light = find_light(scene, slot, name);
        if (light == NO_INDEX) light = find_light(scene, WORLD_SLOT, name);
        options->shadow_light_node = tree_node(&scene->tree, light);
        return light != NO_INDEX || lacks_light(scene, name, error);
    }
    if (options->shadow_light_node.id == 0) return true;
    const char *option = "DioBlobOptions.shadow_light_node";
    uint32_t light = app_require_slot(app, options->shadow_light_node, option, error);
    if (light == NO_INDEX) return false;
    if (gives_direction(scene, light)) return true;
    app_wrong_kind(app, light, "a directional, point or spot light", option, error);
    return false;
}

static uint32_t faults_of(const DioBlobOptions *options) {
    if (options->shadow_offset == 0) return 0;
    bool has_ground = !isnan(options->shadow_ground_y) || !isnan(options->shadow_ground_point.x);
    bool has_direction = options->shadow_light_node.id != 0 || options->shadow_direction_x != 0 ||
                         options->shadow_direction_z != 0;
    return (has_ground ? 0 : OFFSET_WITHOUT_GROUND) |
           (has_direction ? 0 : OFFSET_WITHOUT_DIRECTION);
}

// Once each, since a game may set the options in every step.
static void warn(DioApp *app, uint32_t faults) {
    faults &= ~app->scene.blob_warnings;
    app->scene.blob_warnings |= faults;
    const Log *log = &app->assets->log;
    if (faults & POINT_FOR_SCENE) {
        log_write(log, DIO_LOG_WARNING, "%s",
                  "shadow_ground_point is for one object, so a whole scene's is ignored; use "
                  "shadow_ground_y, or give each object its point with dio_blob_set_options");
    }
    if (faults & (OFFSET_WITHOUT_GROUND | OFFSET_WITHOUT_DIRECTION)) {
        bool ground = faults & OFFSET_WITHOUT_GROUND, direction = faults & OFFSET_WITHOUT_DIRECTION;
        log_write(log, DIO_LOG_WARNING, "shadow_offset is ignored, since it needs %s%s%s",
                  ground ? "a ground (set shadow_ground_y)" : "",
                  ground && direction ? " and " : "",
                  direction ? "a direction (set shadow_light, or shadow_direction_x and _z)" : "");
    }
}

static bool set_rule(DioApp *app, DioNode node, const DioBlobOptions *options, bool is_scene,
                     const char *function, DioError *error) {
    DioError failure;
    DioBlobOptions checked;
    uint32_t slot = app_require_slot(app, node, function, &failure);
    if (slot == NO_INDEX || !blob_options_read(options, &checked, &failure) ||
        !resolve_light(app, slot, &checked, &failure)) {
        return app_report(app, &failure, error);
    }
    uint32_t faults = is_scene && !isnan(checked.shadow_ground_point.x) ? POINT_FOR_SCENE : 0;
    if (is_scene) checked.shadow_ground_point = (DioVec3){NAN, NAN, NAN};
    app_hold(app);
    bool done = blob_rule_set(&app->scene, slot, is_scene, &checked) || error_no_memory(&failure);
    if (done) warn(app, faults | faults_of(&checked));
    return app_finish_call(app, done, &failure, error);
}

bool dio_blob_set_options(DioApp *app, DioNode node, const DioBlobOptions *options,
                          DioError *error) {
    return set_rule(app, node, options, false, __func__, error);
}

bool dio_blob_set_defaults(DioApp *app, DioNode root, const DioBlobOptions *options,
                           DioError *error) {
    return set_rule(app, root, options, true, __func__, error);
}

bool dio_blob_get_options(const DioApp *app, DioNode node, DioBlobOptions *options,
                          DioError *error) {
    DioError failure;
    uint32_t slot = app_require_slot(app, node, __func__, &failure);
    if (slot == NO_INDEX) return app_report(app, &failure, error);
    const DioBlobOptions *found = blob_options_at(&app->scene, slot);
    DioBlobOptions values = found ? *found : dio_blob_options();
    if (!dio_node_is_valid(app, values.shadow_light_node)) values.shadow_light_node = (DioNode){0};
    return blob_options_write(&values, options, &failure) || app_report(app, &failure, error);
}

void dio_app_set_cast_ground_shadow(DioApp *app, bool on) {
    if (app) app->options.cast_ground_shadow = on;
}
