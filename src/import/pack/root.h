// The project that is being packed, and the names that its files get.
#ifndef DIORAMA_IMPORT_PACK_ROOT_H
#define DIORAMA_IMPORT_PACK_ROOT_H

#include "import/pack/build.h"

typedef struct PackRoot {
    const char *folder; // without links
    // The same with "/./" after it. A path that was reached by relative references alone still
    // starts so, and the rest of it, links and all, is the way that a load from the pack will go.
    const char *start;
    bool allows_outside;
    const struct DioLimits *limits; // on reading what is under it
} PackRoot;

bool pack_root_find(const PackRequest *request, Arena *arena, PackRoot *root, DioError *error);

bool pack_root_starts(const PackRoot *root, const char *path);

// Any path as one that has the root's `start`. NULL if there is no memory.
const char *pack_root_spell(const PackRoot *root, const char *path, Arena *arena);

// The name in the pack of a path that has the root's `start`. NULL on failure.
const char *pack_root_name(const PackRoot *root, const char *path, Arena *arena, DioError *error);

// Refuses a file that is, or links to, one outside the project. `referrer` may be NULL.
bool pack_root_admit(const PackRoot *root, const char *path, const char *referrer, DioError *error);

// Rewrites a message's paths to count from the project's root.
void pack_root_shorten(const PackRoot *root, char *message);

#endif
