#include "core/file_map.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static bool suits_mapping(const char *path, const struct stat *status) {
    return S_ISREG(status->st_mode) && status->st_size >= FILE_SMALLEST_MAPPED &&
           (uint64_t)status->st_size <= FILE_LARGEST && (uint64_t)status->st_size <= SIZE_MAX / 2 &&
           (!(status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(path, W_OK) != 0);
}

// Validation reads every page, and one call faults them in faster than it would.
static void *map_whole(int file, size_t size) {
    int flags = MAP_PRIVATE;
#ifdef MAP_POPULATE
    flags |= MAP_POPULATE;
#endif
    return mmap(NULL, size, PROT_READ, flags, file, 0);
}

bool file_map_if_sealed(Files files, const char *path, Arena *arena, Bytes *bytes) {
    struct stat status;
    if (files_pack_length(files, path) > 0 || stat(path, &status) != 0) return false;
    if (!suits_mapping(path, &status)) return false;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0) return false;
    bool still_suits = fstat(file, &status) == 0 && suits_mapping(path, &status);
    size_t size = (size_t)status.st_size;
    void *start = still_suits ? map_whole(file, size) : MAP_FAILED;
    close(file);
    if (start == MAP_FAILED) return false;
    if (!arena_adopt_mapping(arena, start, size)) {
        munmap(start, size);
        return false;
    }
    file_record_add(files.record, (SeenFile){path, file_stamp_of(&status), .was_read = true});
    *bytes = (Bytes){start, size};
    return true;
}
