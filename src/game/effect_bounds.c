#include "scene/effect_bounds.h"

#include "game/app.h"

#include <diorama/inspect.h>

static DioBounds box_of_model(DioApp *app, const LiveEmitter *emitter) {
    DioMeasure measure;
    bool has_model = emitter_form(emitter->sim.options) == DIO_DRAW_MODEL &&
                     emitter->sim.particles.count > 0 && emitter->files.model.id != 0 &&
                     dio_asset_measure(app->assets, emitter->files.model, NULL, 0, &measure, NULL);
    return has_model && measure.triangles > 0 ? measure.bounds : BOUNDS_EMPTY;
}

bool dio_effect_bounds(DioApp *app, DioNode node, DioBounds *bounds) {
    uint32_t root = app && bounds ? app_slot(app, node) : NO_INDEX;
    DioBounds box = BOUNDS_EMPTY;
    for (uint32_t i = 0; root != NO_INDEX && i < effects_count(&app->scene); i++) {
        const EffectNode *effect = app->scene.effects->nodes.items[i];
        if (!tree_is_within(&app->scene.tree, effect->slot, root)) continue;
        for (uint32_t k = 0; k < effect->emitter_count; k++) {
            const LiveEmitter *emitter = effect->emitters[k];
            box =
                bounds_union(box, emitter_bounds(&app->scene, emitter, box_of_model(app, emitter)));
        }
    }
    if (bounds_is_empty(box)) return false;
    *bounds = box;
    return true;
}
