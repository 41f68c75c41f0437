// The public functions on morph weights.
#include "anim/morph_names.h"
#include "asset/subtree.h"
#include "game/model_parts.h"
#include "scene/playback.h"
#include "scene/pose_mix.h"

#include <string.h>

// A walk over the morph targets of a model's part, mesh by mesh.
typedef struct Targets {
    ModelPart part;
    uint32_t node, index;
    const char *name; // of the target that it is at
    bool failed;      // for want of memory
} Targets;

static ModelPart part_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? (ModelPart){0} : model_part_at(&app->scene, slot);
}

// NO_INDEX if no mesh from `node` on has targets.
static uint32_t next_mesh(ModelPart part, uint32_t node) {
    const Prefab *prefab = part.model ? part.model->revision->prefab : NULL;
    for (; prefab && node < subtree_end(prefab, part.subtree); node++) {
        if (target_count_of(prefab, node) > 0) return node;
    }
    return NO_INDEX;
}

// It is before the first.
static Targets targets_of(ModelPart part) {
    return (Targets){part, next_mesh(part, subtree_begin(part.subtree)), .index = NO_INDEX};
}

static uint32_t count_here(const Targets *at) {
    if (!at->part.model || at->node == NO_INDEX) return 0;
    return target_count_of(at->part.model->revision->prefab, at->node);
}

// Moves on to the next target with this name, or with NULL of any.
static bool find_next(Targets *at, const char *name) {
    while (at->part.model && at->node != NO_INDEX) {
        AssetRevision *revision = at->part.model->revision;
        const char *const *names =
            morph_names_of(revision, revision->prefab->nodes[at->node].shape);
        at->failed = !names;
        if (!names) return false;
        while (++at->index < count_here(at)) {
            at->name = names[at->index];
            if (!name || (name[0] && strcmp(at->name, name) == 0)) return true;
        }
        at->node = next_mesh(at->part, at->node + 1);
        at->index = NO_INDEX;
    }
    return false;
}

static bool go_to_index(Targets *at, int32_t index) {
    at->index = (uint32_t)index;
    return at->index < count_here(at);
}

static uint32_t place_in_pose(const Targets *at) {
    return at->part.model->rig->nodes[at->node].first_weight + at->index;
}

static float weight_now(const Targets *at) {
    playback_sample_now(at->part.model);
    return at->part.model->pose.weights[place_in_pose(at)];
}

// NaN releases it.
static bool hold(DioApp *app, const Targets *at, float weight, DioError *error) {
    Model *model = at->part.model;
    if (isnan(weight) && !model->mix) return true;
    if (!pose_mix_require(model)) return error_no_memory(error);
    float *held = &model->mix->held_weights[place_in_pose(at)];
    if (!isnan(*held)) model->mix->held_count--;
    if (!isnan(weight)) model->mix->held_count++;
    *held = weight;
    playback_remix(&app->scene, model);
    return true;
}

static bool explain_unknown(const DioApp *app, DioNode node, const char *name, DioError *error) {
    char names[640] = "";
    Targets at = targets_of(part_of(app, node));
    const char *way_out = count_here(&at) == 0
                              ? "it has none, so export it with its shape keys"
                              : "the file names none, so use dio_morph_set_weight_at";
    while (find_next(&at, NULL)) {
        Targets first = targets_of(at.part);
        if (!find_next(&first, at.name) || first.node != at.node || first.index != at.index)
            continue;
        text_list_append(names, sizeof names, at.name);
    }
    return error_set(error, DIO_ERROR_NOT_FOUND,
                     "%s: \"%s\" has no morph target called \"%s\"; %s%s",
                     at.part.model->revision->content.path, dio_node_name(app, node), name,
                     names[0] ? "its targets are: " : way_out, names);
}

static bool hold_by_name(DioApp *app, DioNode node, const char *name, float weight,
                         const char *function, DioError *error) {
    Targets at = targets_of(app_require_model_part(app, node, function, error));
    if (!at.part.model) return false;
    bool any = false;
    for (; find_next(&at, name); any = true) {
        if (!hold(app, &at, weight, error)) return false;
    }
    if (at.failed) return error_no_memory(error);
    return any || !name || explain_unknown(app, node, name, error);
}

static bool check_weight(float weight, const char *function, DioError *error) {
    return isfinite(weight) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s: %g is not a weight", function, weight);
}

bool dio_morph_set_weight(DioApp *app, DioNode model, const char *name, float weight,
                          DioError *error) {
    DioError failure;
    return (check_weight(weight, __func__, &failure) &&
            hold_by_name(app, model, name ? name : "", weight, __func__, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_morph_clear_weight(DioApp *app, DioNode model, const char *name, DioError *error) {
    DioError failure;
    return hold_by_name(app, model, name, NAN, __func__, &failure) ||
           app_report(app, &failure, error);
}

bool dio_morph_set_weight_at(DioApp *app, DioNode model, int32_t index, float weight,
                             DioError *error) {
    DioError failure;
    Targets at = targets_of(app_require_model_part(app, model, __func__, &failure));
    if (!at.part.model || !check_weight(weight, __func__, &failure)) {
        return app_report(app, &failure, error);
    }
    if (!go_to_index(&at, index)) {
        error_format(&failure, DIO_ERROR_NOT_FOUND, "%s: \"%s\" has no morph target %d; it has %u",
                     at.part.model->revision->content.path, dio_node_name(app, model), index,
                     count_here(&at));
        return app_report(app, &failure, error);
    }
    return hold(app, &at, weight, &failure) || app_report(app, &failure, error);
}

float dio_morph_weight(DioApp *app, DioNode model, const char *name) {
    Targets at = targets_of(part_of(app, model));
    return name && find_next(&at, name) ? weight_now(&at) : 0;
}

float dio_morph_weight_at(DioApp *app, DioNode model, int32_t index) {
    Targets at = targets_of(part_of(app, model));
    return go_to_index(&at, index) ? weight_now(&at) : 0;
}

int32_t dio_morph_count(const DioApp *app, DioNode model) {
    Targets at = targets_of(part_of(app, model));
    return (int32_t)count_here(&at);
}

const char *dio_morph_name_at(DioApp *app, DioNode model, int32_t index) {
    Targets at = targets_of(part_of(app, model));
    if (!go_to_index(&at, index)) return NULL;
    at.index--;
    return find_next(&at, NULL) ? at.name : "";
}
