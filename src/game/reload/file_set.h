// Files that are watched together.
#ifndef DIORAMA_GAME_RELOAD_FILE_SET_H
#define DIORAMA_GAME_RELOAD_FILE_SET_H

#include "core/file_record.h"
#include "core/watch.h"

// A zeroed one is empty.
typedef struct FileSet {
    Arena arena;
    SeenFile *items;
    uint32_t count, watched; // the first so many have been added to the watch
} FileSet;

// Copies them into an empty set, but for those in packs, which never change. This and the next are
// false if there is no memory.
bool file_set_fill(FileSet *set, SeenFiles files);
bool file_set_watch(FileSet *set, Watch *watch);

void file_set_clear(FileSet *set, Watch *watch);

// Whether the last wait told of any.
bool file_set_has_changed(const FileSet *set, const Watch *watch);

// Whether those that were read are still as they were then. It looks at the disk.
bool file_set_is_as_read(const FileSet *set);

#endif
