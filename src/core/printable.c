#include "core/printable.h"

#include "core/utf8.h"

#include <stdbool.h>

static uint32_t code_of(const char *text, size_t length) {
    uint32_t code = (uint8_t)text[0] & (length == 1 ? 0x7FU : 0x7FU >> length);
    for (size_t i = 1; i < length; i++) code = code << 6 | ((uint8_t)text[i] & 0x3FU);
    return code;
}

// Unicode's controls, its separators of lines and paragraphs, and its Bidi_Control property.
static bool is_control(uint32_t code) {
    return code < ' ' || (code >= 0x7F && code <= 0x9F) || code == 0x61C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

void text_make_printable(char *text) {
    char *end = text;
    while (*text) {
        size_t length = utf8_length(text);
        if (length == 0 || is_control(code_of(text, length))) {
            *end++ = '?';
            text += length ? length : 1;
        } else {
            while (length-- > 0) *end++ = *text++;
        }
    }
    *end = '\0';
}
