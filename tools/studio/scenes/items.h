// Edits of a scene's tree. Each reports its own failure, and selects what it makes.
#ifndef DIORAMA_STUDIO_SCENES_ITEMS_H
#define DIORAMA_STUDIO_SCENES_ITEMS_H

#include "editor.h"

typedef enum Relation { BEFORE_ITEM, INSIDE_ITEM, AFTER_ITEM } Relation;

// In plain words, such as "Point Light".
const char *item_kind_label(DioSceneItemKind kind);

// A group, a light or a camera, where the view is looking; a camera takes the view's own place.
void items_add(SceneEditor *editor, DioSceneItemKind kind);

// A file: at a point of the world, or else at the origin of the parent that it gets.
void items_place_at(SceneEditor *editor, const char *path, DioVec3 point);
void items_place_by(SceneEditor *editor, const char *path, Relation relation, DioId other);

// It stays where it is in the world.
void items_move(SceneEditor *editor, DioId item, Relation relation, DioId other);
bool items_holds(SceneEditor *editor, DioId item, DioId inner);

// These four do nothing unless a whole item is selected.
bool items_can_edit(SceneEditor *editor);
void items_duplicate(SceneEditor *editor);
void items_delete(SceneEditor *editor);
void items_rename(SceneEditor *editor, const char *name);
void items_group(SceneEditor *editor);

// Puts the selection where the view's camera is, facing as that does.
void items_move_to_view(SceneEditor *editor);

// With `all`, every item that has the same file.
void items_relink(SceneEditor *editor, DioId item, const char *path, bool all);

// The kinds of entry that an item could be linked to.
unsigned items_linkable_kinds(DioSceneItemKind kind);

#endif
