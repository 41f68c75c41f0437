// Undo and redo, as snapshots of a document's text.
#ifndef DIORAMA_STUDIO_HISTORY_H
#define DIORAMA_STUDIO_HISTORY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Snapshot {
    char *text;
    char edit[64]; // that led to it, such as "Move Fox"
} Snapshot;

// Start it zeroed. The oldest snapshots go once they all take too much memory.
typedef struct History {
    Snapshot *snapshots;
    size_t count, current;
    char *saved; // the text that the file has
} History;

// Adds a snapshot after the current one, in place of any that were undone, unless the text is the
// same. False if there is no memory.
bool history_record(History *history, const char *edit, const char *text);

// False if there is no memory.
bool history_mark_saved(History *history);

// Replaces the current snapshot's text, with no step to undo. False if there is no memory.
bool history_amend(History *history, const char *text);

bool history_has_unsaved(const History *history);

// The edit that a step of -1 would undo, or one of 1 redo; NULL if there is none.
const char *history_edit_at(const History *history, int step);

void history_release(History *history);

#endif
