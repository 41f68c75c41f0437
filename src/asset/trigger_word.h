// Telling a trigger by its class or its name, for the levels that run one and the packs that
// follow it.
#ifndef DIORAMA_ASSET_TRIGGER_WORD_H
#define DIORAMA_ASSET_TRIGGER_WORD_H

#include <stdbool.h>
#include <string.h>

// Blender tells namesakes apart by an ending such as ".001".
static inline bool is_trigger_word(const char *word) {
    static const char stem[] = "Trigger";
    if (strncmp(word, "me.", 3) == 0) word += 3;
    if (strncmp(word, stem, sizeof stem - 1) != 0) return false;
    word += sizeof stem - 1;
    return !word[0] || (word[0] == '.' && word[1] && !word[1 + strspn(word + 1, "0123456789")]);
}

#endif
