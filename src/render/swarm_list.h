// Puts swarms in a draw list. Each merged mesh is a batch of one instance, which stands for all the
// particles in view and holds their space and tint.
#ifndef DIORAMA_RENDER_SWARM_LIST_H
#define DIORAMA_RENDER_SWARM_LIST_H

#include "render/draw_list.h"
#include "render/swarm_copies.h"
#include "render/view.h"

// Those of 3D effects, into a list that has begun.
bool swarm_list_add_all(const Scene *scene, const View *view, Resources *resources, DrawList *list,
                        DioError *error);

// The steps of that for one swarm.

typedef struct SwarmSight {
    GpuSwarm *copy; // NULL if there is nothing to draw
    float radius;   // in the world, of a particle of size 1
    DioBounds box;  // in the world, around all that it draws
    // Those that are to be drawn, in order. They last until the next are picked for the list.
    const Float4 *records;
    uint32_t count;
} SwarmSight;

// Brings its particles and pose up to date, and picks them all.
bool swarm_sight_begin(SwarmSight *sight, const Scene *scene, Swarm *swarm, Resources *resources,
                       DioError *error);

// Keeps those in view, in the order that the emitter asks for. False if there is no memory.
bool swarm_sight_pick(SwarmSight *sight, const View *view, DrawList *list);

// Adds `count` of them, from `first`. False if there is no memory.
bool swarm_sight_add(const SwarmSight *sight, const Scene *scene, uint32_t first, uint32_t count,
                     float depth, DrawList *list);

BatchKey swarm_batch_key(const Scene *scene, const SwarmPart *part, bool is_fading);

#endif
