// A drag of the gizmo, as an edit of the scene: one step of undo, or none if it is cancelled.
#ifndef DIORAMA_STUDIO_SCENES_GESTURES_H
#define DIORAMA_STUDIO_SCENES_GESTURES_H

#include "editor.h"

void gesture_begin(SceneEditor *editor, const Handle *handle, DioVec2 pointer);

// These do nothing unless one is under way.
void gesture_follow(SceneEditor *editor, DioVec2 pointer, bool snaps);
void gesture_end(SceneEditor *editor);
void gesture_cancel(SceneEditor *editor);

#endif
