// A project's root, and the settings in its diorama.json.
#ifndef DIORAMA_IMPORT_PROJECT_ROOT_H
#define DIORAMA_IMPORT_PROJECT_ROOT_H

#include "core/confinement.h"
#include "core/notes.h"

#include <diorama/project.h>

typedef struct ProjectRoot {
    const char *folder; // as path_real_folder spells it
    const char *file;   // its diorama.json, or NULL
    DioUnits units;
} ProjectRoot;

// The nearest folder that has a diorama.json, from `folder` upwards; or else `fallback`. NULL if
// there is no memory.
const char *project_root_find(const char *folder, const char *fallback, Arena *arena);

// The same from a folder without links, looking no higher than `top`, which is also the fallback.
const char *project_root_find_within(const Confinement *confinement, const char *real_folder,
                                     const char *top, Arena *arena);

// The file is optional. Unknown keys go in `notes`, unless that is NULL.
bool project_root_read(const char *folder, Arena *arena, ProjectRoot *root, Notes *notes,
                       DioError *error);

#endif
