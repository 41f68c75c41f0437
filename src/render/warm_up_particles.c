#include "render/warm_up.h"

// The canvas draws most 2D particles, and needs only their images.
static void warm_up_emitter(const WarmUp *warm_up, const ParticleShot *shot, ParticlePass *pass,
                            const LiveEmitter *emitter) {
    Resources *resources = warm_up->resources;
    Surface *surface = emitter_surface(shot->scene, emitter);
    if (!emitter->node->is_2d || emitter_is_shaded(shot->scene, emitter)) {
        particle_pass_rehearse(pass, resources, shot, emitter);
    } else if (surface) {
        surfaces_upload(&resources->surfaces, resources->gpu, surface, &resources->log);
    }
}

void warm_up_particles(const WarmUp *warm_up, const Scene *scene, ParticlePass *pass,
                       uint32_t needs) {
    for (uint32_t i = 0; i < effects_count(scene); i++) {
        const EffectNode *node = scene->effects->nodes.items[i];
        ParticleShot shot = {scene, .needs = node->is_2d ? PASS_IN_2D : needs,
                             .filter = warm_up->filter};
        for (uint32_t k = 0; k < node->emitter_count; k++) {
            if (warm_up->out_of_time(warm_up->context)) return;
            if (emitter_draws_quads(node->emitters[k]))
                warm_up_emitter(warm_up, &shot, pass, node->emitters[k]);
        }
    }
}
