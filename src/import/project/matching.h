// Which things of a new export are which of the last. Where two readings fit, neither is taken.
#ifndef DIORAMA_IMPORT_PROJECT_MATCHING_H
#define DIORAMA_IMPORT_PROJECT_MATCHING_H

#include "import/project/meta.h"

typedef struct ThingList {
    const Thing *things;
    uint32_t count;
    uint32_t *partners; // for each, its index in the other list or NO_INDEX
} ThingList;

// Sets the partners of both, in n log n time. False if there is no memory.
bool things_match(ThingList *before, ThingList *after, Arena *arena);

#endif
