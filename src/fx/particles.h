// One emitter's particles, as arrays. Only what cannot be worked out from an age and a seed is
// kept, since a step is bound by memory; fx/looks.h works out the rest.
#ifndef DIORAMA_FX_PARTICLES_H
#define DIORAMA_FX_PARTICLES_H

#include <stdbool.h>
#include <stdint.h>

// Times are ticks of the emitter's clock, which wraps, so only their differences mean anything.
enum { TICKS_A_SECOND = 1 << 16 };

// Each array has room for a whole run after the last particle, so kernels need no tail.
enum { PARTICLE_RUN = 256 };

// What a step never reads.
typedef struct ParticleOrigin {
    uint32_t seed;
    uint32_t born_at;
} ParticleOrigin;

// The living are the first `count`, in no order: a new one takes a dead one's place, and the last
// ones fill the gaps that are left.
typedef struct Particles {
    uint32_t count, capacity;
    float *position[3], *velocity[3]; // in the emitter's space, at the end of the last step
    float *previous[3];               // NULL where it follows from those two
    uint32_t *dies_at;
    ParticleOrigin *origins;
    uint32_t *dead; // scratch
    void *memory;
} Particles;

// For whoever keeps something for each particle. All are called on the main thread.
typedef struct ParticleWatcher {
    bool (*reserve)(void *context, uint32_t capacity); // before there are more; false if no memory
    void (*born)(void *context, uint32_t index);       // once the arrays hold it
    void (*died)(void *context, uint32_t index);       // while they still do
    void (*moved)(void *context, uint32_t from, uint32_t to); // into a dead one's place
    void (*cleared)(void *context);                           // all have gone, without dying
} ParticleWatcher;

// Keeps the particles. False, changing nothing, if there is no memory.
bool particles_reserve(Particles *particles, uint32_t capacity, bool with_previous);
void particles_move(Particles *particles, uint32_t from, uint32_t to);
void particles_release(Particles *particles);

#endif
