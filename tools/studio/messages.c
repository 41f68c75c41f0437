#include "messages.h"

#include <string.h>

const Message *messages_at(const Messages *messages, size_t age) {
    if (age >= messages->total || age >= MESSAGES_KEPT) return NULL;
    return &messages->ring[(messages->total - 1 - age) % MESSAGES_KEPT];
}

void shorten_paths(const char *root, const char *text, char *shorter, size_t capacity) {
    size_t length = root ? strlen(root) : 0, end = 0;
    for (const char *c = text; *c && end + 1 < capacity;) {
        bool starts_word = c == text || strchr(" \"'(", c[-1]);
        if (length && starts_word && strncmp(c, root, length) == 0 && c[length] == '/')
            c += length + 1;
        else
            shorter[end++] = *c++;
    }
    shorter[end] = '\0';
}

void messages_add(DioLogLevel level, const char *text, void *messages) {
    Messages *own = messages;
    Message message = {.level = level};
    shorten_paths(own->root, text, message.text, sizeof message.text);
    Message *last = own->total ? &own->ring[(own->total - 1) % MESSAGES_KEPT] : NULL;
    if (last && last->level == level && strcmp(last->text, message.text) == 0) {
        last->repeats++;
        return;
    }
    own->ring[own->total++ % MESSAGES_KEPT] = message;
    own->unseen_errors += level == DIO_LOG_ERROR;
}
