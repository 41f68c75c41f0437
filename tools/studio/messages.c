#include "messages.h"

#include <stdio.h>
#include <string.h>

const Message *messages_at(const Messages *messages, size_t age) {
    if (age >= messages->total || age >= MESSAGES_KEPT) return NULL;
    return &messages->ring[(messages->total - 1 - age) % MESSAGES_KEPT];
}

void messages_add(DioLogLevel level, const char *text, void *messages) {
    Messages *own = messages;
    Message *last = own->total ? &own->ring[(own->total - 1) % MESSAGES_KEPT] : NULL;
    if (last && last->level == level && strcmp(last->text, text) == 0) {
        last->repeats++;
        return;
    }
    Message *message = &own->ring[own->total++ % MESSAGES_KEPT];
    *message = (Message){.level = level};
    snprintf(message->text, sizeof message->text, "%s", text);
    own->unseen_errors += level == DIO_LOG_ERROR;
}
