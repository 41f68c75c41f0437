#ifndef DIORAMA_CORE_FILE_START_H
#define DIORAMA_CORE_FILE_START_H

#include <stddef.h>

// Reads the first bytes of a regular file on the disk, and says how many; 0 if it cannot.
size_t file_read_start(const char *path, void *bytes, size_t capacity);

#endif
