// Where new files go in the project.
#ifndef DIORAMA_STUDIO_CONTENT_PATHS_H
#define DIORAMA_STUDIO_CONTENT_PATHS_H

#include "../studio.h"

enum { PATH_CAPACITY = 4096 };

typedef struct Path {
    char text[PATH_CAPACITY];
} Path;

// False if it is too long.
bool path_format(Path *path, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Takes "." and ".." and doubled slashes out of an absolute path, without looking at the disk.
void path_tidy(Path *path);

void path_cut_to_folder(Path *path);
bool path_is_inside(const char *folder, const char *path);

// A broken link counts.
bool path_is_taken(const char *path);

// The absolute path for what the user typed, with `ending` added if it lacks that. It fails unless
// a file could be written there, and would then be listed in the project.
bool path_from_typed(const char *root, const char *typed, const char *ending, Path *path,
                     DioError *error);

// Makes those that are missing above a file.
bool path_make_folders(const char *path, DioError *error);

// A path that nothing has: `wanted`, or else that with "_2", "_3" and so on before its ending.
// `wanted` is absolute, or counts from the root. Nothing is made.
bool path_find_free(const char *root, const char *wanted, Path *path, DioError *error);

#endif
