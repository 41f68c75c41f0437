// JSON and XML in a test's C strings are written with ' for ".
#ifndef DIORAMA_TESTS_QUOTES_H
#define DIORAMA_TESTS_QUOTES_H

#include "core/text.h"

#include <string.h>

static inline void double_quotes(char *text) {
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
}

// Declares `text`, in a function whose last named parameter is `format`.
#define FORMAT_QUOTED(text, format)                                                                \
    char text[4096];                                                                               \
    va_list text##_arguments;                                                                      \
    va_start(text##_arguments, format);                                                            \
    text_format_list(text, sizeof(text), format, text##_arguments);                                \
    va_end(text##_arguments);                                                                      \
    double_quotes(text)

#endif
