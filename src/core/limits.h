// The adjustable limits, and the one wording of a refusal. NULL always means the defaults.
#ifndef DIORAMA_CORE_LIMITS_H
#define DIORAMA_CORE_LIMITS_H

#include <diorama/limits.h>

enum { LIMITS_DEEPEST = 1000 }; // the highest `nesting`, which readers' stacks are sized for

typedef enum Limit {
    LIMIT_FILE,
    LIMIT_DECODED,
    LIMIT_PIXELS,
    LIMIT_EXPANSION,
    LIMIT_IMAGE_SIDE,
    LIMIT_NODES,
    LIMIT_NESTING,
    LIMIT_MAP_CELLS,
    LIMIT_PARTICLES,
} Limit;

extern const DioFieldTable limits_table;

// Sizes are in bytes.
uint64_t limit_of(const DioLimits *limits, Limit limit);

// LIMIT_DECODED or LIMIT_PIXELS, for a load that has read this much.
uint64_t limit_after_reading(const DioLimits *limits, Limit limit, uint64_t bytes_read);

// The end of a refusal, after the way out that changes the file:
// "or raise the limit nodes=1000000 (DioLimits, --limit)".
typedef struct LimitText {
    char text[96];
} LimitText;

LimitText limit_text(const DioLimits *limits, Limit limit);

#endif
