// One emitter as it runs: its particles, its clock, and what it has worked out from its options.
#ifndef DIORAMA_FX_EMITTER_H
#define DIORAMA_FX_EMITTER_H

#include "fx/looks.h"
#include "fx/mesh_shape.h"

struct Emitter {
    const DioEmitterOptions *options;
    bool is_2d;
    Particles particles;
    MeshShape mesh;                 // for DIO_EMIT_MESH
    const ParticleWatcher *watcher; // may be NULL; see emitter_watch
    void *watcher_context;
    double time; // seconds since it started
    float step;  // the length of the last one
    float scale; // the node's for an emitter in the world, else 1; sizes have it already
};

// Tells the watcher of the room and the particles that there are now. NULL sets none. False, with
// none set, if there is no memory.
bool emitter_watch(Emitter *emitter, const ParticleWatcher *watcher, void *context);

#endif
