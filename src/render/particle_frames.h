// The normals and tangents of particles' quads, for those that are lit or have a custom material.
#ifndef DIORAMA_RENDER_PARTICLE_FRAMES_H
#define DIORAMA_RENDER_PARTICLE_FRAMES_H

#include "render/particle_quads.h"

// Unit vectors. The tangent is towards the image's right, and their cross product towards its top.
typedef struct ParticleFrame {
    DioVec3 normal, tangent;
} ParticleFrame;

typedef struct QuadFrames {
    ParticleFrame corners[4];
} QuadFrames;

// With `joins`, neighbours that share an edge share its tangent too.
void particle_frames_fill(QuadFrames *frames, const ParticleQuad *quads, uint32_t count, bool joins,
                          JobPool *jobs);

#endif
