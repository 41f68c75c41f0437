// What the process holds, from the allocator, the kernel and GL, and not from the engine's books.
// The program must be linked with the allocator wrapped, `free` included.
#ifndef DIORAMA_TESTS_SOAK_CENSUS_H
#define DIORAMA_TESTS_SOAK_CENSUS_H

#include <stdint.h>

typedef enum Holding {
    HELD_BYTES, // these two are the engine's own allocations
    HELD_BLOCKS,
    HELD_FILE_MAPPINGS, // of the files in the folder
    HELD_DESCRIPTORS,
    HELD_WATCHES,
    HELD_THREADS,
    HELD_BUFFERS,
    HELD_TEXTURES,
    HELD_SAMPLERS,
    HELD_LAYOUTS,
    HELD_FRAMEBUFFERS,
    HELD_RENDERBUFFERS,
    HELD_PROGRAMS,
    HELD_SHADERS,
    HELD_ALL_BYTES, // these two include the libraries', and the driver's caches
    HELD_ALL_MAPPINGS,
    HOLDING_COUNT,
} Holding;

extern const char *const holding_names[HOLDING_COUNT];

typedef struct Census {
    int64_t held[HOLDING_COUNT];
} Census;

// The app's context must be current.
Census census_take(const char *folder);

#endif
