#include "history.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 256 << 20 };

static void forget_oldest(History *history) {
    size_t bytes = 0, first = history->count;
    while (first > 0 && (bytes < MOST_BYTES || first + 2 > history->count)) {
        bytes += strlen(history->snapshots[--first].text);
    }
    for (size_t i = 0; i < first; i++) free(history->snapshots[i].text);
    history->count -= first;
    memmove(history->snapshots, history->snapshots + first, history->count * sizeof(Snapshot));
}

bool history_record(History *history, const char *edit, const char *text) {
    size_t kept = history->count ? history->current + 1 : 0;
    if (kept && strcmp(history->snapshots[history->current].text, text) == 0) return true;
    Snapshot *snapshots = realloc(history->snapshots, (history->count + 1) * sizeof *snapshots);
    if (snapshots) history->snapshots = snapshots;
    Snapshot snapshot = {.text = snapshots ? strdup(text) : NULL};
    if (!snapshot.text) return false;
    snprintf(snapshot.edit, sizeof snapshot.edit, "%s", edit);
    while (history->count > kept) free(snapshots[--history->count].text);
    snapshots[history->count++] = snapshot;
    forget_oldest(history);
    history->current = history->count - 1;
    return true;
}

bool history_mark_saved(History *history) {
    if (history->count == 0) return true;
    char *copy = strdup(history->snapshots[history->current].text);
    if (!copy) return false;
    free(history->saved);
    history->saved = copy;
    return true;
}

bool history_amend(History *history, const char *text) {
    char *copy = strdup(text);
    if (!copy) return false;
    free(history->snapshots[history->current].text);
    history->snapshots[history->current].text = copy;
    return true;
}

bool history_has_unsaved(const History *history) {
    return history->count > 0 &&
           (!history->saved ||
            strcmp(history->saved, history->snapshots[history->current].text) != 0);
}

const char *history_edit_at(const History *history, int step) {
    size_t index = history->current + (step > 0);
    return index > 0 && index < history->count ? history->snapshots[index].edit : NULL;
}

void history_release(History *history) {
    for (size_t i = 0; i < history->count; i++) free(history->snapshots[i].text);
    free(history->snapshots);
    free(history->saved);
    *history = (History){0};
}
