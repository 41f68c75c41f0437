// Telling whether a file has changed, without reading it.
#ifndef DIORAMA_CORE_FILE_STAMP_H
#define DIORAMA_CORE_FILE_STAMP_H

#include <stdbool.h>
#include <stdint.h>

typedef enum FileKind { FILE_ABSENT, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } FileKind;

typedef struct FileStamp {
    FileKind kind;
    uint64_t size;
    int64_t modified; // nanoseconds since 1970; in a pack, which has no times, the checksum
} FileStamp;

// Of the disk alone. Links are followed.
FileStamp file_stamp(const char *path);

struct stat;
FileStamp file_stamp_of(const struct stat *status);

static inline bool file_stamps_equal(FileStamp a, FileStamp b) {
    return a.kind == b.kind && a.size == b.size && a.modified == b.modified;
}

#endif
