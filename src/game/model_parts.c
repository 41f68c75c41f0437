#include "game/model_parts.h"

#include "anim/borrowing.h"
#include "asset/subtree.h"
#include "scene/find.h"

#include <string.h>

ModelPart app_require_model_part(const DioApp *app, DioNode node, const char *function,
                                 DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX) return (ModelPart){0};
    ModelPart part = model_part_at(&app->scene, slot);
    if (!part.model) {
        app_wrong_kind(app, slot,
                       "a model or a node of one; pass the node that the spawn or load gave",
                       function, error);
    }
    return part;
}

// False for a node that went with one above it.
static bool is_living_joint(const Scene *scene, const Model *model, uint32_t node) {
    if (model->rig->nodes[node].skeleton == NO_INDEX) return false;
    while (node != NO_INDEX && model->nodes[node].id == 0) {
        node = model->revision->prefab->nodes[node].parent;
    }
    return model_part_slot(scene, model, node) != NO_INDEX;
}

// A mesh is often named after a joint, so the joints are tried first.
static uint32_t require_joint(Scene *scene, ModelPart part, const char *name, DioError *error) {
    const Prefab *prefab = part.model->revision->prefab;
    uint32_t root = model_part_slot(scene, part.model, part.subtree), slot = NO_INDEX;
    char names[640] = "";
    for (uint32_t n = subtree_begin(part.subtree); n < subtree_end(prefab, part.subtree); n++) {
        if (!is_living_joint(scene, part.model, n)) continue;
        text_list_append(names, sizeof names, prefab->nodes[n].name);
        if (strcmp(prefab->nodes[n].name, name) != 0) continue;
        slot = model_make_node(scene, part.model, n);
        if (slot == NO_INDEX) (void)error_no_memory(error);
        return slot;
    }
    if (!scene_find(scene, root, name, &slot)) {
        (void)error_no_memory(error);
    } else if (slot == NO_INDEX) {
        error_format(error, DIO_ERROR_NOT_FOUND,
                     "%s: \"%s\" has no joint or node called \"%s\"; %s%s", prefab->path,
                     scene->details.items[root].name, name,
                     names[0] ? "its joints are: " : "`diorama inspect` lists its nodes", names);
    }
    return slot;
}

static float scale_of_parent(const NodeTree *tree, uint32_t slot) {
    if (tree->links[slot].parent == NO_INDEX || tree->flags[slot] & NODE_FLOATING) return 1;
    Affine world = tree_world_now(tree, tree->links[slot].parent);
    return affine_largest_scale(&world);
}

static bool attach(DioApp *app, DioNode model, const char *name, DioNode node, DioError *error) {
    ModelPart part = app_require_model_part(app, model, "dio_model_attach", error);
    if (!part.model) return false;
    if (!name)
        return error_set(error, DIO_ERROR_ARGUMENT, "%s", "dio_model_attach: the joint is NULL");
    uint32_t slot = app_require_slot(app, node, "dio_model_attach's node", error);
    uint32_t joint = slot == NO_INDEX ? NO_INDEX : require_joint(&app->scene, part, name, error);
    if (joint == NO_INDEX) return false;
    NodeTree *tree = &app->scene.tree;
    float scale_before = scale_of_parent(tree, slot);
    if (!dio_node_set_parent(app, node, tree_node(tree, joint), error)) return false;
    float growth = scale_before / scale_of_parent(tree, slot);
    tree_set_position(tree, slot, TRANSFORM_IDENTITY.position);
    tree_set_rotation(tree, slot, TRANSFORM_IDENTITY.rotation);
    if (isnormal(growth)) tree_set_scale(tree, slot, vec3_scale(tree->locals[slot].scale, growth));
    return true;
}

bool dio_model_attach(DioApp *app, DioNode model, const char *joint, DioNode node,
                      DioError *error) {
    DioError failure;
    return attach(app, model, joint, node, &failure) || app_report(app, &failure, error);
}

// The log's callback may destroy the model and release both assets.
static void log_loan_notes(DioApp *app, AssetRevision *revision, Rig *rig) {
    revision_hold(revision);
    rig_hold(rig, app->scene.registry);
    for (uint32_t i = 0; i < rig->loan.note_count; i++) {
        log_write(&app->assets->log, DIO_LOG_NOTE, "%s: %s [%s]", rig->loan.revision->content.path,
                  rig->loan.notes[i].message, rig->loan.notes[i].code);
    }
    rig_let_go(rig, app->scene.registry);
    revision_drop(revision);
}

// The app must be held.
static bool add_clips(DioApp *app, DioNode node, DioAsset clips, const char *function,
                      DioError *error) {
    ModelPart part = app_require_model_part(app, node, function, error);
    Model *model = part.model;
    const AssetRevision *source =
        model ? assets_require(app->assets, clips, function, error) : NULL;
    if (!source) return false;
    if (source->prefab->clip_count == 0) {
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: it has no clips to add; export it with its animations",
                         source->content.path);
    }
    bool is_new = false;
    Rig *rig = rig_borrow(model->rig, app->scene.registry, clips, part.subtree, &is_new);
    if (!rig) return error_no_memory(error);
    bool added =
        rig_loan_is_empty(rig)
            ? error_set(error, DIO_ERROR_NOT_FOUND,
                        "%s: no clip is added, because none moves a joint that \"%s\" has; "
                        "export it from a skeleton with the same names",
                        source->content.path, dio_node_name(app, node))
            : model_take_rig(&app->scene, model, rig) || error_no_memory(error);
    if (is_new) log_loan_notes(app, model->revision, rig);
    return added;
}

bool dio_model_add_clips(DioApp *app, DioNode model, DioAsset clips, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    app_hold(app);
    return app_finish_call(app, add_clips(app, model, clips, __func__, &failure), &failure, error);
}

bool dio_model_load_clips(DioApp *app, DioNode model, const char *name, DioError *error) {
    DioError failure;
    if (!app_require_model_part(app, model, __func__, &failure).model) {
        return app_report(app, &failure, error);
    }
    app_hold(app);
    DioAsset clips = app_load_model(app, name, &failure);
    bool added = clips.id != 0 && add_clips(app, model, clips, __func__, &failure);
    dio_asset_release(app->assets, clips);
    return app_finish_call(app, added, &failure, error);
}
