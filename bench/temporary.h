// Files and folders that a case makes under TMPDIR.
#ifndef DIORAMA_BENCH_TEMPORARY_H
#define DIORAMA_BENCH_TEMPORARY_H

#include "core/error.h"

typedef struct Temporary {
    char path[4096]; // empty until it is made
} Temporary;

bool temporary_make_folder(Temporary *folder, DioError *error);

// With all that is in it. It need not have been made.
void temporary_remove(Temporary *folder);

#endif
