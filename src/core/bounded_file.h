// The fixed limits on files that are not assets, which DioLimits does not reach.
#ifndef DIORAMA_CORE_BOUNDED_FILE_H
#define DIORAMA_CORE_BOUNDED_FILE_H

#include "core/file.h"

// In MiB.
typedef enum FileBound {
    LARGEST_SAVE = 64,
    LARGEST_RECORDING = 256,
    LARGEST_PROJECT_FILE = 512, // a .meta, which lists every node; diorama.json; an import's record
} FileBound;

// For a writer, so that it never replaces a file with one that cannot be read.
bool bounded_file_check(FileBound bound, const char *path, uint64_t size, DioError *error);

// As file_read.
bool bounded_file_read(FileBound bound, const char *path, Arena *arena, Bytes *bytes,
                       DioError *error);

#endif
