#include "fx/particles.h"

#include <string.h>

// Streams that lie a multiple of 4 KiB apart fight over the same cache sets, so each is a line
// longer than a whole number of runs.
enum { CACHE_LINE = 64 };

static void *take_stream(char **cursor, size_t size, const void *old, size_t old_size) {
    char *stream = *cursor;
    if (old) memcpy(stream, old, old_size);
    *cursor += size;
    return stream;
}

bool particles_reserve(Particles *particles, uint32_t capacity, unsigned streams) {
    Particles old = *particles;
    bool with_previous = streams & STREAM_PREVIOUS, with_phases = streams & STREAM_PHASES;
    if (capacity <= old.capacity && with_previous == (old.previous[0] != NULL) &&
        with_phases == (old.phases != NULL))
        return true;
    if (capacity < old.capacity) capacity = old.capacity;
    size_t runs = ((size_t)capacity + PARTICLE_RUN - 1) / PARTICLE_RUN + 1;
    size_t size = runs * PARTICLE_RUN * sizeof(float) + CACHE_LINE;
    size_t used = old.count * sizeof(float);
    Arena memory = {0}; // for its huge pages: births land all over, and would miss the TLB
    char *cursor =
        arena_zalloc(&memory, 1, size * ((with_previous ? 13U : 10U) + with_phases) + CACHE_LINE);
    if (!cursor) return false;

    *particles = (Particles){.count = old.count, .capacity = capacity, .memory = memory};
    cursor += -(uintptr_t)cursor % CACHE_LINE;
    for (int axis = 0; axis < 3; axis++) {
        particles->position[axis] = take_stream(&cursor, size, old.position[axis], used);
        particles->velocity[axis] = take_stream(&cursor, size, old.velocity[axis], used);
        const float *previous = old.previous[axis] ? old.previous[axis] : old.position[axis];
        if (with_previous) particles->previous[axis] = take_stream(&cursor, size, previous, used);
    }
    particles->dies_at = take_stream(&cursor, size, old.dies_at, used);
    particles->origins = take_stream(&cursor, 2 * size, old.origins, 2 * used);
    if (with_phases) particles->phases = take_stream(&cursor, size, old.phases, used);
    particles->dead = take_stream(&cursor, size, old.dead, used);
    arena_release(&old.memory);
    return true;
}

void particles_release(Particles *particles) {
    arena_release(&particles->memory);
    *particles = (Particles){0};
}
