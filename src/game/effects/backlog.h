// The log's callback may destroy nodes and assets, so what is said while effects are in hand waits.
#ifndef DIORAMA_GAME_EFFECTS_BACKLOG_H
#define DIORAMA_GAME_EFFECTS_BACKLOG_H

#include "core/array.h"
#include "core/error.h"

typedef struct Saying {
    DioLogLevel level;
    char *text;
} Saying;

typedef struct Backlog {
    Log *log, own; // the second is the game's
    ARRAY(Saying) sayings;
} Backlog;

void backlog_open(Backlog *backlog, Log *log);

// Gives the log back, and says it all.
void backlog_close(Backlog *backlog);

#endif
