#include "core/name_likeness.h"

#include "core/text.h"
#include "core/utf8.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST_NAME = 255, MOST_CODES = 4 * LONGEST_NAME };

static bool is_ascii(const char *text) {
    while (*text && (uint8_t)*text < 0x80) text++;
    return *text == '\0';
}

// The count of codes; 0 for what is too long to be a file's name.
static size_t fold(const char *name, utf8proc_int32_t codes[MOST_CODES]) {
    char converted[2 * LONGEST_NAME + 1];
    if (!utf8_is_valid(name)) {
        if (strlen(name) > LONGEST_NAME) return 0;
        utf8_from_latin_1(name, converted);
        name = converted;
    }
    utf8proc_ssize_t count =
        utf8proc_decompose((const utf8proc_uint8_t *)name, 0, codes, MOST_CODES,
                           UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    return count > 0 && count <= MOST_CODES ? (size_t)count : 0;
}

bool names_are_alike(const char *a, const char *b) {
    if (is_ascii(a) && is_ascii(b)) return text_equal_ignoring_case(a, b);
    utf8proc_int32_t first[MOST_CODES], second[MOST_CODES];
    size_t count = fold(a, first);
    return count > 0 && fold(b, second) == count &&
           memcmp(first, second, count * sizeof *first) == 0;
}
