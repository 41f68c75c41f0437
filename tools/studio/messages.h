// What the studio and the engine have said lately.
#ifndef DIORAMA_STUDIO_MESSAGES_H
#define DIORAMA_STUDIO_MESSAGES_H

#include <diorama/base.h>

enum { MESSAGES_KEPT = 200 };

typedef struct Message {
    DioLogLevel level;
    int repeats;
    char text[sizeof(DioError)];
} Message;

// Start it zeroed.
typedef struct Messages {
    Message ring[MESSAGES_KEPT];
    size_t total;
    size_t unseen_errors;
} Messages;

// `messages` is a Messages, so that this serves as a DioLogCallback.
void messages_add(DioLogLevel level, const char *text, void *messages);

// 0 is the newest. NULL past the oldest that is kept.
const Message *messages_at(const Messages *messages, size_t age);

#endif
