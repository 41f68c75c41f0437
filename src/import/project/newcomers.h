// The first import of many small sources, which are written together. One at a time, each would
// wait for the disk several times, and for far longer than it takes to cook.
#ifndef DIORAMA_IMPORT_PROJECT_NEWCOMERS_H
#define DIORAMA_IMPORT_PROJECT_NEWCOMERS_H

#include "import/project/source.h"

enum { MOST_NEWCOMERS = 64 };

// A source that source_import has put off. What it points to is in its arena.
typedef struct Newcomer {
    const Source *source;
    Arena arena;
    SourceOutcome outcome;
    Cooking *cooking;
    bool is_written;
} Newcomer;

// Writes those that it can, of MOST_NEWCOMERS at most, and releases all their cookings. Any other
// is left as a kill would leave it; importing it alone then finishes it, or says what is wrong.
void newcomers_write(Newcomer **newcomers, uint32_t count);

#endif
