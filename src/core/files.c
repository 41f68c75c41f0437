#include "core/files.h"

#include "core/file_identity.h"
#include "core/file_search.h"

bool files_read(Files files, const char *path, Arena *arena, Bytes *bytes, DioError *error) {
    if (files.record)
        file_record_add(files.record, (SeenFile){path, file_stamp(path), .was_read = true});
    return file_read(path, arena, bytes, error);
}

FileStamp files_look(Files files, const char *path) {
    FileStamp stamp = file_stamp(path);
    file_record_add(files.record, (SeenFile){path, .stamp = stamp});
    return stamp;
}

const char *files_identity(Files files, const char *path, Arena *arena) {
    (void)files;
    return file_identity(path, arena);
}

bool files_search_upwards(Files files, const char *path, const char *ending, char *found,
                          size_t capacity) {
    (void)files;
    return file_search_upwards(path, ending, found, capacity);
}

size_t files_pack_length(Files files, const char *path) {
    (void)files, (void)path;
    return 0;
}
