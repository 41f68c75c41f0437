// The system's notifications about folders, and sleeping until one comes.
#ifndef DIORAMA_CORE_WATCH_HINTS_H
#define DIORAMA_CORE_WATCH_HINTS_H

#include <diorama/base.h>

enum { HINTS_NO_FOLDER = -1, HINTS_REFUSED = -2 };

typedef struct Hints {
    int source; // -1 where there are none, or DIORAMA_WATCH is "poll"
    int alarm[2];
} Hints;

typedef enum HintKind {
    HINT_WRITING, // the file is open, and more may come
    HINT_WRITTEN, // it was closed, made, moved or deleted
    HINT_TOUCHED,
    HINT_ANYTHING, // folders changed, or hints were lost; it has no folder or name
} HintKind;

typedef struct Hint {
    HintKind kind;
    int folder;
    const char *name;
} Hint;

bool hints_open(Hints *hints, DioError *error);
void hints_close(Hints *hints);

// A number that is the same for every path to one folder, or one of the two failures above.
int hints_subscribe(Hints *hints, const char *folder);
void hints_unsubscribe(Hints *hints, int folder);

// Gives some of those that have come, without waiting.
void hints_take(Hints *hints, void (*take)(void *context, Hint hint), void *context);

// Until a hint comes, at most. False if it was interrupted.
bool hints_sleep(Hints *hints, double seconds);
void hints_interrupt(Hints *hints);

#endif
