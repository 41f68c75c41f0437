// A scene that is open: what is selected in it, and the nodes that show it.
#ifndef DIORAMA_STUDIO_SCENES_EDITOR_H
#define DIORAMA_STUDIO_SCENES_EDITOR_H

#include "../preview/overlays.h"
#include "gizmo.h"
#include "outline.h"
#include "sight.h"
#include "values.h"

enum { TARGET_CAPACITY = 4096 };

typedef struct Selection {
    DioId item;                   // null for the scene itself, which is to select nothing
    char target[TARGET_CAPACITY]; // "" for the whole item
    DioNode node;                 // null for nothing, and for an emitter
} Selection;

struct SceneEditor {
    Document *document;
    Studio *studio;
    DioApp *app;
    DioSceneFile *scene; // NULL until its file has been read
    DioNode root;        // null unless it is shown
    DioSubscription reloads;
    uint64_t content_revision;
    bool is_stale, is_check_due, is_paused;
    Selection selected;
    Gizmo gizmo;
    Outline outline;
    Values values;
    Sight sight;
    Overlays overlays;
};

static inline SceneEditor *scene_editor_of(const Document *document) {
    return (SceneEditor *)document->state;
}

// Brings the nodes and the lists up to date. Problems, if they may have changed, are looked for
// once the edit is finished.
void editor_refresh(SceneEditor *editor, bool may_change_problems);

// The null id selects nothing. `target` may be NULL.
void editor_select(SceneEditor *editor, DioId item, const char *target);

// NULL if nothing is selected. It lasts until the next edit.
const DioSceneItem *editor_selected_item(SceneEditor *editor);
bool editor_is_selected(const SceneEditor *editor, DioId item, const char *target);

// Its name; or without one, that of its file or its kind.
const char *item_label(const DioSceneItem *item);

// Of the selected item or target, for the name of an edit.
const char *editor_selected_name(SceneEditor *editor);

// Holds clips and effects still.
void editor_set_paused(SceneEditor *editor, bool is_paused);

#endif
