// The scene's side of particles that are drawn as quads: billboards, trails and beams.
#ifndef DIORAMA_SCENE_EFFECT_QUADS_H
#define DIORAMA_SCENE_EFFECT_QUADS_H

#include "fx/trails.h"
#include "scene/effect_node.h"

// It keeps the trails, and makes a 2D effect's node a flat.
extern const EmitterPart quads_part;

static inline bool emitter_draws_quads(const LiveEmitter *emitter) {
    DioParticleForm form = emitter_form(emitter->sim.options);
    return form == DIO_DRAW_BILLBOARD || form == DIO_DRAW_TRAIL || form == DIO_DRAW_BEAM;
}

// NULL unless it draws trails.
static inline const Trails *emitter_trails(const LiveEmitter *emitter) {
    return emitter->parts[PART_STRIPS];
}

// NULL if it has none.
static inline Surface *emitter_surface(const Scene *scene, const LiveEmitter *emitter) {
    const AssetRevision *image = registry_get(scene->registry, emitter->files.image);
    return image ? image->surfaces : NULL;
}

// Whether it takes lights or a custom material, and so needs a tangent frame and the mesh shader.
static inline bool emitter_is_shaded(const Scene *scene, const LiveEmitter *emitter) {
    return emitter->sim.options->lit || emitter_material(scene, emitter);
}

// A billboard's height over its width.
float emitter_aspect(const Scene *scene, const LiveEmitter *emitter);

// Whether there is any that a 3D camera would show.
bool effects_are_in_3d(const Scene *scene);

#endif
