#include "core/folder_walk.h"

#include "core/error.h"
#include "core/file_stamp.h"
#include "core/path_parts.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static FileKind kind_of(DIR *listing, const struct dirent *entry) {
    if (entry->d_type == DT_REG) return FILE_REGULAR;
    if (entry->d_type == DT_DIR) return FILE_FOLDER;
    struct stat status;
    if (fstatat(dirfd(listing), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return FILE_ABSENT;
    if (!S_ISLNK(status.st_mode)) return file_stamp_of(&status).kind;
    bool is_file =
        fstatat(dirfd(listing), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode);
    return is_file ? FILE_REGULAR : FILE_OTHER;
}

// Returns 0 or an errno value.
static int list_one(const char *top, const char *below, Arena *arena, PathList *files,
                    PathList *folders) {
    const char *path = path_join(top, below, arena);
    if (!path) return ENOMEM;
    DIR *listing = opendir(*path ? path : ".");
    if (!listing) return errno;
    int cause = 0;
    for (const struct dirent *entry; cause == 0 && (entry = readdir(listing));) {
        FileKind kind = entry->d_name[0] == '.' ? FILE_OTHER : kind_of(listing, entry);
        if (kind != FILE_REGULAR && kind != FILE_FOLDER) continue;
        PathList *list = kind == FILE_FOLDER ? folders : files;
        const char *found = path_join(below, entry->d_name, arena);
        if (!found || !ARRAY_PUSH(*list, found)) cause = ENOMEM;
    }
    closedir(listing);
    return cause;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool folder_walk(const char *folder, Arena *arena, PathList *files, PathList *unreadable,
                 DioError *error) {
    PathList folders = {0};
    int cause = list_one(folder, "", arena, files, &folders);
    while (cause == 0 && folders.count > 0) {
        const char *below = folders.items[--folders.count];
        cause = list_one(folder, below, arena, files, &folders);
        if (cause == 0 || cause == ENOMEM) continue;
        bool is_gone = cause == ENOENT;
        cause = is_gone || !unreadable || ARRAY_PUSH(*unreadable, below) ? 0 : ENOMEM;
    }
    free(folders.items);
    if (cause == ENOMEM) return error_no_memory(error);
    if (cause != 0) {
        return error_set(error, cause == ENOENT ? DIO_ERROR_NOT_FOUND : DIO_ERROR_IO,
                         "%s: the folder cannot be read: %s", folder, strerror(cause));
    }
    if (files->count > 1) qsort(files->items, files->count, sizeof *files->items, by_text);
    return true;
}
