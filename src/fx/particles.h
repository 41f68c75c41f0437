// One emitter's particles, as arrays. Only what cannot be worked out from an age and a seed is
// kept, since a step is bound by memory; fx/looks.h works out the rest.
#ifndef DIORAMA_FX_PARTICLES_H
#define DIORAMA_FX_PARTICLES_H

#include "core/arena.h"
#include "core/vector.h"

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
    float *phases;  // the point of the duration at which each was born; NULL if nothing asks
    uint32_t *dead; // scratch
    Arena memory;
} Particles;

// For whoever keeps something for each particle. All are called on the main thread.
typedef struct ParticleWatcher {
    bool (*reserve)(void *context, uint32_t capacity); // before there are more; false if no memory
    void (*born)(void *context, uint32_t index);       // once the arrays hold it
    void (*died)(void *context, uint32_t index);       // while they still do
    void (*moved)(void *context, uint32_t from, uint32_t to); // into a dead one's place
    void (*cleared)(void *context);                           // all have gone, without dying
} ParticleWatcher;

// The arrays that only some emitters need.
enum { STREAM_PREVIOUS = 1 << 0, STREAM_PHASES = 1 << 1 };

// Keeps the particles. False, changing nothing, if there is no memory.
bool particles_reserve(Particles *particles, uint32_t capacity, unsigned streams);
void particles_release(Particles *particles);

// `source` has every array that `target` has, and may be the same.
static inline void particles_copy(const Particles *source, uint32_t from, const Particles *target,
                                  uint32_t to) {
    for (int axis = 0; axis < 3; axis++) {
        target->position[axis][to] = source->position[axis][from];
        target->velocity[axis][to] = source->velocity[axis][from];
    }
    for (int axis = 0; target->previous[0] && axis < 3; axis++)
        target->previous[axis][to] = source->previous[axis][from];
    if (target->phases) target->phases[to] = source->phases[from];
    target->dies_at[to] = source->dies_at[from];
    target->origins[to] = source->origins[from];
}

static inline DioVec3 stream_get(float *const stream[3], uint32_t index) {
    return (DioVec3){stream[0][index], stream[1][index], stream[2][index]};
}

static inline void stream_set(float *const stream[3], uint32_t index, DioVec3 value) {
    stream[0][index] = value.x;
    stream[1][index] = value.y;
    stream[2][index] = value.z;
}

static inline uint32_t ticks_of(double seconds) {
    return (uint32_t)(int64_t)(seconds * TICKS_A_SECOND + 0.5);
}

// Below 0 if `to` is the earlier.
static inline float ticks_between(uint32_t from, uint32_t to) {
    return (float)(int32_t)(to - from) * (1.0F / TICKS_A_SECOND);
}

#endif
