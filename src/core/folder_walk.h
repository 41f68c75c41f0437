// Listing the files in a folder.
#ifndef DIORAMA_CORE_FOLDER_WALK_H
#define DIORAMA_CORE_FOLDER_WALK_H

#include "core/arena.h"
#include "core/array.h"

#include <diorama/base.h>

// Start with {0}, and free `items` whatever the result.
typedef ARRAY(const char *) PathList;

// The regular files in a folder and below it, as paths from it, in the order of strcmp. It leaves
// out names that start with a dot, links to folders, and folders below that cannot be read; those
// last go in `unreadable`, unless that is NULL.
bool folder_walk(const char *folder, Arena *arena, PathList *files, PathList *unreadable,
                 DioError *error);

#endif
