// The public functions on how nodes are stacked and painted in 2D.
#include "game/cameras.h"

#include "core/magnitude.h"

static Stacking stacking_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? (Stacking){0} : app->scene.details.items[slot].stacking;
}

// NULL for NO_INDEX.
static Stacking *stacking_to_change(DioApp *app, uint32_t slot) {
    if (slot == NO_INDEX) return NULL;
    if (app->scene.tree.flags[slot] & NODE_HOLDS_FLAT) app->scene.order.is_stale = true;
    return &app->scene.details.items[slot].stacking;
}

DioNode dio_node_place_2d(DioApp *app, DioNode node, DioNode parent, DioVec2 position,
                          DioError *error) {
    DioError failure;
    bool is_sound =
        app_require_slot(app, node, __func__, &failure) != NO_INDEX &&
        app_require_slot(app, parent, "dio_node_place_2d's parent", &failure) != NO_INDEX &&
        (vec2_is_moderate(position) ||
         error_set(&failure, DIO_ERROR_ARGUMENT, "%s: the position has " IMMODERATE, __func__));
    if (!is_sound) app_report(app, &failure, error);
    if (!is_sound || !dio_node_set_parent(app, node, parent, error)) return (DioNode){0};
    dio_node_set_position_2d(app, node, position);
    dio_node_snap(app, node);
    return node;
}

int32_t dio_node_z_order(const DioApp *app, DioNode node) { return stacking_of(app, node).z_order; }

void dio_node_set_z_order(DioApp *app, DioNode node, int32_t order) {
    if (order == dio_node_z_order(app, node)) return;
    Stacking *stacking = stacking_to_change(app, app_slot(app, node));
    if (stacking) stacking->z_order = order;
}

void dio_node_set_sort_by_y(DioApp *app, DioNode node, bool on) {
    Stacking *stacking = stacking_to_change(app, app_slot(app, node));
    if (stacking) stacking->sorts_by_y = on;
}

DioAnchor dio_node_floating(const DioApp *app, DioNode node) {
    return (DioAnchor)stacking_of(app, node).anchor;
}

void dio_node_set_floating(DioApp *app, DioNode node, DioAnchor anchor) {
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX) return;
    if ((unsigned)anchor > DIO_ANCHOR_BOTTOM_RIGHT) {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: %d is not a DioAnchor", __func__,
                  (int)anchor);
        return;
    }
    stacking_to_change(app, slot)->anchor = (uint8_t)anchor;
    tree_set_floating(&app->scene.tree, slot, anchor != DIO_ANCHOR_NONE);
}

DioVec2 dio_node_parallax(const DioApp *app, DioNode node) {
    return stacking_of(app, node).parallax;
}

void dio_node_set_parallax(DioApp *app, DioNode node, DioVec2 factor) {
    Stacking *stacking =
        stacking_to_change(app, app_slot_to_change(app, node, vec2_is_moderate(factor), __func__));
    if (stacking) stacking->parallax = factor;
}

static Flat *require_flat(DioApp *app, DioNode node, const char *function, DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX) return NULL;
    if (app->scene.details.items[slot].model) cameras_decide_models(app);
    Flat *flat = flat_at(&app->scene, slot, NULL);
    if (!flat)
        app_wrong_kind(app, slot, "a sprite, shape, text, map layer or 2D model", function, error);
    return flat;
}

bool dio_node_set_blend(DioApp *app, DioNode node, DioBlend blend, DioError *error) {
    DioError failure;
    Flat *flat = require_flat(app, node, __func__, &failure);
    if (!flat) return app_report(app, &failure, error);
    if ((unsigned)blend > DIO_BLEND_SCREEN) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: %d is not a DioBlend", __func__,
                     (int)blend);
        return app_report(app, &failure, error);
    }
    Paint paint = flat->paint;
    paint.blend = (uint8_t)blend;
    return flat_set_form(&app->scene, flat, flat->form, paint);
}

bool dio_node_set_filter(DioApp *app, DioNode node, DioFilter filter, DioError *error) {
    DioError failure;
    Flat *flat = require_flat(app, node, __func__, &failure);
    if (!flat || !filter_check(filter, __func__, &failure)) return app_report(app, &failure, error);
    Paint paint = flat->paint;
    paint.filter = (uint8_t)filter;
    return flat_set_form(&app->scene, flat, flat->form, paint);
}

bool dio_node_set_self_lit(DioApp *app, DioNode node, bool on, DioError *error) {
    DioError failure;
    Flat *flat = require_flat(app, node, __func__, &failure);
    if (!flat) return app_report(app, &failure, error);
    flat_set_self_lit(&app->scene, flat, on);
    return true;
}

DioRect dio_node_rect(const DioApp *app, DioNode node) {
    const Flat *flat = app ? flat_at(&app->scene, app_slot(app, node), NULL) : NULL;
    return flat ? flat->rect : (DioRect){0};
}
