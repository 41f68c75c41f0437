// Writing a pack of some files and all that they refer to. The project is only read.
#ifndef DIORAMA_IMPORT_PACK_BUILD_H
#define DIORAMA_IMPORT_PACK_BUILD_H

#include "core/arena.h"
#include "core/array.h"
#include "core/jobs.h"

#include <diorama/pack.h>

typedef struct PackRequest {
    const char *const *paths; // of files or folders; at least one
    uint32_t path_count;
    const char *output;
    DioPackOptions options; // checked, with NULL for empty texts
    JobPool *jobs;
    const struct DioLimits *limits;
} PackRequest;

typedef ARRAY(DioNote) PackNotes;

// The notes start with their files' paths, and are in `arena`. Free their list whatever the result.
bool pack_build(const PackRequest *request, Arena *arena, PackNotes *notes, DioError *error);

#endif
