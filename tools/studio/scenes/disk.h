// How a scene's file stands to what the editor last read or wrote.
#ifndef DIORAMA_STUDIO_SCENES_DISK_H
#define DIORAMA_STUDIO_SCENES_DISK_H

#include <diorama/base.h>

typedef struct SceneEditor SceneEditor;

typedef enum DiskState {
    DISK_AGREES,
    DISK_GONE,
    DISK_DIFFERS, // from a scene that has edits of its own
    DISK_DAMAGED, // it has changed, and cannot be read
} DiskState;

typedef struct Disk {
    DiskState state;
    DioError damage;
    uint64_t known, judged; // hashes of its bytes: as read or written, and as `state` is about
    uint64_t stamp;         // of its size and time, when it was last looked at
    float seconds_unseen;
} Disk;

// Reads the file in place of the scene, as a step that can be undone. A failure is kept in
// `damage`.
void disk_take_up(SceneEditor *editor);

// Takes up a changed file if the scene has no edits, and otherwise notes that it differs.
void disk_watch(SceneEditor *editor, float seconds);

// Fails if the file has changed since it was read.
bool disk_save(SceneEditor *editor, DioError *error);

// Saves, whatever is there.
void disk_overwrite(SceneEditor *editor);

#endif
