// One step of one emitter, as the files of this folder share it.
#ifndef DIORAMA_FX_STEP_H
#define DIORAMA_FX_STEP_H

#include "fx/emitter.h"
#include "fx/kernels.h"
#include "fx/shapes.h"

typedef struct Step {
    Emitter *emitter;
    const DioEmitterOptions *options;
    const Surroundings *surroundings;
    EmitterSpace space;
    Motion motion;
    unsigned events; // a bit for each DioParticleEvent that sets a sub-emitter off
    // The places of the dead that no newborn has taken, in rising order.
    uint32_t next_hole, hole_count;
} Step;

// Orders births of the sub-emitters for something that happened `ago` seconds before the step's
// end.
void step_set_off(const Step *step, DioParticleEvent event, uint32_t seed, DioVec3 position,
                  DioVec3 velocity, float ago);

// Tells all who care that one of `particles` has died, after moving for `seconds` in this step.
void step_set_off_death(const Step *step, const Particles *particles, uint32_t index,
                        float seconds);

// Mends the moves that particles have just made. `spans` is as for the kernel.
void step_collide(const Step *step, const Particles *particles, uint32_t begin, uint32_t end,
                  const Spans *spans);

#endif
