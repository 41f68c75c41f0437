#include "core/text.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// uselocale changes this thread alone, and only until leave_c_locale.
typedef struct LocaleScope {
    locale_t c_locale, before;
} LocaleScope;

static LocaleScope enter_c_locale(void) {
    LocaleScope scope = {newlocale(LC_ALL_MASK, "C", (locale_t)0), (locale_t)0};
    if (scope.c_locale) scope.before = uselocale(scope.c_locale);
    return scope;
}

static void leave_c_locale(LocaleScope scope) {
    if (!scope.c_locale) return;
    uselocale(scope.before);
    freelocale(scope.c_locale);
}

static void drop_cut_character(char *text, size_t length) {
    size_t start = length;
    while (start > 0 && ((unsigned char)text[start - 1] & 0xC0) == 0x80) start--;
    if (start == 0) return;
    unsigned char lead = (unsigned char)text[start - 1];
    size_t trailing = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : lead >= 0xC0 ? 1 : 0;
    if (length - start < trailing) text[start - 1] = '\0';
}

size_t text_format_list(char *out, size_t capacity, const char *format, va_list arguments) {
    LocaleScope scope = enter_c_locale();
    int length = vsnprintf(out, capacity, format, arguments);
    leave_c_locale(scope);
    if (length < 0) {
        if (capacity > 0) out[0] = '\0';
        return 0;
    }
    if (capacity > 0 && (size_t)length >= capacity) drop_cut_character(out, capacity - 1);
    return (size_t)length;
}

size_t text_format(char *out, size_t capacity, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = text_format_list(out, capacity, format, arguments);
    va_end(arguments);
    return length;
}

void text_list_append(char *list, size_t capacity, const char *item) {
    static const char more[] = ", ...";
    size_t length = strlen(list);
    if (length >= 3 && strcmp(list + length - 3, "...") == 0) return;
    bool fits = length + 2 + strlen(item) + sizeof more <= capacity;
    text_format(list + length, capacity - length, "%s%s", length ? ", " : "", fits ? item : "...");
}

bool text_to_double(const char *text, double *number) {
    char *end = NULL;
    LocaleScope scope = enter_c_locale();
    *number = strtod(text, &end);
    leave_c_locale(scope);
    return end != text && *end == '\0';
}

char text_lower(char letter) {
    if (letter < 'A' || letter > 'Z') return letter;
    return (char)(letter - 'A' + 'a');
}

bool text_equal_ignoring_case(const char *a, const char *b) {
    while (*a && text_lower(*a) == text_lower(*b)) {
        a++;
        b++;
    }
    return *a == *b;
}

char *text_copy(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    if (copy) memcpy(copy, text, size);
    return copy;
}

static NumberText shortest_text(double number, int least_digits, int most_digits, bool is_float) {
    NumberText text;
    for (int digits = least_digits; digits <= most_digits; digits++) {
        double back = 0;
        text_format(text.chars, sizeof text.chars, "%.*g", digits, number);
        if (text_to_double(text.chars, &back) && (is_float ? (float)back : back) == number) break;
    }
    return text;
}

NumberText text_of_float(float number) { return shortest_text(number, 6, 9, true); }

NumberText text_of_double(double number) { return shortest_text(number, 15, 17, false); }
