// Particles as they are drawn, a run at a time. It changes nothing, so any thread may do it.
#ifndef DIORAMA_FX_LOOKS_H
#define DIORAMA_FX_LOOKS_H

#include "fx/chance.h"
#include "fx/particles.h"

typedef struct Emitter Emitter;

// What is wanted besides `position`, `age` and `life`. The rest is left as it was.
enum {
    LOOK_VELOCITY = 1 << 0,
    LOOK_SIZE = 1 << 1,
    LOOK_ROTATION = 1 << 2,
    LOOK_COLOR = 1 << 3,
    LOOK_RANDOM = 1 << 4,
    LOOK_ALL = (1 << 5) - 1,
};

// In the emitter's space. Up to 7 items past the count hold numbers that mean nothing.
typedef struct ParticleLooks {
    _Alignas(32) float position[3][PARTICLE_RUN];
    float velocity[3][PARTICLE_RUN];
    float size[PARTICLE_RUN]; // 0 for one that is born later in the step
    float rotation[PARTICLE_RUN];
    float color[4][PARTICLE_RUN]; // sRGB, with straight alpha; without the node's tint
    float age[PARTICLE_RUN];      // seconds
    float life[PARTICLE_RUN];     // age over lifetime, from 0 to 1
    float random[PARTICLE_RUN];   // from 0 up to 1, and fixed for its life
} ParticleLooks;

// `count` particles from `first`, at most PARTICLE_RUN, `blend` of the way through the last step.
void emitter_looks(const Emitter *emitter, uint32_t first, uint32_t count, float blend,
                   unsigned wanted, ParticleLooks *looks);

// Which of LOOK_ROTATION and LOOK_COLOR can differ between particles. The others are the same for
// all, so one particle tells them.
unsigned emitter_varying_looks(const Emitter *emitter);

#endif
