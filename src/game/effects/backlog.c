#include "game/effects/backlog.h"

#include "core/text.h"

#include <stdlib.h>

static void put_off(DioLogLevel level, const char *message, void *user) {
    Backlog *backlog = user;
    char *text = text_copy(message);
    if (text && !ARRAY_PUSH(backlog->sayings, (Saying){level, text})) free(text);
}

void backlog_open(Backlog *backlog, Log *log) {
    *backlog = (Backlog){.log = log, .own = *log};
    *log = (Log){put_off, backlog};
}

void backlog_close(Backlog *backlog) {
    *backlog->log = backlog->own;
    for (uint32_t i = 0; i < backlog->sayings.count; i++) {
        Saying saying = backlog->sayings.items[i];
        log_write(backlog->log, saying.level, "%s", saying.text);
        free(saying.text);
    }
    free(backlog->sayings.items);
}
