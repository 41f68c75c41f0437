// The adjustable limits, and the one wording of a refusal. NULL always means the defaults.
#ifndef DIORAMA_CORE_LIMITS_H
#define DIORAMA_CORE_LIMITS_H

#include <diorama/load_limits.h>

enum { LIMITS_DEEPEST = 256 }; // the highest `nesting`, which readers' stacks are sized for

typedef enum Limit {
    LIMIT_FILE,
    LIMIT_DECODED,
    LIMIT_PIXELS,
    LIMIT_EXPANSION,
    LIMIT_IMAGE_SIDE,
    LIMIT_NODES,
    LIMIT_COPIES,
    LIMIT_NESTING,
    LIMIT_MAP_CELLS,
    LIMIT_PARTICLES,
} Limit;

extern const DioFieldTable limits_table;

// Sizes are in bytes.
uint64_t limit_of(const DioLimits *limits, Limit limit);

// LIMIT_DECODED or LIMIT_PIXELS, for a load that has read this much.
uint64_t limit_after_reading(const DioLimits *limits, Limit limit, uint64_t bytes_read);

// The error leaves out the file's path.
bool limit_check_file(const DioLimits *limits, uint64_t size, DioError *error);

// What a file in a pack may unpack to.
uint64_t limit_unpacked(const DioLimits *limits, uint64_t packed_size);

// The end of a refusal, which follows the way out that changes the file with no space between:
// ", or raise the limit nodes=1000000 (DioLimits, --limit)".
typedef struct LimitText {
    char text[96];
} LimitText;

LimitText limit_text(const DioLimits *limits, Limit limit);

#endif
