// The public functions on instanced sets.
#include "game/app.h"

#include "core/options.h"
#include "scene/bounds.h"
#include "scene/instances.h"
#include "scene/model.h"

#include <diorama/random.h>

#include <stdlib.h>

#define TINT_HELP "Each instance has a random mix of the two tints."

static const DioField scatter_fields[] = {
    FIELD(DioScatterOptions, seed, INT, "0", .min = INT32_MIN, .max = INT32_MAX,
          .help = "The same seed gives the same instances."),
    FIELD(DioScatterOptions, min_scale, FLOAT, "0.8", .max = 1e9, .help = "Of the smallest."),
    FIELD(DioScatterOptions, max_scale, FLOAT, "1.2", .max = 1e9, .help = "Of the largest."),
    FIELD(DioScatterOptions, yaw, FLOAT, "3.1415927", .max = PI,
          .help = "Each is turned about Y by up to this many radians, either way."),
    FIELD(DioScatterOptions, tint, COLOR, "white", .help = TINT_HELP),
    FIELD(DioScatterOptions, other_tint, COLOR, "white", .help = TINT_HELP),
};
static const DioFieldTable scatter_table =
    FIELD_TABLE(DioScatterOptions, dio_scatter_options, scatter_fields);

void dio_scatter_options_init(DioScatterOptions *options, size_t size) {
    options_init(&scatter_table, options, size);
}

DioInstance dio_instance_from_position(DioVec3 position) {
    return (DioInstance){position, QUAT_IDENTITY, {1, 1, 1}, {1, 1, 1, 1}};
}

static InstanceSet *set_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    const Model *model = slot == NO_INDEX ? NULL : model_at(&app->scene, slot);
    return model ? model->instances : NULL;
}

#define A_SET "an instanced set; pass the node that dio_instances_spawn gave"

static InstanceSet *require_set(const DioApp *app, DioNode node, const char *function,
                                DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    InstanceSet *set = set_of(app, node);
    if (slot != NO_INDEX && !set) {
        app_wrong_kind(app, slot, A_SET, function, error);
    }
    return set;
}

static InstanceSet *require_index(const DioApp *app, DioNode node, int32_t index,
                                  const char *function, DioError *error) {
    InstanceSet *set = require_set(app, node, function, error);
    if (!set || (uint32_t)index < set->count) return set;
    error_format(error, DIO_ERROR_ARGUMENT, "%s: \"%s\" has no instance %d; it has %u", function,
                 dio_node_name(app, node), index, set->count);
    return NULL;
}

static bool check_instance(const DioInstance *instance, int32_t index, const char *function,
                           DioError *error) {
    if (!instance) return error_set(error, DIO_ERROR_ARGUMENT, "%s: instance is NULL", function);
    float length = quat_dot(instance->rotation, instance->rotation);
    DioColor tint = instance->tint;
    const char *fault = !vec3_is_moderate(instance->position)          ? "position"
                        : !(length > 0 && isfinite(length))            ? "rotation"
                        : !vec3_is_moderate(instance->scale)           ? "scale"
                        : !isfinite(tint.r + tint.g + tint.b + tint.a) ? "tint"
                                                                       : NULL;
    return !fault || error_set(error, DIO_ERROR_ARGUMENT,
                               "%s: the %s of instance %d has " IMMODERATE "%s; start from "
                               "dio_instance_from_position",
                               function, fault, index, length == 0 ? ", or is all zero" : "");
}

DioNode dio_instances_spawn(DioApp *app, DioAsset asset, const DioModelOptions *options,
                            DioError *error) {
    DioError failure;
    DioModelOptions checked;
    if (app_require(app, __func__, &failure) &&
        assets_require(app->assets, asset, __func__, &failure) &&
        model_options_read(options, &checked, &failure)) {
        checked.lights = false;
        DioVec3 box = {checked.size, checked.size, checked.size};
        checked.size = 0; // on the root, it would scale the instances' positions too
        InstanceSet *set = instances_create();
        bool is_ready =
            set &&
            bounds_fit_scale(&app->scene, registry_get(app->scene.registry, asset), box, &set->fit);
        uint32_t root = is_ready ? app_add_node(app, "") : NO_INDEX;
        if (root != NO_INDEX && model_spawn_into(&app->scene, root, asset, &checked)) {
            model_at(&app->scene, root)->instances = set;
            model_at(&app->scene, root)->fitted_to = box;
            return tree_node(&app->scene.tree, root);
        }
        instances_destroy(set);
        (void)error_no_memory(&failure);
    }
    app_report(app, &failure, error);
    return (DioNode){0};
}

int32_t dio_instances_count(const DioApp *app, DioNode set) {
    const InstanceSet *found = set_of(app, set);
    return found ? (int32_t)found->count : 0;
}

static bool check_count(const InstanceSet *set, int32_t count, const char *function,
                        DioError *error) {
    return (uint32_t)count <= MOST_INSTANCES - set->count ||
           error_set(error, count < 0 ? DIO_ERROR_ARGUMENT : DIO_ERROR_LIMIT,
                     "%s: cannot add %d instances to %u; a set holds from 0 to %d", function, count,
                     set->count, MOST_INSTANCES);
}

static bool add(DioApp *app, DioNode node, const DioInstance *instances, int32_t count,
                const char *function, DioError *error) {
    InstanceSet *set = require_set(app, node, function, error);
    if (!set || !check_count(set, count, function, error)) return false;
    for (int32_t i = 0; i < count; i++) {
        if (!check_instance(instances ? &instances[i] : NULL, i, function, error)) return false;
    }
    if (!instances_reserve(set, (uint32_t)count)) return error_no_memory(error);
    for (int32_t i = 0; i < count; i++) instances_add(set, &instances[i]);
    return true;
}

int32_t dio_instances_add(DioApp *app, DioNode set, const DioInstance *instances, int32_t count,
                          DioError *error) {
    DioError failure;
    int32_t first = dio_instances_count(app, set);
    if (add(app, set, instances, count, __func__, &failure)) return first;
    app_report(app, &failure, error);
    return -1;
}

bool dio_instances_get(const DioApp *app, DioNode set, int32_t index, DioInstance *instance,
                       DioError *error) {
    DioError failure;
    const InstanceSet *found = require_index(app, set, index, __func__, &failure);
    if (found && !instance) (void)check_instance(NULL, index, __func__, &failure);
    if (!found || !instance) return app_report(app, &failure, error);
    *instance = found->given[index];
    return true;
}

bool dio_instances_set(DioApp *app, DioNode set, int32_t index, const DioInstance *instance,
                       DioError *error) {
    DioError failure;
    InstanceSet *found = require_index(app, set, index, __func__, &failure);
    if (!found || !check_instance(instance, index, __func__, &failure))
        return app_report(app, &failure, error);
    instances_change(found, (uint32_t)index, instance);
    return true;
}

bool dio_instances_remove(DioApp *app, DioNode set, int32_t index, DioError *error) {
    DioError failure;
    InstanceSet *found = require_index(app, set, index, __func__, &failure);
    if (!found) return app_report(app, &failure, error);
    instances_remove(found, (uint32_t)index);
    return true;
}

void dio_instances_clear(DioApp *app, DioNode set) {
    InstanceSet *found = set_of(app, set);
    if (found) {
        instances_clear(found);
    } else {
        app_log_wrong_kind(app, set, A_SET, __func__);
    }
}

static float between(float low, float high, float share) { return low + (high - low) * share; }

// Each draws as many numbers whatever the options, so that changing one moves nothing else.
static DioInstance random_instance(DioRandom *random, DioBounds area,
                                   const DioScatterOptions *options) {
    float shares[6];
    for (size_t i = 0; i < COUNT_OF(shares); i++) shares[i] = dio_random_float(random, 0, 1);
    float yaw = between(-options->yaw, options->yaw, shares[3]);
    float scale = between(options->min_scale, options->max_scale, shares[4]);
    DioColor a = options->tint, b = options->other_tint;
    return (DioInstance){{between(area.min.x, area.max.x, shares[0]),
                          between(area.min.y, area.max.y, shares[1]),
                          between(area.min.z, area.max.z, shares[2])},
                         dio_quat_from_axis_angle((DioVec3){0, 1, 0}, yaw),
                         {scale, scale, scale},
                         {between(a.r, b.r, shares[5]), between(a.g, b.g, shares[5]),
                          between(a.b, b.b, shares[5]), between(a.a, b.a, shares[5])}};
}

static bool check_scatter(DioBounds area, const DioScatterOptions *options, const char *function,
                          DioError *error) {
    DioVec3 size = vec3_sub(area.max, area.min);
    if (!vec3_is_finite(size) || size.x < 0 || size.y < 0 || size.z < 0) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s: the area must be finite, with its min at most its max on each axis",
                         function);
    }
    return options->min_scale <= options->max_scale ||
           error_set(error, DIO_ERROR_ARGUMENT,
                     "DioScatterOptions.min_scale cannot be %g; it must not exceed max_scale, %g",
                     options->min_scale, options->max_scale);
}

// The instances wait in a list of their own, since the callback may change or destroy the set.
static int32_t scatter(DioApp *app, DioNode set, int32_t count, DioBounds area,
                       const DioScatterOptions *options, const char *function, DioError *error) {
    DioInstance *kept = malloc(((size_t)count + 1) * sizeof *kept);
    bool done = kept || error_no_memory(error);
    DioRandom random = dio_random_seed((uint32_t)options->seed, 0);
    int32_t kept_count = 0;
    for (int32_t i = 0; done && i < count && !app->destroyed; i++) {
        kept[kept_count] = random_instance(&random, area, options);
        Caller before = callback_begin(app, scope_here(app, false, false));
        kept_count += !options->place || options->place(app, &kept[kept_count], options->user);
        callback_end(app, before);
    }
    done = done && add(app, set, kept, kept_count, function, error);
    free(kept);
    return done ? kept_count : -1;
}

int32_t dio_instances_scatter(DioApp *app, DioNode set, int32_t count, DioBounds area,
                              const DioScatterOptions *options, DioError *error) {
    DioError failure;
    DioScatterOptions checked;
    const InstanceSet *found = require_set(app, set, __func__, &failure);
    if (!found || !check_count(found, count, __func__, &failure) ||
        !options_read(&scatter_table, options, &checked, &failure) ||
        !check_scatter(area, &checked, __func__, &failure)) {
        app_report(app, &failure, error);
        return -1;
    }
    app_hold(app);
    int32_t added = scatter(app, set, count, area, &checked, __func__, &failure);
    app_finish_call(app, added >= 0, &failure, error);
    return added;
}
