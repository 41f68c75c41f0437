// One step of one emitter, as the files of this folder share it.
#ifndef DIORAMA_FX_STEP_H
#define DIORAMA_FX_STEP_H

#include "fx/emitter.h"
#include "fx/kernels.h"

typedef struct Step {
    Emitter *emitter;
    const DioEmitterOptions *options;
    const Surroundings *surroundings;
    EmitterSpace space;
    Motion motion;
    unsigned events; // a bit for each DioParticleEvent that sets a sub-emitter off
    // The places of the dead that no newborn has taken, in rising order.
    uint32_t next_hole, hole_count;
    // Where nothing depends on it, moving the particles is put off and done just ahead of the
    // births, so that each fills its hole while that is in the cache. These are yet to move.
    uint32_t unmoved, unmoved_end;
} Step;

// Before a newborn is put at `index`.
static inline void step_move_past(Step *step, uint32_t index) {
    enum { STRETCH = 1024 };
    if (index < step->unmoved || step->unmoved >= step->unmoved_end) return;
    uint32_t end = index < step->unmoved_end ? (index / STRETCH + 1) * STRETCH : step->unmoved_end;
    if (end > step->unmoved_end) end = step->unmoved_end;
    step->emitter->kernels->advance(&step->motion, &step->emitter->particles, step->unmoved, end,
                                    NULL);
    step->unmoved = end;
}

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
