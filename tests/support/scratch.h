// A folder of its own for a test that needs real files.
#ifndef DIORAMA_TESTS_SCRATCH_H
#define DIORAMA_TESTS_SCRATCH_H

#include "core/arena.h"

// Start with {0}. The folder is made when it is first needed.
typedef struct Scratch {
    Arena arena; // holds the paths that are handed out
    const char *folder;
} Scratch;

const char *scratch_path(Scratch *scratch, const char *name);

// Both make the folders in `name`, and return the path.
const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size);
const char *scratch_write_text(Scratch *scratch, const char *name, const char *text);

// If DIORAMA_KEEP_INPUTS names a folder, copies the bytes there for the fuzzers to start from.
// The two functions above do this too.
void keep_as_seed(const char *name, const void *bytes, size_t size);

void scratch_remove(Scratch *scratch);

// Compiles a German locale into the folder and makes it the process's, until setlocale is called
// again. It needs Debian's `locales` package.
void scratch_enter_comma_locale(Scratch *scratch);

#endif
