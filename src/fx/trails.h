// Where an emitter's particles have been. A trail is marked at even intervals of its particle's
// age, so its shape does not depend on the frame rate.
#ifndef DIORAMA_FX_TRAILS_H
#define DIORAMA_FX_TRAILS_H

#include "core/jobs.h"
#include "core/transform.h"
#include "fx/emitter.h"

enum { MOST_TRAIL_POINTS = 256 };

// In the emitter's space.
typedef struct TrailMark {
    DioVec3 position, velocity;
} TrailMark;

// All times are ages of its particle.
typedef struct Trail {
    TrailMark head;
    float head_age;
    float first_age;     // of mark 0
    uint32_t mark_count; // so far; 0 until the end of its first step
    // For when the particle has died: the age that it would have now, and how it last looked.
    float age, size, random;
    DioColor color;
    TrailMark marks[]; // a ring
} Trail;

typedef struct TrailArray {
    void *bytes;
    uint32_t count, capacity;
} TrailArray;

// Zero it to start. It must keep its address while it follows an emitter.
typedef struct Trails {
    Emitter *emitter;
    float interval; // between marks
    uint32_t ring_size;
    float step;          // the length of the one in hand, or 0
    TrailArray living;   // by particle; its count is not kept
    TrailArray orphaned; // of dead particles, until their tails have caught up
} Trails;

// Call it again when the emitter's options change. The trails stay unless their spacing does.
// False, having let the emitter go, if there is no memory.
bool trails_follow(Trails *trails, Emitter *emitter);
void trails_release(Trails *trails);

// Around each step of the emitter.
void trails_begin_step(Trails *trails, float seconds);
void trails_end_step(Trails *trails, JobPool *jobs);

static inline Trail *trails_at(const Trails *trails, const TrailArray *array, uint32_t index) {
    size_t stride = sizeof(Trail) + trails->ring_size * sizeof(TrailMark);
    return (Trail *)((char *)array->bytes + index * stride);
}

// A place on a trail, before it sways.
typedef struct TrailPoint {
    TrailMark mark;
    float since; // seconds since the particle was there
} TrailPoint;

// The trail as it is at `age`, from its head, which is `head` unless that is NULL. Gives how many
// points that takes: 0, or from 2 to MOST_TRAIL_POINTS + 4.
uint32_t trail_points(const Trails *trails, const Trail *trail, float age, const TrailMark *head,
                      TrailPoint *points);

// Where a point has swayed to. `gravity` is in the space that `matrix` leads to.
DioVec3 trail_place(const TrailPoint *point, const DioEmitterOptions *options, const Affine *matrix,
                    DioVec3 gravity);

#endif
