// The folders that loading may not leave. A NULL confinement admits everything.
#ifndef DIORAMA_CORE_CONFINEMENT_H
#define DIORAMA_CORE_CONFINEMENT_H

#include "core/arena.h"
#include "core/folder.h"

// It never changes, so any thread may use it.
typedef struct Confinement Confinement;

// One that admits a folder or a pack, as well as all that `older` does, which may be NULL. The
// result is NULL on failure.
const Confinement *confinement_add(const Confinement *older, const char *folder, Arena *arena,
                                   DioError *error);

// Whether a path, with its links followed, stays inside. Its file need not exist. Nothing outside
// is looked at, so the answer cannot depend on what is there.
bool confinement_admits(const Confinement *confinement, const char *path);

// The same, with an error that starts with the path.
bool confinement_check(const Confinement *confinement, const char *path, DioError *error);

// Gives the widest of the folders that the path leads into, and the path from the root of the file
// system, both without links. NULL if it leads outside.
const char *confinement_resolve(const Confinement *confinement, const char *path,
                                char real[PATH_CAPACITY]);

// The words that follow a path or a reference in an error.
#define LEADS_OUTSIDE                                                                              \
    "leads outside the folders that loading is confined to; put the file inside, or add its "      \
    "folder with dio_assets_confine"

#endif
