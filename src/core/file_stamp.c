#include "core/file_stamp.h"

#include <sys/stat.h>

FileStamp file_stamp_of(const struct stat *status) {
    FileKind kind = S_ISREG(status->st_mode)   ? FILE_REGULAR
                    : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                               : FILE_OTHER;
    // Unsigned, since a time past the year 2262 overflows.
    uint64_t time =
        (uint64_t)status->st_mtim.tv_sec * 1000000000u + (uint64_t)status->st_mtim.tv_nsec;
    return (FileStamp){kind, (uint64_t)status->st_size, (int64_t)time};
}

FileStamp file_stamp(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? file_stamp_of(&status) : (FileStamp){0};
}
