// What a watch knows of each path.
#ifndef DIORAMA_CORE_WATCH_TABLE_H
#define DIORAMA_CORE_WATCH_TABLE_H

#include "core/array.h"
#include "core/file_stamp.h"

// The last two tell a file from another that was moved into its place with its time kept.
typedef struct Sight {
    FileStamp stamp;
    uint64_t inode;
    int64_t touched;
} Sight;

// A file; or a folder, whose path is empty or ends in a slash.
typedef struct Watched {
    struct Watched *next_in_bucket;
    uint32_t sweep;   // the last that came by it
    uint32_t holders; // calls that asked for this very path
    bool is_folder, is_in_tree;

    int hint_number; // a folder's

    Sight told, seen;
    double seen_since;
    uint32_t told_in; // the number of a wait
    bool is_pending;  // it has changed since it was told of
    bool is_open;     // for writing
    char path[];
} Watched;

// A zeroed one is empty.
typedef struct WatchTable {
    ARRAY(Watched *) all;
    Watched **buckets;
    uint32_t bucket_count;
} WatchTable;

Watched *watch_table_find(const WatchTable *table, const char *path);

// Zeroed if it is new. NULL if there is no memory.
Watched *watch_table_require(WatchTable *table, const char *path);

// The last of `all` takes its place.
void watch_table_remove(WatchTable *table, uint32_t index);

void watch_table_release(WatchTable *table);

#endif
