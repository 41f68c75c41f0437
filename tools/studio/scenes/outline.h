// The rows of a scene's tree: its items, and the parts of those that are opened up.
#ifndef DIORAMA_STUDIO_SCENES_OUTLINE_H
#define DIORAMA_STUDIO_SCENES_OUTLINE_H

#include <diorama/scene_file.h>

typedef struct SceneEditor SceneEditor;

typedef struct Fold {
    DioId item;
    bool is_closed, shows_parts;
} Fold;

typedef struct Row {
    Fold fold;
    DioSceneItemKind kind;
    int depth;
    char name[96];
    char *target; // NULL for an item
    bool has_children, has_problem, is_overridden;
} Row;

// Start it zeroed.
typedef struct Outline {
    Row *rows;
    Fold *folds; // of the items that the user has folded or opened up
    int row_count, row_capacity, fold_count, fold_capacity;
    bool is_stale, wants_scroll;
} Outline;

void outline_release(Outline *outline);

// Nothing else changes the rows, so they last through edits.
void outline_update(SceneEditor *editor);

void outline_fold(SceneEditor *editor, Fold fold);
void outline_reveal_selection(SceneEditor *editor);

#endif
