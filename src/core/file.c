#include "core/file.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_to_read(const char *path, int cause, DioError *error) {
    if (cause == ENOENT || cause == ENOTDIR) {
        return error_set(
            error, DIO_ERROR_NOT_FOUND, "%s: there is no such file; check the name%s", path,
            path[0] == '/' ? " and its letter case" : ", its letter case and the working folder");
    }
    return error_set(error, DIO_ERROR_IO, "%s: cannot be read: %s", path, strerror(cause));
}

static bool check_regular(const char *path, const struct stat *status, DioError *error) {
    return S_ISREG(status->st_mode) ||
           error_set(error, DIO_ERROR_IO, "%s: it is %s; name a regular file", path,
                     S_ISDIR(status->st_mode) ? "a folder" : "a device, pipe or socket");
}

int file_open_regular(const char *path, FileStamp *stamp, DioError *error) {
    // Checked before opening too, since merely opening some devices has an effect.
    struct stat status;
    bool exists = stat(path, &status) == 0 || fail_to_read(path, errno, error);
    if (!exists || !check_regular(path, &status, error)) return -1;
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    bool is_open = (file >= 0 && fstat(file, &status) == 0) || fail_to_read(path, errno, error);
    if (is_open && check_regular(path, &status, error)) {
        *stamp = file_stamp_of(&status);
        return file;
    }
    if (file >= 0) close(file);
    return -1;
}

static bool read_open_file(int file, const char *path, uint64_t capacity, Arena *arena,
                           Bytes *bytes, DioError *error) {
    if (capacity > FILE_LARGEST || capacity > SIZE_MAX / 2) {
        return error_set(error, DIO_ERROR_LIMIT, "%s: it is larger than %u GiB; split it up", path,
                         (unsigned)(FILE_LARGEST >> 30));
    }
    size_t size = 0;
    uint8_t *data = arena_alloc(arena, capacity + FILE_PADDING, 1);
    if (!data) return error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", path);
    while (size < capacity) {
        ssize_t got = read(file, data + size, capacity - size);
        if (got == 0) break; // an exporter has just truncated it
        if (got < 0 && errno != EINTR) return fail_to_read(path, errno, error);
        if (got > 0) size += (size_t)got;
    }
    memset(data + size, 0, FILE_PADDING);
    *bytes = (Bytes){data, size};
    return true;
}

bool file_read(const char *path, Arena *arena, Bytes *bytes, DioError *error) {
    FileStamp stamp;
    int file = file_open_regular(path, &stamp, error);
    if (file < 0) return false;
    bool done = read_open_file(file, path, stamp.size, arena, bytes, error);
    close(file);
    return done;
}

bool file_copy_from_memory(Bytes source, Arena *arena, Bytes *bytes) {
    if (source.size > SIZE_MAX / 2) return false;
    uint8_t *data = arena_alloc(arena, source.size + FILE_PADDING, 1);
    if (!data) return false;
    if (source.size > 0) memcpy(data, source.data, source.size);
    memset(data + source.size, 0, FILE_PADDING);
    *bytes = (Bytes){data, source.size};
    return true;
}

// The functions that write return 0 or an errno value.
static int write_all(int file, Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t wrote = write(file, bytes.data + done, bytes.size - done);
        if (wrote < 0 && errno != EINTR) return errno;
        if (wrote > 0) done += (size_t)wrote;
    }
    return 0;
}

static int write_directly(const char *path, Bytes bytes) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOCTTY, 0666);
    if (file < 0) return errno;
    int cause = write_all(file, bytes);
    return close(file) != 0 && cause == 0 ? errno : cause;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path + 1) : 0;
}

// One that has no name yet, so that a process that is killed leaves nothing. -1 if the system
// cannot make one there, or could not name it afterwards.
static int create_unnamed(const char *path) {
#ifdef O_TMPFILE
    char folder[PATH_MAX];
    text_format(folder, sizeof folder, "%.*s.", folder_length(path), path);
    if (access("/proc/self/fd", X_OK) == 0)
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
#endif
    (void)path;
    return -1;
}

// Gives a free name to `unnamed`, or to a new file if that is -1, and returns the file or -1.
static int take_free_name(int unnamed, const char *path, char name[PATH_MAX]) {
    char own[32];
    text_format(own, sizeof own, "/proc/self/fd/%d", unnamed);
    for (unsigned attempt = 0;; attempt++) {
        if (text_format(name, PATH_MAX, "%.*s.diorama-%ld-%u.tmp", folder_length(path), path,
                        (long)getpid(), attempt) >= PATH_MAX) {
            errno = ENAMETOOLONG;
            break;
        }
        int file = unnamed < 0 ? open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)
                   : linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0 ? unnamed
                                                                                   : -1;
        if (file >= 0) return file;
        if (errno != EEXIST) break;
    }
    name[0] = '\0';
    return -1;
}

// `name` is "" for as long as the file has none.
static int create_temporary(FileUse use, const char *path, char name[PATH_MAX]) {
    name[0] = '\0';
    if (use != FILE_LOCKED) {
        int file = create_unnamed(path);
        return file >= 0 ? file : take_free_name(-1, path, name);
    }
    if (text_format(name, PATH_MAX, "%s.tmp", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    unlink(name); // left by a process that was killed
    return open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

// Some file systems cannot sync a folder, which is no failure: the file is whole either way.
bool file_sync_name(const char *path) {
    char folder[PATH_MAX];
    text_format(folder, sizeof folder, "%.*s.", folder_length(path), path);
    int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (file < 0) return true;
    bool failed = fsync(file) != 0 && (errno == EIO || errno == ENOSPC);
    close(file);
    return !failed;
}

static int finish_replacing(FileUse use, int file, int cause, char temporary[PATH_MAX],
                            const char *path) {
    bool syncs = use != FILE_DISPOSABLE;
    if (cause == 0 && syncs && fsync(file) != 0 && errno != EINVAL) cause = errno;
    if (cause == 0 && !temporary[0] && take_free_name(file, path, temporary) < 0) cause = errno;
    if (close(file) != 0 && cause == 0) cause = errno;
    if (cause == 0 && rename(temporary, path) != 0) cause = errno;
    if (cause != 0 && temporary[0]) unlink(temporary);
    if (cause == 0 && syncs && !file_sync_name(path)) cause = EIO;
    return cause;
}

static int replace(FileUse use, const char *path, const struct stat *old, Bytes bytes) {
    char temporary[PATH_MAX];
    if (strlen(path) >= PATH_MAX) return ENAMETOOLONG;
    int file = create_temporary(use, path, temporary);
    if (file < 0) return errno;
    if (old && S_ISREG(old->st_mode)) fchmod(file, old->st_mode & 0777);
    return finish_replacing(use, file, write_all(file, bytes), temporary, path);
}

static bool is_open_as(int file, const struct stat *status) {
    struct stat other;
    return fstat(file, &other) == 0 && other.st_dev == status->st_dev &&
           other.st_ino == status->st_ino;
}

static int write_through_link(FileUse use, const char *path, Bytes bytes) {
    struct stat status;
    char target[PATH_MAX];
    if (stat(path, &status) != 0) return write_directly(path, bytes);
    // /dev/stdout may lead to a regular file, which whoever redirected it still has open.
    if (is_open_as(STDOUT_FILENO, &status)) return write_all(STDOUT_FILENO, bytes);
    if (!S_ISREG(status.st_mode) || !realpath(path, target)) return write_directly(path, bytes);
    return replace(use, target, &status, bytes);
}

static int write_any(FileUse use, const char *path, Bytes bytes) {
    struct stat status;
    if (lstat(path, &status) != 0) return errno == ENOENT ? replace(use, path, NULL, bytes) : errno;
    if (S_ISREG(status.st_mode) || use == FILE_DISPOSABLE)
        return replace(use, path, &status, bytes);
    return S_ISLNK(status.st_mode) ? write_through_link(use, path, bytes)
                                   : write_directly(path, bytes);
}

static bool check_written(const char *path, int cause, DioError *error) {
    if (cause == 0) return true;
    const char *way_out = cause == ENOENT   ? "create its folder first"
                          : cause == ENOSPC ? "free some space"
                                            : "choose another place";
    return error_set(error, DIO_ERROR_IO, "%s: cannot be written: %s; %s", path, strerror(cause),
                     way_out);
}

bool file_write_as(FileUse use, const char *path, Bytes bytes, DioError *error) {
    return check_written(path, write_any(use, path, bytes), error);
}

bool file_writer_begin(FileWriter *writer, const char *path, DioError *error) {
    *writer = (FileWriter){.file = -1, .path = malloc(2 * (size_t)PATH_MAX)};
    if (!writer->path) return error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", path);
    writer->temporary = writer->path + PATH_MAX;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !check_regular(path, &old, error)) return false;
    if (!realpath(path, writer->path) &&
        text_format(writer->path, PATH_MAX, "%s", path) >= PATH_MAX)
        return check_written(path, ENAMETOOLONG, error);
    writer->file = create_temporary(FILE_LASTING, writer->path, writer->temporary);
    if (writer->file < 0) return check_written(path, errno, error);
    if (exists) fchmod(writer->file, old.st_mode & 0777);
    return true;
}

bool file_writer_add(FileWriter *writer, Bytes bytes, DioError *error) {
    if (writer->cause == 0) writer->cause = write_all(writer->file, bytes);
    return check_written(writer->path, writer->cause, error);
}

bool file_writer_end(FileWriter *writer, bool keep, DioError *error) {
    int cause = writer->file < 0
                    ? EBADF
                    : finish_replacing(FILE_LASTING, writer->file, keep ? writer->cause : ECANCELED,
                                       writer->temporary, writer->path);
    bool kept = keep && check_written(writer->path, cause, error);
    free(writer->path);
    return kept;
}

bool file_write_atomic(const char *path, const void *bytes, size_t size, DioError *error) {
    return file_write_as(FILE_LASTING, path, (Bytes){bytes, size}, error);
}

// The name is claimed with an empty file first, since rename would replace whatever has it.
static int move_to_free_name(const char *path, const char *name) {
    int file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) return errno;
    close(file);
    if (rename(path, name) == 0) return 0;
    int cause = errno;
    unlink(name);
    return cause;
}

bool file_set_aside(const char *path, const char *label, unsigned *number, DioError *error) {
    int cause = EEXIST;
    for (*number = 0; cause == EEXIST;) {
        char name[PATH_MAX];
        bool fits = text_format(name, sizeof name, "%s.%s-%u", path, label, ++*number) < PATH_MAX;
        cause = fits ? move_to_free_name(path, name) : ENAMETOOLONG;
    }
    return cause == 0 ||
           error_set(error, DIO_ERROR_IO, "%s: cannot be set aside: %s", path, strerror(cause));
}
