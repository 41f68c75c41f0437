// One call with at most one bad value, and what is expected of it.
#ifndef DIORAMA_TESTS_MISUSE_TRIAL_H
#define DIORAMA_TESTS_MISUSE_TRIAL_H

#include "misuse/spoil.h"
#include "misuse/sweep.h"

#include <setjmp.h>

struct Trial {
    Progress *progress; // whose place says which call it is
    bool thorough;

    // What came of it.
    bool has_spot, is_made, is_skipped;
    bool is_refused;
    bool may_change, has_changed; // the world
    bool is_one_of_many;          // that can share a picture
    const char *complaint;        // or NULL

    const Function *function;
    Playground *w;
    char *arguments;
    Spot spot;
    BadValue value;
    char good_bytes[sizeof(DioOptionsHeader)];
    DioError error;
    bool has_error, is_without_error;
    jmp_buf way_out;
};

// From now on, the engine's messages on standard error are counted and not shown.
void trial_listen_to_the_log(void);

void trial_run(Trial *trial, Playground *w);

#endif
