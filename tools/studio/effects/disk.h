// Keeping an open effect and its file in step, without losing what either has.
#ifndef DIORAMA_STUDIO_EFFECTS_DISK_H
#define DIORAMA_STUDIO_EFFECTS_DISK_H

#include "tuning.h"

// The first reading. A failure leaves no effect, and DISK_UNREADABLE.
void disk_open(Document *document);

// Takes up a change to the file if there are no edits, and else sets Tuning.disk. True if it did.
bool disk_follow(Document *document);

// Refuses to write over a change that has not been taken up.
bool disk_save(Document *document, DioError *error);

// The user's two answers to such a change. Undo brings the edits back after the first.
void disk_take_theirs(Document *document);
void disk_save_mine(Document *document);

#endif
