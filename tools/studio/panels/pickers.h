// Choosing an asset, or the path of a new file.
#ifndef DIORAMA_STUDIO_PANELS_PICKERS_H
#define DIORAMA_STUDIO_PANELS_PICKERS_H

#include "widgets.h"

extern "C" {
#include "../content/content.h"
}

// In both, `kinds` has a bit for each DioProjectEntryKind, as KINDS_MODELS does. Where prefabs are
// wanted, a source stands for its prefab. They give an absolute path that lasts as long as the
// studio, in the frame in which the user chooses; otherwise null.

// A box that shows `current`, which may be null. It opens a list with a search, and takes drops. If
// it may be empty, the list has "None", which gives "". Its places are "pick: " and the name, and
// "choice: " and each path from the root.
const char *pick_asset(Studio *studio, const char *name, unsigned kinds, const char *current,
                       bool may_be_empty = true);

// Makes the last item take drops from the browser.
const char *take_dropped_asset(Studio *studio, unsigned kinds);

// Start it zeroed, and keep it between frames.
struct PathQuestion {
    bool is_open;
    char typed[1024], ending[32];
    Path answer;
};

// Opens the dialog. `suggested` is absolute or counts from the root, and its ending is the one that
// the file must have.
void ask_for_path(Studio *studio, PathQuestion &question, const char *suggested);

// Call it in each frame. Once the user agrees, it gives an absolute path in the project, whose
// folders exist; otherwise null. Its places are "path", `verb` and "Cancel"; for a file that
// exists, "Replace" stands in for the verb, and Enter does not press it.
const char *show_path_question(Studio *studio, PathQuestion &question, const char *title,
                               const char *verb);

// The dialog's field. True when the user presses Enter in it.
bool path_field(char *typed, size_t capacity);

#endif
