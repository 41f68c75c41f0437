// The loops over many particles. The kernel_*.h files are their one source, which is compiled for
// AVX2 and for any processor.
#ifndef DIORAMA_FX_KERNELS_H
#define DIORAMA_FX_KERNELS_H

#include "fx/looks.h"
#include "fx/motion.h"

// The lengths of time for which newborns move, which differ, with the Glide of each.
typedef struct Spans {
    float seconds[PARTICLE_RUN], keep[PARTICLE_RUN], carry[PARTICLE_RUN], fall[PARTICLE_RUN];
} Spans;

typedef enum BirthKind {
    BIRTH_OWN,     // about the node
    BIRTH_ORDERED, // about an anchor
    BIRTH_EXACT,   // at the anchor, with the carrier's velocity
} BirthKind;

// A run of particles that are being born. They come with their origins, phases and seconds; those
// on a mesh also with their places on it, and its normals as their velocities.
typedef struct Births {
    const Emitter *emitter;
    BirthKind kind;
    Particles newborn;
    Spans spans;
    // From the node's space to the emitter's at the step's end, and how that changes for each
    // second further back.
    Affine placing, drift;
    DioVec3 node_velocity;
    float anchors[3][PARTICLE_RUN], carriers[3][PARTICLE_RUN]; // unless the kind is BIRTH_OWN
} Births;

// Each works on whole vectors, and so on up to 7 particles past `end`.
typedef struct ParticleKernels {
    // Fills in the rest.
    void (*bear)(Births *births);
    // For the whole step, or with `spans` for the part of it that each has lived.
    void (*advance)(const Motion *motion, const Particles *particles, uint32_t begin, uint32_t end,
                    const Spans *spans);
    // Lists, in order, those whose time is up at `now`, and gives how many.
    uint32_t (*find_dead)(const uint32_t *dies_at, uint32_t begin, uint32_t end, uint32_t now,
                          uint32_t *dead);
    void (*looks)(const Emitter *emitter, uint32_t first, uint32_t count, float blend,
                  unsigned wanted, ParticleLooks *looks);
} ParticleKernels;

extern const ParticleKernels particle_kernels_avx2;

// The best for this processor.
const ParticleKernels *particle_kernels(void);

#endif
