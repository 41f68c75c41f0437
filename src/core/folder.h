// The folders that the engine keeps files in: where they are, and looking after them.
#ifndef DIORAMA_CORE_FOLDER_H
#define DIORAMA_CORE_FOLDER_H

#include <diorama/base.h>

enum { PATH_CAPACITY = 4096 };

typedef enum UserFolder { USER_DATA, USER_CACHE } UserFolder;

// The path of `name` in one of the user's folders, as the XDG specification places them. Like the
// next function, it does not touch the disk.
bool folder_of_user(UserFolder which, const char *name, char path[PATH_CAPACITY], DioError *error);

// Where the running program's file is, without the last slash. False if that cannot be told.
bool folder_of_program(char path[PATH_CAPACITY]);

// A path that still leads there after the working folder has changed.
bool folder_make_absolute(const char *folder, char path[PATH_CAPACITY], DioError *error);

// With the folders above it, for the user alone. It may exist already.
bool folder_create(const char *path, DioError *error);

// Deletes files, the longest unused first, until the folder's add up to at most `most_bytes`.
void folder_trim(const char *path, uint64_t most_bytes);

// Counts as a use, for folder_trim.
void folder_mark_used(const char *file);

#endif
