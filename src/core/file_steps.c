#include "core/file_steps.h"

#include "core/error.h"
#include "core/file_stamp.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(const char *path, const char *verb, int cause, DioError *error) {
    bool is_full = cause == ENOSPC || cause == EDQUOT;
    return error_set(error, DIO_ERROR_IO, "%s: cannot be %s: %s; %s", path, verb, strerror(cause),
                     is_full ? "free some space" : "check its folder");
}

bool file_name_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_create(const char *path, Bytes bytes, DioError *error) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return fail(path, "written", errno, error);
    int cause = 0;
    for (size_t done = 0; cause == 0 && done < bytes.size;) {
        ssize_t wrote = write(file, bytes.data + done, bytes.size - done);
        if (wrote < 0 && errno != EINTR) cause = errno;
        if (wrote > 0) done += (size_t)wrote;
    }
#ifdef SYNC_FILE_RANGE_WRITE
    sync_file_range(file, 0, 0, SYNC_FILE_RANGE_WRITE); // file_sync reports any failure
#endif
    if (close(file) != 0 && cause == 0) cause = errno;
    return cause == 0 || fail(path, "written", cause, error);
}

bool file_sync(const char *path, DioError *error) {
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    int cause = file < 0 || (fsync(file) != 0 && errno != EINVAL) ? errno : 0;
    if (file >= 0) close(file);
    return cause == 0 || fail(path, "written", cause, error);
}

bool file_move(const char *from, const char *to, DioError *error) {
    return rename(from, to) == 0 || fail(to, "written", errno, error);
}

bool file_remove(const char *path, DioError *error) {
    return remove(path) == 0 || errno == ENOENT || fail(path, "deleted", errno, error);
}

void file_copy_mode(const char *from, const char *to) {
    struct stat status;
    if (lstat(from, &status) == 0 && S_ISREG(status.st_mode))
        fchmodat(AT_FDCWD, to, status.st_mode & 0777, AT_SYMLINK_NOFOLLOW);
}

bool file_touch(const char *path, DioError *error) {
    return utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW) == 0 ||
           fail(path, "touched", errno, error);
}

bool folder_make(const char *path, DioError *error) {
    char partial[PATH_MAX];
    if (!*path || file_stamp(path).kind == FILE_FOLDER) return true;
    if (text_format(partial, sizeof partial, "%s/", path) >= sizeof partial)
        return fail(path, "made", ENAMETOOLONG, error);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        int cause =
            file_stamp(partial).kind == FILE_FOLDER || mkdir(partial, 0777) == 0 ? 0 : errno;
        if (cause != 0 && file_stamp(partial).kind != FILE_FOLDER)
            return fail(partial, "made a folder", cause, error);
        *slash = '/';
    }
    return true;
}

bool file_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}
