// Billboards, trails and beams as plain quads, for the 3D pass and the canvas alike. The arrays are
// kept from picture to picture, so a steady frame allocates nothing.
#ifndef DIORAMA_RENDER_PARTICLE_QUADS_H
#define DIORAMA_RENDER_PARTICLE_QUADS_H

#include "render/view.h"
#include "scene/effect_quads.h"

typedef struct ParticleVertex {
    DioVec3 position; // from the effect's node, along the world's axes
    uint32_t life;    // the share of it that has passed, and its random number: 16 bits each
    DioVec2 uv;
    uint64_t color; // sRGB with straight alpha, 16 bits each, with red lowest
} ParticleVertex;

// As the image has them. They go anticlockwise for the camera.
enum { TOP_LEFT, BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT };

typedef struct ParticleQuad {
    ParticleVertex corners[4];
} ParticleQuad;

// What one run of particles came to.
typedef struct QuadRun {
    uint32_t count;
    DioVec3 sum; // of their positions
} QuadRun;

// Zero it to start.
typedef struct ParticleQuads {
    ARRAY(ParticleQuad) quads;
    ARRAY(SortItem) keys; // the rest is scratch for one emitter
    ARRAY(QuadRun) runs;
    ARRAY(ParticleQuad) unsorted;
} ParticleQuads;

// The quads of one emitter that are in a view.
typedef struct EmitterQuads {
    uint32_t first, count;
    uint32_t particle_count; // living ones
    DioVec3 center;          // in the world, if there are any
} EmitterQuads;

// Appends them, in the order of drawing. The scene must be settled. False if there is no memory.
bool particle_quads_add(ParticleQuads *list, const Scene *scene, const LiveEmitter *emitter,
                        const View *view, EmitterQuads *added);

// What stands for a camera that sees this box of the 2D world.
View particle_view_2d(DioRect sees);

void particle_quads_release(ParticleQuads *list);

#endif
