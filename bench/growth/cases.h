// Generated files for each reader, along the dimensions in which a reader could be quadratic.
#ifndef DIORAMA_BENCH_GROWTH_CASES_H
#define DIORAMA_BENCH_GROWTH_CASES_H

#include <stddef.h>

typedef enum Use { USE_LOAD, USE_COOKED, USE_SCENE, USE_PRELOAD, USE_REPLAY, USE_SAVES } Use;

// In a text, ' stands for ", # for the number of the item, @ for the next number, and * for 0 and 1
// by turns.
typedef struct Part {
    const char *once, *each; // the second is written once for each item, and may be NULL
} Part;

typedef struct GrowthCase {
    const char *name;
    int usual; // count of items
    Use use;
    const char *file;
    Part parts[5];
    const char *each_file, *each_content; // a further file for each item, or NULL
} GrowthCase;

extern const GrowthCase growth_cases[];
extern const size_t growth_case_count;

#endif
