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
    const char *root; // the project's folder, which is left out of paths; or NULL
    Message ring[MESSAGES_KEPT];
    size_t total;
    size_t unseen_errors;
} Messages;

// Copies the text, with the paths in it counted from `root`, which may be NULL.
void shorten_paths(const char *root, const char *text, char *shorter, size_t capacity);

// `messages` is a Messages, so that this serves as a DioLogCallback.
void messages_add(DioLogLevel level, const char *text, void *messages);

// 0 is the newest. NULL past the oldest that is kept.
const Message *messages_at(const Messages *messages, size_t age);

#endif
