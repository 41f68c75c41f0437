// Keeps an open document and its file in step, without losing what either has. It serves the kinds
// that have `read` and `write`.
#ifndef DIORAMA_STUDIO_DISK_H
#define DIORAMA_STUDIO_DISK_H

#include <diorama/base.h>

typedef struct Document Document;

typedef enum DiskState {
    DISK_AGREES,
    DISK_GONE,
    DISK_DIFFERS, // from a document that has edits of its own
    DISK_DAMAGED, // it has changed, and cannot be read
} DiskState;

typedef struct Disk {
    DiskState state;
    DioError damage;
    bool was_read;          // ever; until then the document is empty
    uint64_t known, judged; // hashes of its bytes: as read or written, and as `state` is about
    uint64_t stamp;         // of its size and time, when it was last looked at
    float seconds_unseen;
} Disk;

// These three are true if the document now holds what was read from the file.

// Reads it in place of the document, as a step that can be undone. A failure is kept in `damage`.
bool disk_take_up(Document *document);

// Takes up a changed file if the document has no edits, and otherwise notes that it differs.
bool disk_follow(Document *document);

// The same for each frame: it looks a few times a second.
bool disk_watch(Document *document, float seconds);

// A kind's `save`. It fails if the file has changed since it was read.
bool disk_save(Document *document, DioError *error);

// Saves, whatever is there.
void disk_overwrite(Document *document);

#endif
