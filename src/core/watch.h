// Noticing that files have changed, once they have stopped changing.
//
// What is told always comes from comparing a file with how it was. The system's notifications only
// say where to look sooner, so nothing is missed where they are absent, run out or get lost.
#ifndef DIORAMA_CORE_WATCH_H
#define DIORAMA_CORE_WATCH_H

#include "core/file_stamp.h"

#include <diorama/base.h>

#define WATCH_SETTLE_SECONDS 0.25

// It has no thread of its own, and but for watch_interrupt serves one at a time.
typedef struct Watch Watch;

typedef enum WatchKind { WATCH_NEW, WATCH_CHANGED, WATCH_MOVED, WATCH_DELETED } WatchKind;

typedef struct WatchChange {
    WatchKind kind;
    const char *path;
    const char *old_path; // of one that moved
} WatchChange;

typedef struct WatchChanges {
    const WatchChange *items; // by path
    uint32_t count;
} WatchChanges;

// A file has settled when it has stayed the same for `settle` seconds. NULL on failure.
Watch *watch_create(double settle, DioError *error);
void watch_destroy(Watch *watch);

// Every file in and below a folder, from how it is now. Hidden names and links to folders are
// passed over. False if there is no memory.
bool watch_add_folder(Watch *watch, const char *path);

// One file, which need not exist; it has changed already if it is not `as_read`. False if there is
// no memory. Each call that succeeds is undone by one watch_forget_file.
bool watch_add_file(Watch *watch, const char *path, FileStamp as_read);
void watch_forget_file(Watch *watch, const char *path);

// Waits until files have changed and settled, and gives those that did so together. They last until
// the next wait. None after `seconds`, which may be INFINITY, or after an interrupt.
WatchChanges watch_wait(Watch *watch, double seconds);

// Whether the last wait told of this path, as a change's path or its old one.
bool watch_told_of(const Watch *watch, const char *path);

// From any thread: ends the wait that is under way, or else the next.
void watch_interrupt(Watch *watch);

#endif
