// A band of quads along a line, turned as its emitter faces: what a trail or a beam is drawn as.
#ifndef DIORAMA_RENDER_PARTICLE_RIBBON_H
#define DIORAMA_RENDER_PARTICLE_RIBBON_H

#include "render/particle_sitting.h"

enum { MOST_RIBBON_JOINTS = MOST_TRAIL_POINTS + 4 };

typedef struct RibbonJoint {
    DioVec3 place;
    float along; // from 0 at the head to 1 at the tail
} RibbonJoint;

typedef struct ParticleRibbon {
    float size, age, life, random; // of its particle
    DioColor color;
    uint32_t count;
    RibbonJoint joints[MOST_RIBBON_JOINTS];
} ParticleRibbon;

// Appends its quads, and their keys, unless it is out of view. False if there is no memory.
bool particle_ribbon_add(ParticleQuads *list, const Sitting *sitting, const ParticleRibbon *ribbon);

#endif
