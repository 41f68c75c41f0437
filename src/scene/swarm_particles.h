// A swarm's particles in the picture in hand, as shaders/swarm.glsl reads them. The shader makes
// each one's matrix, so that a particle costs the CPU little more than a copy.
#ifndef DIORAMA_SCENE_SWARM_PARTICLES_H
#define DIORAMA_SCENE_SWARM_PARTICLES_H

#include "core/float4.h"
#include "scene/effect_node.h"

typedef struct Swarm Swarm;

// In the swarm's space, which is the emitter's, turned upright if that is 2D.
typedef struct SwarmRecord {
    DioVec3 position;
    float size;
    float life, random, rotation;
    uint8_t color[4]; // sRGB, with straight alpha
    DioVec3 velocity; // a record ends before this unless the particles are aligned to it
    float unused;
} SwarmRecord;

typedef struct SwarmParticles {
    uint64_t picture; // that they are of
    ARRAY(Float4) records;
    uint32_t count;
    uint32_t stride; // of a record, in Float4s
    DioBounds box;   // around their positions
    float largest_size;
    Affine to_world;
    // The records hold rotations and colours only where the particles differ in them.
    bool has_own_turns, has_own_colors, is_aligned;
    float rotation; // else these are everyone's
    DioLinearColor color;
    bool is_fading; // any of them
} SwarmParticles;

static inline const SwarmRecord *swarm_record(const SwarmParticles *particles, uint32_t index) {
    return (const SwarmRecord *)(particles->records.items + (size_t)index * particles->stride);
}

// Sets `stride` and the three flags that follow from the emitter's options.
void swarm_particles_describe(Swarm *swarm);

// Lists them, unless that has been done for this picture. False if there is no memory.
bool swarm_particles_update(const Scene *scene, Swarm *swarm);

// The rotation that all share, unless they have their own.
Affine swarm_shared_turn(const Swarm *swarm);

// From the model's space to the world, as the shader has it.
Affine swarm_particle_matrix(const Swarm *swarm, const SwarmRecord *record);

#endif
