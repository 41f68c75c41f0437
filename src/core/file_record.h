// The files that one load read or looked for, as they were at that moment.
#ifndef DIORAMA_CORE_FILE_RECORD_H
#define DIORAMA_CORE_FILE_RECORD_H

#include "core/arena.h"
#include "core/array.h"
#include "core/file_stamp.h"

#include <pthread.h>

typedef struct SeenFile {
    const char *path; // as the load spelled it, so it may start from the working folder
    FileStamp stamp;  // from before the first read, so a later change always shows
    bool was_read;    // else it was only looked for, and may be absent
    bool is_packed;
} SeenFile;

typedef struct SeenFiles {
    const SeenFile *items; // by path, each once
    uint32_t count;
} SeenFiles;

// Several threads may add to one.
typedef struct FileRecord {
    pthread_mutex_t lock;
    Arena paths;
    ARRAY(SeenFile) seen;
    bool out_of_memory;
    // May be NULL. It is told of each reference that path_resolve finds, on that one's thread.
    void (*on_reference)(const char *referrer, const char *text, const char *found, void *user);
    void *user;
} FileRecord;

void file_record_init(FileRecord *record);
void file_record_release(FileRecord *record);

// `record` may be NULL.
void file_record_add(FileRecord *record, SeenFile file);

// A copy in `arena`. False if memory ran out, now or while recording.
bool file_record_list(FileRecord *record, Arena *arena, SeenFiles *files);

#endif
