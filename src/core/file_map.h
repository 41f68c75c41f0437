// Using a large file where it lies in the system's cache, in place of copying it.
#ifndef DIORAMA_CORE_FILE_MAP_H
#define DIORAMA_CORE_FILE_MAP_H

#include "core/files.h"

enum { FILE_SMALLEST_MAPPED = 1 << 20 }; // below this, reading takes next to no time

// Writing over a mapped file changes bytes that were validated, and truncating one, as `cp` does,
// kills the process. So only a sealed file is mapped: one that nobody has permission to write, or
// that this process has not. It can still be replaced or deleted.
//
// The bytes last as long as the arena, and have no padding. False if the file is not mapped, for
// whatever reason; read it then.
bool file_map_if_sealed(Files files, const char *path, Arena *arena, Bytes *bytes);

#endif
