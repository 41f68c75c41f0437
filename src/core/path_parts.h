// Taking paths apart and putting them together. A folder of "" is the working one. Results are
// NULL if there is no memory, or if an argument is NULL, so a chain of calls needs one check.
#ifndef DIORAMA_CORE_PATH_PARTS_H
#define DIORAMA_CORE_PATH_PARTS_H

#include "core/arena.h"

// What follows the last slash.
const char *path_last_name(const char *path);

// From the last dot of the file's name; "" if it has none.
const char *path_ending(const char *path);

const char *path_folder(const char *path, Arena *arena);
const char *path_join(const char *folder, const char *name, Arena *arena);

// From the root, with no links, "." or ".." in it. The folder need not exist.
const char *path_real_folder(const char *folder, Arena *arena);

// The same for a file's folder. The file itself may be a link, and stays one.
const char *path_real(const char *path, Arena *arena);

// The way from a folder to a file, both spelled from the root as above.
const char *path_relative(const char *real_folder, const char *real_path, Arena *arena);

// The same for any spellings.
const char *path_between(const char *folder, const char *path, Arena *arena);

// Whether a path is the folder or below it, both spelled from the root as above.
bool path_is_within(const char *real_folder, const char *real_path);

#endif
