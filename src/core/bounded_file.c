#include "core/bounded_file.h"

#include "core/error.h"

bool bounded_file_check(FileBound bound, const char *path, uint64_t size, DioError *error) {
    return size <= (uint64_t)bound << 20 ||
           error_set(error, DIO_ERROR_LIMIT,
                     "%s: %llu bytes are more than the %d MiB that such a file may have; keep less "
                     "in it",
                     path, (unsigned long long)size, (int)bound);
}

bool bounded_file_read(FileBound bound, const char *path, Arena *arena, Bytes *bytes,
                       DioError *error) {
    FileStamp stamp = file_stamp(path);
    return (stamp.kind != FILE_REGULAR || bounded_file_check(bound, path, stamp.size, error)) &&
           file_read(path, arena, bytes, error);
}
