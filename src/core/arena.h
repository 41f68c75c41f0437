// Memory that is released in one go. A zeroed Arena is an empty one.
#ifndef DIORAMA_CORE_ARENA_H
#define DIORAMA_CORE_ARENA_H

#include "core/text.h"

#include <stddef.h>

enum { ARENA_ALIGNMENT = 32 }; // of every array: one AVX register

typedef struct ArenaBlock ArenaBlock;

typedef struct Arena {
    ArenaBlock *blocks;
    char *cursor, *end;
    size_t next_block_size;
} Arena;

// NULL only if there is no memory or count * size overflows; a count of 0 gives a valid pointer.
void *arena_alloc(Arena *arena, size_t count, size_t size); // not zeroed
void *arena_zalloc(Arena *arena, size_t count, size_t size);

#define ARENA_NEW(arena, Type, count) ((Type *)arena_zalloc(arena, count, sizeof(Type)))

// Adds the terminating NUL.
char *arena_copy_text(Arena *arena, const char *text, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

// Hands everything in `other` over to `arena`, and leaves `other` empty.
void arena_adopt(Arena *arena, Arena *other);

// Leaves the arena empty and usable.
void arena_release(Arena *arena);

#endif
