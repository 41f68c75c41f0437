#include "scene/effect_quads.h"

#include <stdlib.h>

// The node owns the effect.
static void release_flat(Scene *scene, Flat *flat) {
    (void)scene;
    (void)flat;
}

static const FlatKind effect_kind = {.release = release_flat};

static bool settle_flat(Scene *scene, EffectNode *node) {
    Flat *flat = flat_at(scene, node->slot, &effect_kind);
    if (flat && !node->is_2d) {
        flat_remove(scene, node->slot);
        scene->details.items[node->slot].flat = NO_INDEX;
    }
    if (flat || !node->is_2d) return true;
    flat = flat_add(scene, node->slot, &effect_kind, node);
    return flat && flat_set_form(scene, flat, FORM_EFFECT, flat->paint);
}

static void release(Scene *scene, LiveEmitter *emitter) {
    (void)scene;
    Trails *trails = emitter->parts[PART_STRIPS];
    if (trails) trails_release(trails);
    free(trails);
    emitter->parts[PART_STRIPS] = NULL;
}

static bool change(Scene *scene, LiveEmitter *emitter, const Log *log, DioError *error) {
    (void)log;
    bool has_trails = emitter_form(emitter->sim.options) == DIO_DRAW_TRAIL;
    void **trails = &emitter->parts[PART_STRIPS];
    if (has_trails && !*trails) *trails = calloc(1, sizeof(Trails));
    bool follows = has_trails && *trails && trails_follow(*trails, &emitter->sim);
    if (!follows) release(scene, emitter);
    return (settle_flat(scene, emitter->node) && follows == has_trails) || error_no_memory(error);
}

static void before_step(Scene *scene, LiveEmitter *emitter, float seconds) {
    (void)scene;
    if (emitter_trails(emitter)) trails_begin_step(emitter->parts[PART_STRIPS], seconds);
}

static void after_step(Scene *scene, LiveEmitter *emitter, float seconds) {
    (void)seconds;
    if (emitter_trails(emitter)) trails_end_step(emitter->parts[PART_STRIPS], scene->jobs);
}

static bool lingers(const LiveEmitter *emitter) {
    return emitter_trails(emitter) && emitter_trails(emitter)->orphaned.count > 0;
}

const EmitterPart quads_part = {.change = change,
                                .before_step = before_step,
                                .after_step = after_step,
                                .lingers = lingers,
                                .release = release};

float emitter_aspect(const Scene *scene, const LiveEmitter *emitter) {
    const DioEmitterOptions *options = emitter->sim.options;
    const Surface *surface = emitter_surface(scene, emitter);
    if (!isnan(options->aspect)) return options->aspect;
    if (!surface) return 1;
    return (float)surface->image.height * (float)options->sheet_columns /
           ((float)surface->image.width * (float)options->sheet_rows);
}

bool effects_are_in_3d(const Scene *scene) {
    for (uint32_t i = 0; i < effects_count(scene); i++) {
        if (!scene->effects->nodes.items[i]->is_2d) return true;
    }
    return false;
}
