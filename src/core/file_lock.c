#include "core/file_lock.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

static bool take(const FileLock *lock, int how, const char *path, int seconds, DioError *error) {
    if (lock->file < 0) {
        return error_set(error, DIO_ERROR_IO, "%s: cannot be written: %s; check its folder", path,
                         strerror(errno));
    }
    // By asking again and again, or a process that is stopped in a debugger would hang this one.
    for (int waited = 0; waited <= seconds * 1000; waited++) {
        // A file system that has no locks is still worth writing to.
        if (flock(lock->file, how | LOCK_NB) == 0 || errno != EWOULDBLOCK) return true;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    close(lock->file);
    return error_set(error, DIO_ERROR_IO,
                     "%s: another process has held this lock for %d seconds; close it", path,
                     seconds);
}

bool file_lock(FileLock *lock, const char *path, int seconds, DioError *error) {
    lock->file = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK, 0666);
    return take(lock, LOCK_EX, path, seconds, error);
}

bool file_lock_folder(FileLock *lock, const char *path, int seconds, DioError *error) {
    lock->file = open(*path ? path : ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return take(lock, LOCK_EX, path, seconds, error);
}

bool file_lock_shared(FileLock *lock, const char *path, int seconds, DioError *error) {
    lock->file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK | O_NOFOLLOW);
    return lock->file < 0 || take(lock, LOCK_SH, path, seconds, error);
}

bool file_is_locked(const char *path) {
    FileLock lock = {open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK | O_NOFOLLOW)};
    bool is_held =
        lock.file >= 0 && flock(lock.file, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    file_unlock(lock);
    return is_held;
}

void file_unlock(FileLock lock) {
    if (lock.file < 0) return;
    flock(lock.file, LOCK_UN); // closing is not enough if the process has forked meanwhile
    close(lock.file);
}
