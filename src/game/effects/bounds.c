#include "scene/effect_bounds.h"

#include "game/app.h"

#include <diorama/effect_asset.h>

bool dio_effect_bounds(const DioApp *app, DioNode node, DioBounds *bounds) {
    uint32_t root = app ? app_slot(app, node) : NO_INDEX;
    if (root == NO_INDEX || !bounds) return false;
    DioBounds box = effects_bounds(&app->scene, root);
    if (bounds_is_empty(box)) return false;
    *bounds = box;
    return true;
}
