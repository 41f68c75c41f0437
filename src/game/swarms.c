#include "game/app.h"
#include "scene/swarm.h"

const DioSwarmInfo *dio_effect_swarm_at(const DioApp *app, DioNode node, int32_t emitter) {
    uint32_t slot = app_slot(app, node);
    const EffectNode *effect = slot == NO_INDEX ? NULL : effect_at(&app->scene, slot);
    if (!effect || emitter < 0 || (uint32_t)emitter >= effect->emitter_count) return NULL;
    const Swarm *swarm = effect->emitters[emitter]->parts[PART_MODELS];
    return swarm ? &swarm->info : NULL;
}
