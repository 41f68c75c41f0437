// The public functions on the node tree: making, naming, linking and finding nodes.
#include "game/app.h"

#include "scene/appearance.h"
#include "scene/find.h"
#include "scene/lifetime.h"
#include "scene/model.h"

DioNode dio_app_world(const DioApp *app) {
    return app ? tree_node(&app->scene.tree, WORLD_SLOT) : (DioNode){0};
}

DioNode dio_node_create(DioApp *app, const char *name, DioError *error) {
    DioError failure;
    if (app_require(app, __func__, &failure)) {
        uint32_t slot = app_add_node(app, "");
        if (slot != NO_INDEX && (!name || scene_rename_node(&app->scene, slot, name))) {
            return tree_node(&app->scene.tree, slot);
        }
        if (slot != NO_INDEX) scene_destroy_node(&app->scene, slot);
        (void)error_no_memory(&failure);
    }
    app_report(app, &failure, error);
    return (DioNode){0};
}

void dio_node_destroy(DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    if (slot != NO_INDEX) lifetime_destroy(&app->scene, slot);
}

bool dio_node_is_valid(const DioApp *app, DioNode node) { return app_slot(app, node) != NO_INDEX; }

const char *dio_node_name(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? "" : app->scene.details.items[slot].name;
}

bool dio_node_set_name(DioApp *app, DioNode node, const char *name, DioError *error) {
    DioError failure;
    uint32_t slot = app_require_slot(app, node, __func__, &failure);
    bool renamed = slot != NO_INDEX && (scene_rename_node(&app->scene, slot, name ? name : "") ||
                                        error_no_memory(&failure));
    return renamed || app_report(app, &failure, error);
}

bool dio_node_set_parent(DioApp *app, DioNode node, DioNode parent, DioError *error) {
    DioError failure;
    uint32_t slot = app_require_slot(app, node, __func__, &failure);
    if (slot == NO_INDEX) return app_report(app, &failure, error);
    uint32_t parent_slot = app_require_slot(app, parent, "dio_node_set_parent's parent", &failure);
    if (parent_slot == NO_INDEX) return app_report(app, &failure, error);
    if (tree_is_within(&app->scene.tree, parent_slot, slot)) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: \"%s\" cannot go under \"%s\", which is itself or is inside it", __func__,
                     dio_node_name(app, node), dio_node_name(app, parent));
        return app_report(app, &failure, error);
    }
    if (app->scene.tree.flags[slot] & NODE_JOINT) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: \"%s\" is part of a skeleton, whose skin would stay behind; move its "
                     "armature or its model instead",
                     __func__, dio_node_name(app, node));
        return app_report(app, &failure, error);
    }
    tree_set_parent(&app->scene.tree, slot, parent_slot);
    return true;
}

static NodeLinks links_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    if (slot != NO_INDEX) return app->scene.tree.links[slot];
    return (NodeLinks){NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX, NO_INDEX};
}

static DioNode node_in(const DioApp *app, uint32_t slot) {
    return slot == NO_INDEX ? (DioNode){0} : tree_node(&app->scene.tree, slot);
}

DioNode dio_node_parent(const DioApp *app, DioNode node) {
    return node_in(app, links_of(app, node).parent);
}

DioNode dio_node_first_child(const DioApp *app, DioNode node) {
    return node_in(app, links_of(app, node).first_child);
}

DioNode dio_node_next_sibling(const DioApp *app, DioNode node) {
    return node_in(app, links_of(app, node).next_sibling);
}

DioNode dio_node_find(DioApp *app, DioNode root, const char *name_or_path) {
    uint32_t slot = app_slot(app, root);
    if (slot == NO_INDEX || !name_or_path) return (DioNode){0};
    if (scene_find(&app->scene, slot, name_or_path, &slot)) return node_in(app, slot);
    log_write(&app->assets->log, DIO_LOG_ERROR, "%s: out of memory", __func__);
    return (DioNode){0};
}

bool dio_node_is_visible(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot != NO_INDEX && !(app->scene.tree.flags[slot] & NODE_HIDDEN);
}

void dio_node_set_visible(DioApp *app, DioNode node, bool visible) {
    uint32_t slot = app_slot(app, node);
    if (slot != NO_INDEX) tree_set_hidden(&app->scene.tree, slot, !visible);
}

int32_t dio_node_visibility_layer(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? 0 : (int32_t)app->scene.tree.layers[slot];
}

void dio_node_set_visibility_layer(DioApp *app, DioNode node, int32_t layer) {
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX) return;
    if (layer >= LAYER_INHERITED && layer < 32) {
        tree_set_layer(&app->scene.tree, slot, (int8_t)layer);
    } else {
        log_write(&app->assets->log, DIO_LOG_ERROR,
                  "%s: there is no layer %d; use 0 to 31, or -1 for the parent's", __func__, layer);
    }
}

float dio_node_opacity(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? 0 : app->scene.details.items[slot].opacity;
}

DioColor dio_node_tint(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? (DioColor){0} : app->scene.details.items[slot].tint;
}

void dio_node_set_opacity(DioApp *app, DioNode node, float opacity) {
    uint32_t slot = app_slot_to_change(app, node, isfinite(opacity), __func__);
    if (slot != NO_INDEX) appearance_set_opacity(&app->scene, slot, opacity);
}

void dio_node_set_tint(DioApp *app, DioNode node, DioColor tint) {
    uint32_t slot =
        app_slot_to_change(app, node, isfinite(tint.r + tint.g + tint.b + tint.a), __func__);
    if (slot != NO_INDEX) appearance_set_tint(&app->scene, slot, tint);
}

void dio_node_set_persistent(DioApp *app, DioNode node, bool persistent) {
    uint32_t slot = app_slot(app, node);
    if (slot != NO_INDEX) tree_set_flag(&app->scene.tree, slot, NODE_PERSISTENT, persistent);
}

void dio_node_set_runs_when_paused(DioApp *app, DioNode node, bool runs) {
    uint32_t slot = app_slot(app, node);
    if (slot != NO_INDEX) tree_set_flag(&app->scene.tree, slot, NODE_RUNS_PAUSED, runs);
}

static const Extras *extras_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX) return NULL;
    const Extras *own = app->scene.details.items[slot].extras;
    return own ? own : model_extras(&app->scene, slot);
}

const char *dio_node_extras(const DioApp *app, DioNode node) {
    return extras_json(extras_of(app, node));
}

double dio_node_property_number(const DioApp *app, DioNode node, const char *key, double fallback) {
    const Property *property = key ? extras_find(extras_of(app, node), key) : NULL;
    return property && !property->string ? property->number : fallback;
}

bool dio_node_property_bool(const DioApp *app, DioNode node, const char *key, bool fallback) {
    return dio_node_property_number(app, node, key, fallback) != 0;
}

const char *dio_node_property_string(const DioApp *app, DioNode node, const char *key,
                                     const char *fallback) {
    const Property *property = key ? extras_find(extras_of(app, node), key) : NULL;
    return property && property->string ? property->string : fallback;
}
