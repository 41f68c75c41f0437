// How much memory is in use.
#ifndef DIORAMA_CORE_MEMORY_USE_H
#define DIORAMA_CORE_MEMORY_USE_H

#include "core/arena.h"

#include <stdint.h>

// All that it has taken from the system, handed out or not.
size_t arena_bytes(const Arena *arena);

// Resident bytes; both 0 where the system does not tell.
typedef struct ProcessMemory {
    int64_t now, peak;
} ProcessMemory;

// It allocates nothing.
ProcessMemory process_memory(void);

// Has the C library keep up to 256 MiB of freed memory for reuse. It is for the whole process.
void process_keep_freed_memory(void);

#endif
