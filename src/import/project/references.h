// References between the engine's files: by id, with the path as a fallback.
#ifndef DIORAMA_IMPORT_PROJECT_REFERENCES_H
#define DIORAMA_IMPORT_PROJECT_REFERENCES_H

#include "asset/reference.h"
#include "core/path.h"
#include "import/import.h"

// The file at the reference's path, unless that is missing or has another id; then the one with
// the id in the referrer's project; and failing that the path after all. The last two get a note.
// The error names the reference but not the referrer.
bool reference_resolve(const ImportRequest *request, const char *referrer, AssetReference reference,
                       char found[PATH_CAPACITY], Notes *notes, DioError *error);

// Looking for an id lists the whole project, so a file with many references shares one listing.
// Start with only `arena` set.
typedef struct ReferenceCache {
    Arena *arena;
    struct Survey *survey;
} ReferenceCache;

bool reference_resolve_cached(ReferenceCache *cache, Files files, const char *referrer,
                              AssetReference reference, char found[PATH_CAPACITY], Notes *notes,
                              DioError *error);

// What `referrer`, which need not exist yet, should hold to name `target`. The id is null if the
// target has none, or was moved or copied and not yet imported. The path is NULL if there is no
// memory.
AssetReference reference_to(const char *referrer, const char *target, Arena *arena);

#endif
