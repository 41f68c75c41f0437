// An emitter's models: the one that it draws, and the one that it emits from. A change to the
// emitter or its files makes a new Swarm, which shares all that it can with the old.
#ifndef DIORAMA_SCENE_SWARM_H
#define DIORAMA_SCENE_SWARM_H

#include "scene/effect_node.h"
#include "scene/swarm_particles.h"
#include "scene/swarm_store.h"

#include <diorama/swarm.h>

struct Swarm {
    Stored stored;
    LiveEmitter *emitter;
    Arena arena;
    DioSwarmInfo info;

    // What it draws. Without that, all of these are zero.
    ModelMotion motion;
    ClipPace pace;
    SharedPose *pose; // one of these two is set
    SharedTable *table;
    AssetRevision *material; // held; its first material replaces the model's, unless it is NULL
    SwarmParticles particles;

    // What it emits from, or zero.
    ModelMotion shape;
    SharedPose *shape_rest, *shape_pose;
};

extern const EmitterPart swarm_part;

// NULL unless it draws models.
static inline Swarm *swarm_of(const LiveEmitter *emitter) {
    Swarm *swarm = emitter->parts[PART_MODELS];
    return swarm && swarm->motion.model ? swarm : NULL;
}

// Start it zeroed.
typedef struct SwarmWalk {
    uint32_t effect, emitter;
} SwarmWalk;

// Each that draws models in turn, in the order of the effects, and then NULL.
Swarm *swarms_next(const Scene *scene, SwarmWalk *walk);

static inline bool swarms_exist(const Scene *scene) { return swarms_next(scene, &(SwarmWalk){0}); }

static inline bool swarm_casts_blobs(const Swarm *swarm) {
    return swarm->emitter->sim.options->cast_ground_shadow && !swarm->emitter->sim.is_2d;
}

bool swarms_cast_blobs(const Scene *scene);

// Before each picture.
static inline void swarms_settle(Scene *scene) {
    if (scene->swarms) scene->swarms->picture++;
}

// Whether a camera with this mask can see its node. The tree must be resolved.
static inline bool swarm_is_shown(const Scene *scene, const Swarm *swarm, uint32_t cull_mask) {
    uint32_t slot = swarm->emitter->node->slot;
    return (scene->tree.layer_masks[slot] & cull_mask) &&
           scene->tree.world_tints[slot].linear.a > 0;
}

// Its clock in the picture in hand.
double swarm_drawn_clock(const Scene *scene, const Swarm *swarm);

// How far from a particle of size 1 its model reaches: anywhere in its table, or in the shared pose
// as it was last made.
float swarm_reach(const Swarm *swarm);

#endif
