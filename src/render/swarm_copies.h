// The GPU's copies of what is in the scene's swarm store. Each lasts until the first picture or
// warm-up after its original has gone.
#ifndef DIORAMA_RENDER_SWARM_COPIES_H
#define DIORAMA_RENDER_SWARM_COPIES_H

#include "render/resources.h"
#include "scene/swarm.h"

// The start of each.
struct SwarmCopy {
    void (*release)(SwarmCopy *copy);
    bool is_wanted;
    size_t bytes; // of its meshes or tables
};

typedef struct GpuPose {
    SwarmCopy copy;
    GpuBuffer vertices; // the arrays of a MergedPose
    uint64_t version;
} GpuPose;

typedef struct GpuTable {
    SwarmCopy copy;
    GpuTexture rows, weights;
} GpuTable;

typedef struct GpuSwarm GpuSwarm;

// One of a swarm's merged meshes.
struct SwarmPart {
    GpuPart part;
    Mesh mesh; // as the shader is to see it
    const MergedMesh *merged;
    GpuSwarm *owner;
    uint32_t needs; // the PARTICLE_ bits of part.variants[0]
};

struct GpuSwarm {
    SwarmCopy copy;
    const Swarm *swarm;
    bool failed;           // it was reported, and is not drawn or tried again
    const GpuModel *model; // that has its materials
    GpuPose *pose;         // one of these two is set
    const GpuTable *table;
    PoseDetail detail;
    SwarmPart *parts;
    uint32_t part_count;
    GpuBuffer records;
    uint64_t whole_picture; // that the buffer holds all the records of, in their own order; or 0
    // Of the draw list in hand.
    uint32_t count;
    PhaseLine phases;
};

// Uploads all that it needs, the first time. NULL on failure.
GpuSwarm *swarm_copy_of(Resources *resources, const Scene *scene, Swarm *swarm, DioError *error);

// The same, but a failure is left for that to report.
GpuSwarm *swarm_try_copy(Resources *resources, const Scene *scene, Swarm *swarm);

// The swarm's shared pose, at the time of the picture in hand.
void swarm_copy_update_pose(const Scene *scene, GpuSwarm *copy);

// Gives each part the variant for the swarm's particles as they now are. False if there is no
// memory.
bool swarm_copy_choose_variants(Resources *resources, GpuSwarm *copy);

Style swarm_style(const Scene *scene, const Swarm *swarm);

// With `scene` NULL it frees them all.
void swarm_copies_sweep(Resources *resources, const Scene *scene);

#endif
