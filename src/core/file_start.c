#include "core/file_start.h"

#include "core/file_stamp.h"

#include <fcntl.h>
#include <unistd.h>

size_t file_read_start(const char *path, void *bytes, size_t capacity) {
    if (file_stamp(path).kind != FILE_REGULAR) return 0;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0) return 0;
    ssize_t got = read(file, bytes, capacity);
    close(file);
    return got > 0 ? (size_t)got : 0;
}
