// Whole files, in and out. Errors start with the file's path.
#ifndef DIORAMA_CORE_FILE_H
#define DIORAMA_CORE_FILE_H

#include "core/arena.h"
#include "core/file_stamp.h"

#include <diorama/base.h>

// Zero bytes that follow whatever is read, because the JSON parser looks past the end of its text.
enum { FILE_PADDING = 64 };

#define FILE_LARGEST ((uint64_t)4 << 30)

typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

// Only regular files are read: a device or a pipe could block for ever, or never end.
bool file_read(const char *path, Arena *arena, Bytes *bytes, DioError *error);

// For a file that is read in parts, by the same rule. The caller closes it; -1 on failure.
int file_open_regular(const char *path, FileStamp *stamp, DioError *error);

// What file_read would give for a file that held `source`. False if there is no memory.
bool file_copy_from_memory(Bytes source, Arena *arena, Bytes *bytes);

// Leaves the old file or the new one, whole, whatever goes wrong. A link is followed. A target that
// cannot be replaced, such as /dev/stdout or a pipe, is written to directly.
bool file_write_atomic(const char *path, const void *bytes, size_t size, DioError *error);

typedef enum FileUse {
    FILE_LASTING,    // as file_write_atomic: it is on the disk when the call returns
    FILE_LOCKED,     // the same under the caller's lock, which lets it reuse one temporary file
    FILE_DISPOSABLE, // does not wait for the disk, so a power cut may damage it
} FileUse;

bool file_write_as(FileUse use, const char *path, Bytes bytes, DioError *error);

// An atomic write, made in parts. Unlike file_write_atomic, it takes only a regular file's place.
typedef struct FileWriter {
    int file, cause;
    char *path, *temporary;
} FileWriter;

// End it whatever the result. The old file stays unless `keep` is set and every write succeeded;
// without `keep` the result is false and the error is left alone.
bool file_writer_begin(FileWriter *writer, const char *path, DioError *error);
bool file_writer_add(FileWriter *writer, Bytes bytes, DioError *error);
bool file_writer_end(FileWriter *writer, bool keep, DioError *error);

// Renames a file to "<path>.<label>-<n>", with the first n that is free, and gives that n.
bool file_set_aside(const char *path, const char *label, unsigned *number, DioError *error);

// Makes a new name last, by syncing the folder that holds it. False if the disk failed.
bool file_sync_name(const char *path);

#endif
