// Telling UTF-8 from other bytes.
#ifndef DIORAMA_CORE_UTF8_H
#define DIORAMA_CORE_UTF8_H

#include <stddef.h>
#include <stdint.h>

// The bytes in the character that starts `text`, which ends in a NUL; 0 if none starts there.
static inline size_t utf8_length(const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) return 0;
    // The second byte's limits rule out overlong forms, surrogates and what is past U+10FFFF.
    unsigned low = bytes[0] == 0xE0 ? 0xA0 : bytes[0] == 0xF0 ? 0x90 : 0x80;
    unsigned high = bytes[0] == 0xED ? 0x9F : bytes[0] == 0xF4 ? 0x8F : 0xBF;
    if (bytes[1] < low || bytes[1] > high) return 0;
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    for (size_t i = 2; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
    }
    return length;
}

#endif
