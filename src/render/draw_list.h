// One picture's meshes, as plain data: what is in view, gathered into as few draws as it can be.
// Its arrays are kept from picture to picture, so a steady frame allocates nothing.
#ifndef DIORAMA_RENDER_DRAW_LIST_H
#define DIORAMA_RENDER_DRAW_LIST_H

#include "anim/pose.h"
#include "core/float4.h"
#include "core/sort.h"
#include "render/resources.h"

// What instances must have in common to be drawn together.
typedef struct BatchKey {
    bool skinned, mirrored;
    bool blended;   // by its material, or because its node is fading
    uint8_t filter; // the model's DioFilter
    Style style;
} BatchKey;

typedef struct Batch {
    const GpuModel *model;
    const GpuPart *part;
    BatchKey key;
    uint32_t same_part; // the part's batch before this one, or NO_INDEX
    uint32_t count;
    uint32_t cursor; // where its next instance goes, while they are being ordered
    float nearest;
} Batch;

typedef struct Draw {
    uint32_t batch, first, count;
} Draw;

typedef struct PaletteRequest {
    const Pose *pose;
    uint32_t skin, first;
} PaletteRequest;

typedef struct DrawList {
    uint64_t picture; // counts from 1
    ARRAY(Batch) batches;
    ARRAY(Instance) collected;
    ARRAY(uint32_t) collected_batches;
    ARRAY(SortItem) blended; // depth and index of the collected instances that blend
    ARRAY(PaletteRequest) palettes;
    ARRAY(SortItem) order, scratch;
    ARRAY(SortItem) picked; // these two are scratch for swarm_list.h
    ARRAY(Float4) records;
    int64_t culled;

    // The results.
    ARRAY(Draw) draws; // opaque ones first, then blended ones from far to near
    uint32_t opaque_draws;
    ARRAY(Instance) instances;
    ARRAY(Affine) joints;
    ARRAY(MorphUse) morphs;
} DrawList;

void draw_list_begin(DrawList *list);

// Both are false if there is no memory.
bool draw_list_add(DrawList *list, const GpuModel *model, GpuPart *part, BatchKey key,
                   const Instance *instance, float depth);
bool draw_list_finish(DrawList *list);

// Another for the batch of the last one that was added, which must not blend and should be near it.
// False if there is no memory.
static inline bool draw_list_add_neighbour(DrawList *list, const Instance *instance) {
    uint32_t batch = list->collected_batches.items[list->collected.count - 1];
    list->batches.items[batch].count++;
    return ARRAY_PUSH(list->collected, *instance) && ARRAY_PUSH(list->collected_batches, batch);
}

void draw_list_release(DrawList *list);

#endif
