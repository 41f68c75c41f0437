// Tries every bad value in every spot of every function, in a process that may be lost.
#ifndef DIORAMA_TESTS_MISUSE_SWEEP_H
#define DIORAMA_TESTS_MISUSE_SWEEP_H

#include "misuse/api.h"

enum { VALID_CALL = -1 };

typedef struct Place {
    int function, form;
    int spot; // or VALID_CALL
    int value;
} Place;

// Shared with the test's own process, which starts the next sweep after `place` if one dies.
typedef struct Progress {
    Place place;
    char doing[256];
    bool is_finished;
    int valid_calls, successes; // one of the first for each form of each function
    int bad_calls, refusals, pictures, failures;
} Progress;

typedef struct SweepOptions {
    const char *pattern; // of the functions' names
    bool thorough;       // more values, and a picture after each call that could change anything
} SweepOptions;

// Prints each failure. The playground's files must be in the working folder.
void sweep_run(Progress *progress, SweepOptions options);

#endif
