// Telling UTF-8 from other bytes.
#ifndef DIORAMA_CORE_UTF8_H
#define DIORAMA_CORE_UTF8_H

#include <stdbool.h>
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

static inline bool utf8_is_valid(const char *text) {
    while (*text && utf8_length(text) > 0) text += utf8_length(text);
    return *text == '\0';
}

// Writes the two bytes of the character that a byte above 127 is in Latin-1, and gives their end.
static inline char *utf8_put_latin_1(char *out, char byte) {
    *out++ = (char)(0xC0 | (uint8_t)byte >> 6);
    *out++ = (char)((uint8_t)byte & 0xBF);
    return out;
}

// `out` has room for twice the text, and a NUL.
static inline void utf8_from_latin_1(const char *text, char *out) {
    for (; *text; text++) {
        if ((uint8_t)*text < 0x80)
            *out++ = *text;
        else
            out = utf8_put_latin_1(out, *text);
    }
    *out = '\0';
}

#endif
