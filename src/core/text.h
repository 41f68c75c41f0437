// Text and numbers that do not depend on the host program's locale.
#ifndef DIORAMA_CORE_TEXT_H
#define DIORAMA_CORE_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))

// snprintf in the C locale. Returns the length that the whole text has. Text that does not fit is
// cut between characters, so valid UTF-8 stays valid.
size_t text_format(char *out, size_t capacity, const char *format, ...) PRINTF_LIKE(3, 4);
size_t text_format_list(char *out, size_t capacity, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

// Appends `item` to a comma-separated list, which ends in "..." once it is full.
void text_list_append(char *list, size_t capacity, const char *item);

// True if all of `text` is one number.
bool text_to_double(const char *text, double *number);

typedef struct NumberText {
    char chars[32];
} NumberText;

// In the fewest digits that read back as the same number.
NumberText text_of_float(float number);
NumberText text_of_double(double number);

// ASCII letters only: in a Turkish locale strcasecmp does not match "I" with "i".
char text_lower(char letter);
bool text_equal_ignoring_case(const char *a, const char *b);

// NULL if there is no memory. Free it with free().
char *text_copy(const char *text);

#endif
