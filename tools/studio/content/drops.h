// Files that are dropped on the window, seen to one at a time. Reading and copying are done in the
// background.
#ifndef DIORAMA_STUDIO_CONTENT_DROPS_H
#define DIORAMA_STUDIO_CONTENT_DROPS_H

#include "copy_plan.h"

typedef enum DropStage {
    DROP_NONE,
    DROP_READING,
    DROP_ASKING,
    DROP_COPYING,
    DROP_REFUSED
} DropStage;

// What the dialog shows.
typedef struct DropStatus {
    DropStage stage;
    Path source;
    int waiting;                     // models behind this one
    char typed[1024];                // where it is to go; the dialog edits this
    const DioReferences *references; // from DROP_ASKING on
    CopyPlan plan;                   // the last good one
    bool is_plan_current;            // it is for what is typed now
    DioError problem;                // with what is typed, or why it is refused; or DIO_OK
    float copied;                    // from 0 to 1
} DropStatus;

typedef struct Drops Drops;

// NULL if there is no memory.
Drops *drops_create(Studio *studio);

// Cancels a copy that is under way.
void drops_destroy(Drops *drops);

void drops_add(Drops *drops, const char *path);

// Gives a file that is now imported and listed, and should be selected; or NULL. It lasts until the
// next call.
const char *drops_update(Drops *drops);

DropStatus *drops_status(Drops *drops);

// Copies, once the plan is current. Only `replaces` lets it replace the files that the plan says.
void drops_agree(Drops *drops, bool replaces);

// Gives up on this file, or on all that wait too.
void drops_cancel(Drops *drops, bool all);

#endif
