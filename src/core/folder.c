#include "core/folder.h"

#include "core/array.h"
#include "core/error.h"
#include "core/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool join(const char *start, const char *middle, const char *end, char path[PATH_CAPACITY],
                 DioError *error) {
    return text_format(path, PATH_CAPACITY, "%s%s%s", start, middle, end) < PATH_CAPACITY ||
           error_set(error, DIO_ERROR_LIMIT, "%.200s...: the path is too long", path);
}

// The specification has relative paths ignored.
static const char *absolute_path_in(const char *variable) {
    const char *path = getenv(variable);
    return path && path[0] == '/' ? path : NULL;
}

bool folder_of_user(UserFolder which, const char *name, char path[PATH_CAPACITY], DioError *error) {
    const char *variable = which == USER_DATA ? "XDG_DATA_HOME" : "XDG_CACHE_HOME";
    const char *chosen = absolute_path_in(variable), *home = absolute_path_in("HOME");
    if (chosen) return join(chosen, "/", name, path, error);
    struct passwd user, *found = NULL;
    char texts[4096];
    if (!home && getpwuid_r(getuid(), &user, texts, sizeof texts, &found) == 0 && found) {
        home = found->pw_dir;
    }
    if (home)
        return join(home, which == USER_DATA ? "/.local/share/" : "/.cache/", name, path, error);
    return error_set(error, DIO_ERROR_NOT_FOUND, "the user has no home folder; set HOME or %s",
                     variable);
}

bool folder_of_program(char path[PATH_CAPACITY]) {
    ssize_t length = readlink("/proc/self/exe", path, PATH_CAPACITY);
    if (length <= 0 || length >= PATH_CAPACITY) return false;
    path[length] = '\0';
    char *slash = strrchr(path, '/');
    if (slash) *slash = '\0';
    return slash != NULL;
}

bool folder_make_absolute(const char *folder, char path[PATH_CAPACITY], DioError *error) {
    char working[PATH_CAPACITY];
    if (folder[0] == '/') return join(folder, "", "", path, error);
    if (getcwd(working, sizeof working)) return join(working, "/", folder, path, error);
    return error_set(error, DIO_ERROR_IO, "%s: the working folder cannot be found: %s", folder,
                     strerror(errno));
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_create(const char *path, DioError *error) {
    char partial[PATH_CAPACITY];
    if (is_folder(path)) return true;
    if (!join(path, "/", "", partial, error)) return false;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        int cause = mkdir(partial, 0700) == 0 ? 0 : errno;
        if (cause == 0) file_sync_name(partial);
        if (cause != 0 && !is_folder(partial)) {
            return error_set(error, DIO_ERROR_IO, "%s: the folder cannot be made: %s", partial,
                             cause == EEXIST ? "a file has its name" : strerror(cause));
        }
        *slash = '/';
    }
    return true;
}

typedef struct Listed {
    double used;
    uint64_t size;
    char name[NAME_MAX + 1];
} Listed;

static int longest_unused_first(const void *a, const void *b) {
    double first = ((const Listed *)a)->used, second = ((const Listed *)b)->used;
    return (first > second) - (first < second);
}

void folder_trim(const char *path, uint64_t most_bytes) {
    DIR *folder = opendir(path);
    if (!folder) return;
    ARRAY(Listed) files = {0};
    uint64_t total = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat status;
        if (fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status.st_mode)) {
            continue;
        }
        Listed file = {.used =
                           (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec,
                       .size = (uint64_t)status.st_size};
        memcpy(file.name, entry->d_name, strnlen(entry->d_name, NAME_MAX));
        if (!ARRAY_PUSH(files, file)) break;
        total += file.size;
    }
    if (total > most_bytes) qsort(files.items, files.count, sizeof(Listed), longest_unused_first);
    for (uint32_t i = 0; i < files.count && total > most_bytes; i++) {
        unlinkat(dirfd(folder), files.items[i].name, 0);
        total -= files.items[i].size;
    }
    free(files.items);
    closedir(folder);
}

void folder_mark_used(const char *file) { utimensat(AT_FDCWD, file, NULL, 0); }
