// A particle's random numbers. Each is a hash of its seed, so none is stored, and none depends on
// the order in which particles are visited.
#ifndef DIORAMA_FX_CHANCE_H
#define DIORAMA_FX_CHANCE_H

#include <stdint.h>

// One for each use. Those from 100 up are free for drawing.
enum {
    SALT_LIFETIME,
    SALT_SPEED,
    SALT_SIZE,
    SALT_ROTATION,
    SALT_SPIN,
    SALT_COLOR,
    SALT_PHASE,
    SALT_PLACE,                        // three of them
    SALT_STRAY = SALT_PLACE + 3,       // two
    SALT_SUB_EMITTER = SALT_STRAY + 2, // two for each
};

// Scrambles `bits` in place, be they a uint32_t or a vector of them.
#define CHANCE_MIX(bits, salt)                                                                     \
    ((bits) += (salt)*0x9E3779B9U, (bits) = ((bits) ^ ((bits) >> 16)) * 0x21F0AAADU,               \
     (bits) = ((bits) ^ ((bits) >> 15)) * 0x735A2D97U)

// Another seed.
static inline uint32_t seed_branch(uint32_t seed, uint32_t salt) {
    CHANCE_MIX(seed, salt + 1);
    return seed ^ (seed >> 15);
}

// From 0 up to 1, and fixed for a particle's life.
static inline float particle_random(uint32_t seed, uint32_t salt) {
    CHANCE_MIX(seed, salt);
    return (float)(int32_t)(seed >> 8) * 0x1p-24F;
}

#endif
