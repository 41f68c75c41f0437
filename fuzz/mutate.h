// Changes that keep a file well formed. Most changes of a random byte get no further than the
// parser of its JSON, XML or zip.
#ifndef DIORAMA_FUZZ_MUTATE_H
#define DIORAMA_FUZZ_MUTATE_H

#include "core/array.h"
#include "core/file.h"

#include <diorama/random.h>

typedef struct Draft {
    uint8_t *bytes;
    size_t size, capacity;
} Draft;

// Replaces a number or a name, or removes or adds a member, element or line. What it adds comes
// from `donor`, which must not lie in the draft.
void mutate(Draft *draft, Bytes donor, DioRandom *random);

// Makes a GLB's length, and the checksums of a zip's stored entries, agree with what they hold.
void mend_framing(Draft *draft);

#endif
