// How a scene's file stands to what the editor last read or wrote.
#ifndef DIORAMA_STUDIO_SCENES_SCENE_FILE_H
#define DIORAMA_STUDIO_SCENES_SCENE_FILE_H

#include <diorama/base.h>

typedef struct SceneEditor SceneEditor;

typedef enum SceneFileState {
    SCENE_FILE_AGREES,
    SCENE_FILE_GONE,
    SCENE_FILE_DIFFERS, // from a scene that has edits of its own
    SCENE_FILE_DAMAGED, // it has changed, and cannot be read
} SceneFileState;

typedef struct SceneFileWatch {
    SceneFileState state;
    DioError damage;
    uint64_t known, judged; // hashes of its bytes: as read or written, and as `state` is about
    uint64_t stamp;         // of its size and time, when it was last looked at
    float seconds_unseen;
    char *lost_text; // what the history had as saved, while the file is gone
} SceneFileWatch;

// Reads the file in place of the scene, as a step that can be undone. A failure is kept in
// `damage`.
void scene_file_take_up(SceneEditor *editor);

// Takes up a changed file if the scene has no edits, and otherwise notes that it differs.
void scene_file_watch(SceneEditor *editor, float seconds);

// Fails if the file has changed since it was read.
bool scene_file_save(SceneEditor *editor, DioError *error);

// Saves, whatever is there.
void scene_file_overwrite(SceneEditor *editor);

#endif
