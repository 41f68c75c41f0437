// Taking turns with other processes. A lock ends with its process, however that ends.
#ifndef DIORAMA_CORE_FILE_LOCK_H
#define DIORAMA_CORE_FILE_LOCK_H

#include <diorama/base.h>

typedef struct FileLock {
    int file;
} FileLock;

// Makes the file at `path` if need be, and leaves it there. Waits for up to `seconds`.
bool file_lock(FileLock *lock, const char *path, int seconds, DioError *error);

// The same on a folder, in which it leaves nothing.
bool file_lock_folder(FileLock *lock, const char *path, int seconds, DioError *error);

// One that readers share, and that keeps file_lock waiting. It writes nothing: if the file cannot
// be opened, it succeeds with a lock whose `file` is -1.
bool file_lock_shared(FileLock *lock, const char *path, int seconds, DioError *error);

// Whether anyone has the lock at this moment.
bool file_is_locked(const char *path);

void file_unlock(FileLock lock);

#endif
