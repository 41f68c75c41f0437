// One emitter as it runs: its particles, its clock, and what it has worked out from its options.
// The result never depends on the number of threads.
#ifndef DIORAMA_FX_EMITTER_H
#define DIORAMA_FX_EMITTER_H

#include "core/array.h"
#include "core/jobs.h"
#include "fx/looks.h"
#include "fx/mesh_shape.h"
#include "fx/motion.h"

typedef struct ParticleKernels ParticleKernels;

// Births that another emitter's particle, or the game, has asked for.
typedef struct BirthOrder {
    DioVec3 position, velocity; // in the world
    double clock;
    uint32_t count, seed;
    bool is_exact; // in place of the shape's place and velocity, and not added to them
} BirthOrder;

// Of births at a steady rate, in time or along the way.
typedef struct Flow {
    double owed; // the part of a birth that is left over
    uint32_t born;
} Flow;

typedef enum EmitterTrouble {
    TROUBLE_FULL = 1 << 0,
    TROUBLE_NO_MEMORY = 1 << 1,
    TROUBLE_NO_GROUND = 1 << 2,
    TROUBLE_NO_STATIC_GROUND = 1 << 3, // so any that there is may be only the player
    TROUBLE_TINY = 1 << 4,             // in 2D, with the size and speed that suit 3D
} EmitterTrouble;

// Start it zeroed, with emitter_change.
struct Emitter {
    const DioEmitterOptions *options;
    bool is_2d;
    Particles particles;
    MeshShape mesh;                 // for DIO_EMIT_MESH
    const ParticleWatcher *watcher; // may be NULL; see emitter_watch
    void *watcher_context;
    double time;  // seconds since it started
    double clock; // the same, but a new start leaves it running for the particles that live on
    float step;   // the length of the last one
    float scale;  // the node's for an emitter in the world, else 1; sizes have it already

    // Its owner sets these three.
    uint32_t seed;
    bool is_sub_emitter;
    Emitter *targets[DIO_MAX_EMITTER_ITEMS]; // of its sub-emitters, which are stepped after it

    double muted_until; // by `clock`: its own births before then are only counted
    bool has_sought_ground;
    bool has_begun; // so that what is due at time 0 has been born
    Flow by_time, by_distance;
    uint32_t bursts_asked, starts;
    ARRAY(BirthOrder) orders;
    unsigned troubles; // each EmitterTrouble that it has had
    unsigned streams;
    Tables tables;
    Motion motion; // of the last step
    const ParticleKernels *kernels;
};

typedef struct GroundHit {
    DioVec3 point, normal;
} GroundHit;

// Solid things, in the world's space. `cast` is NULL if there are none.
typedef struct Ground {
    bool (*cast)(const void *context, DioVec3 from, DioVec3 to, uint32_t mask, GroundHit *hit);
    const void *context;
    bool takes_threads;
} Ground;

// What an emitter is given for a step.
typedef struct Surroundings {
    Affine from, to; // the node's place in the world as the step begins and ends
    float intensity; // multiplies its rates and bursts
    bool emits;      // by itself; orders are always met
    Ground ground;
    JobPool *jobs; // may be NULL
    bool has_target;
    DioVec3 target; // in the world
} Surroundings;

// `options` are valid, and last until the next change. The particles stay, unless their space is
// another. If there is no memory it is false, and the emitter has no particles until a change
// works.
bool emitter_change(Emitter *emitter, const DioEmitterOptions *options, bool is_2d);
void emitter_release(Emitter *emitter);

// Tells the watcher of the room and the particles that there are now. NULL sets none. False, with
// none set, if there is no memory.
bool emitter_watch(Emitter *emitter, const ParticleWatcher *watcher, void *context);

// Removes the particles, which sets nothing off.
void emitter_clear(Emitter *emitter);

// Goes back to time 0. With `afresh` it is cleared too, and all that follows is as the first time.
void emitter_rewind(Emitter *emitter, bool afresh);

// A step of 0 seconds moves nothing, and leaves the last one to be drawn; but it meets orders, and
// removes particles that have been killed.
void emitter_step(Emitter *emitter, const Surroundings *surroundings, float seconds);

// For the next step.
void emitter_order(Emitter *emitter, BirthOrder order);

static inline void emitter_kill(Emitter *emitter, uint32_t index) {
    emitter->particles.dies_at[index] = emitter->motion.now;
}

// Whether a step of this length would make none of its own births.
static inline bool emitter_is_muted(const Emitter *emitter, float seconds) {
    return emitter->clock + seconds < emitter->muted_until;
}

double emitter_longest_life(const DioEmitterOptions *options);

// Whether it may yet emit by itself.
bool emitter_has_more(const Emitter *emitter);

#endif
