// Finding what a misspelt name was meant to be.
#ifndef DIORAMA_CORE_SPELLING_H
#define DIORAMA_CORE_SPELLING_H

#include <stdint.h>

// The letters added, dropped, changed or swapped, ignoring case.
uint32_t spelling_distance(const char *a, const char *b);

// Start it with `wanted` alone, and offer it each name that there is.
typedef struct NearestName {
    const char *wanted, *name;
    uint32_t distance;
} NearestName;

void nearest_name_offer(NearestName *nearest, const char *name);

#endif
