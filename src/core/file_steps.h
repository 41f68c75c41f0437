// Single steps on the disk, for a caller that puts them in an order of its own. None follows a link
// at the path's end. Errors start with the path.
#ifndef DIORAMA_CORE_FILE_STEPS_H
#define DIORAMA_CORE_FILE_STEPS_H

#include "core/file.h"

// Whether anything has the name, be it a link that leads nowhere.
bool file_name_is_taken(const char *path);

// A new file, whose bytes are only on their way to the disk, so that several can go together. A
// failure may leave part of it.
bool file_create(const char *path, Bytes bytes, DioError *error);

// Waits until they are there.
bool file_sync(const char *path, DioError *error);

bool file_move(const char *from, const char *to, DioError *error);

// A file or an empty folder. It is no failure if there is none.
bool file_remove(const char *path, DioError *error);

// Gives `to` the permissions of `from`, if that is a regular file and the system lets it.
void file_copy_mode(const char *from, const char *to);

// Sets its time to now.
bool file_touch(const char *path, DioError *error);

// With the folders above it, as open to others as the user's umask allows. It may exist already.
bool folder_make(const char *path, DioError *error);

bool file_is_link(const char *path);

#endif
