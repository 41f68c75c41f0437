// Makes a step's new particles a run at a time: gives each its place and velocity, moves it for the
// part of the step that it has lived, and puts it in a dead one's place.
#ifndef DIORAMA_FX_NURSERY_H
#define DIORAMA_FX_NURSERY_H

#include "fx/step.h"

// Births at even intervals.
typedef struct Brood {
    uint32_t count;
    uint32_t seed, first_number; // each one's seed comes from its number
    float ago, interval;         // the first was so long before the step's end
    float phase;                 // and at this point of the duration
    const BirthOrder *order;     // may be NULL
} Brood;

typedef struct Nursery {
    Step *step;
    uint32_t allowance; // of births in this step, which those that die in it use up too
    Births births;      // over the arrays below
    float vectors[3][3][PARTICLE_RUN], phases[PARTICLE_RUN];
    uint32_t dies_at[PARTICLE_RUN];
    ParticleOrigin origins[PARTICLE_RUN];
} Nursery;

void nursery_open(Nursery *nursery, Step *step);
void nursery_add(Nursery *nursery, const Brood *brood);
void nursery_close(Nursery *nursery);

#endif
