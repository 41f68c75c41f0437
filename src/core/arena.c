#include "core/arena.h"

#include "core/memory_use.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) && !defined(__SANITIZE_ADDRESS__)
#define EXACT_BLOCKS 1
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
#define EXACT_BLOCKS 1
#endif
#ifndef EXACT_BLOCKS
#define EXACT_BLOCKS 0 // under the sanitizer each array is its own block, so overruns are caught
#endif

enum { FIRST_BLOCK = 4 << 10, LARGEST_SHARED_BLOCK = 1 << 20, HUGE_PAGE = 2 << 20 };

struct ArenaBlock {
    ArenaBlock *next;
    size_t size;
};
_Static_assert(sizeof(ArenaBlock) <= ARENA_ALIGNMENT, "it lies before the block's first array");

// Faulting in fresh pages is most of the cost of loading a large file; huge pages halve it.
static void *allocate_block(size_t size) {
    void *block = NULL;
    size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : ARENA_ALIGNMENT;
    if (posix_memalign(&block, alignment, size) != 0) return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) madvise(block, size - size % HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return block;
}

static char *add_block(Arena *arena, size_t bytes) {
    if (bytes > SIZE_MAX / 2) return NULL;
    ArenaBlock *block = allocate_block(ARENA_ALIGNMENT + bytes);
    if (!block) return NULL;
    *block = (ArenaBlock){arena->blocks, ARENA_ALIGNMENT + bytes};
    arena->blocks = block;
    return (char *)block + ARENA_ALIGNMENT;
}

static char *take_from_new_block(Arena *arena, size_t bytes) {
    size_t size = arena->next_block_size ? arena->next_block_size : FIRST_BLOCK;
    if (EXACT_BLOCKS || bytes > size / 2) return add_block(arena, bytes);
    char *start = add_block(arena, size);
    if (!start) return NULL;
    arena->cursor = start + bytes;
    arena->end = start + size;
    arena->next_block_size = size < LARGEST_SHARED_BLOCK ? size * 2 : size;
    return start;
}

static inline char *take(Arena *arena, size_t bytes, size_t alignment) {
    if (!arena->cursor) return take_from_new_block(arena, bytes);
    size_t padding = (0 - (uintptr_t)arena->cursor) & (alignment - 1);
    size_t room = (size_t)(arena->end - arena->cursor);
    if (padding > room || bytes > room - padding) return take_from_new_block(arena, bytes);
    char *start = arena->cursor + padding;
    arena->cursor = start + bytes;
    return start;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) return NULL;
    return take(arena, bytes, ARENA_ALIGNMENT);
}

void *arena_zalloc(Arena *arena, size_t count, size_t size) {
    void *memory = arena_alloc(arena, count, size);
    if (memory) memset(memory, 0, count * size);
    return memory;
}

char *arena_copy_text(Arena *arena, const char *text, size_t length) {
    char *copy = take(arena, length + 1, 1);
    if (!copy) return NULL;
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = text_format_list(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = take(arena, length + 1, 1);
    if (!text) return NULL;
    va_start(arguments, format);
    text_format_list(text, length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void arena_adopt(Arena *arena, Arena *other) {
    ArenaBlock **end = &other->blocks;
    while (*end) end = &(*end)->next;
    *end = arena->blocks;
    arena->blocks = other->blocks;
    *other = (Arena){0};
}

size_t arena_bytes(const Arena *arena) {
    size_t bytes = 0;
    for (const ArenaBlock *block = arena->blocks; block; block = block->next) bytes += block->size;
    return bytes;
}

void arena_release(Arena *arena) {
    // Read first: the Arena itself may live in one of its blocks.
    ArenaBlock *block = arena->blocks;
    *arena = (Arena){0};
    while (block) {
        ArenaBlock *next = block->next;
        free(block);
        block = next;
    }
}
