#include "import/obj/scanner.h"

#include "core/utf8.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_EXACT_DIGITS = 18, LARGEST_EXACT_POWER = 22, LONGEST_NUMBER = 400 };

// A byte-order mark counts, since files get joined; so does a no-break space, from a web page.
static size_t blank_length(const char *at) {
    if ((unsigned char)*at <= ' ') return !is_line_end(*at);
    if (at[0] == '\xC2' && at[1] == '\xA0') return 2;
    return at[0] == '\xEF' && at[1] == '\xBB' && at[2] == '\xBF' ? 3 : 0;
}

static const char *after_line_end(const char *at) {
    return at + (at[0] == '\r' && at[1] == '\n' ? 2 : at[0] != '\0');
}

// The start of the next line if a backslash here continues this one, or NULL.
static const char *continuation(const char *at) {
    if (*at++ != '\\') return NULL;
    while (*at == ' ' || *at == '\t') at++;
    return is_line_end(*at) ? after_line_end(at) : NULL;
}

void scanner_skip_unusual_blanks(Scanner *scanner) {
    for (;;) {
        size_t length = blank_length(scanner->at);
        const char *next = length ? scanner->at + length : continuation(scanner->at);
        if (!next) return;
        scanner->line += length == 0;
        scanner->at = next;
    }
}

bool scanner_find_statement(Scanner *scanner) {
    for (; scanner_is_at_end(scanner); scanner->line++) {
        if (*scanner->at == '#') {
            scanner->saw_zbrush_colors |= strncmp(scanner->at, "#MRGB ", 6) == 0;
            while (!is_line_end(*scanner->at)) scanner->at++;
        }
        if (*scanner->at == '\0') return false;
        scanner->at = after_line_end(scanner->at);
    }
    return true;
}

// Microsoft's C library prints NaN as "1.#QNAN", which is no comment.
Word scanner_word(Scanner *scanner) {
    if (scanner_is_at_end(scanner)) return (Word){scanner->at, 0};
    const char *start = scanner->at, *at = start + 1;
    while (!is_line_end(*at) && !blank_length(at) && !continuation(at) &&
           (*at != '#' || at[-1] == '.')) {
        at++;
    }
    scanner->at = at;
    return (Word){start, (size_t)(at - start)};
}

void scanner_skip_statement(Scanner *scanner) {
    while (scanner_word(scanner).length > 0) continue;
}

bool word_is(Word word, const char *text) {
    size_t i = 0;
    while (i < word.length && text_lower(word.chars[i]) == text[i]) i++;
    return i == word.length && text[i] == '\0';
}

static Scanned scan_unusual_number(Scanner *scanner, float *number) {
    Scanner after = *scanner;
    Word word = scanner_word(&after);
    if (word.length == 0) return SCANNED_END;
    if (word.length > LONGEST_NUMBER) return SCANNED_OTHER;
    char text[LONGEST_NUMBER + 1];
    memcpy(text, word.chars, word.length);
    text[word.length] = '\0';
    // An exporter that followed its user's locale.
    char *comma = strchr(text, ',');
    if (comma && is_digit(comma[1])) {
        *comma = '.';
        if (after.comma_line == 0) after.comma_line = after.line;
    }
    double value = NAN;
    if (!strstr(text, "1.#") && !text_to_double(text, &value)) return SCANNED_OTHER;
    *scanner = after;
    bool is_finite = fabs(value) <= FLT_MAX;
    *number = is_finite ? (float)value : 0;
    return is_finite ? SCANNED_NUMBER : SCANNED_NOT_FINITE;
}

static inline const char *add_digits(const char *at, uint64_t *value) {
    for (; is_digit(*at); at++) *value = *value * 10 + (uint64_t)(*at - '0');
    return at;
}

// Plain decimals take one multiplication or division of doubles, whose error a float cannot show.
Scanned scanner_number(Scanner *scanner, float *number) {
    static const double powers[LARGEST_EXACT_POWER + 1] = {
        1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (scanner_is_at_end(scanner)) return SCANNED_END;
    bool is_negative = *scanner->at == '-';
    uint64_t digits = 0;
    const char *start = scanner->at + is_negative, *point = add_digits(start, &digits);
    const char *at = *point == '.' ? add_digits(point + 1, &digits) : point;
    ptrdiff_t power = at > point ? point + 1 - at : 0, count = point - start - power;
    if ((*at == 'e' || *at == 'E') && (at[1] == '-' || at[1] == '+') && is_digit(at[2])) {
        uint64_t exponent = 0;
        const char *end = add_digits(at + 2, &exponent);
        if (end - at > 5) return scan_unusual_number(scanner, number);
        power += at[1] == '-' ? -(ptrdiff_t)exponent : (ptrdiff_t)exponent;
        at = end;
    }
    if ((unsigned char)*at > ' ' || count == 0 || count > MOST_EXACT_DIGITS ||
        power < -LARGEST_EXACT_POWER || power + count > LARGEST_EXACT_POWER) {
        return scan_unusual_number(scanner, number);
    }
    double value = (double)(int64_t)digits;
    value = power < 0 ? value / powers[-power] : value * powers[power];
    *number = (float)(is_negative ? -value : value);
    scanner->at = at;
    return SCANNED_NUMBER;
}

static const char *from_latin_1(const char *text, Arena *arena) {
    char *converted = arena_alloc(arena, strlen(text) + 1, 2);
    if (converted) utf8_from_latin_1(text, converted);
    return converted;
}

// Gives the length without trailing blanks, and writes to `out` unless that is NULL. A # inside a
// word or before a digit starts no comment: 3ds Max writes names such as "Material #25".
static size_t copy_name(Scanner *scanner, char *out, size_t capacity) {
    size_t length = 0, trimmed = 0;
    while (!is_line_end(*scanner->at)) {
        char c = *scanner->at;
        if (c == '#' && (length == 0 || trimmed < length) && !is_digit(scanner->at[1])) break;
        if (continuation(scanner->at)) {
            scanner_skip_unusual_blanks(scanner);
            if (trimmed < length) continue;
            c = ' ';
        } else {
            scanner->at++;
        }
        if (length < capacity) out[length] = c;
        length++;
        if ((unsigned char)c > ' ') trimmed = length;
    }
    return trimmed;
}

const char *scanner_name(Scanner *scanner, Arena *arena) {
    scanner_skip_blanks(scanner);
    Scanner ahead = *scanner;
    size_t length = copy_name(&ahead, NULL, 0);
    char *name = arena_zalloc(arena, length + 1, 1);
    if (!name) return NULL;
    copy_name(scanner, name, length);
    if (length >= 2 && name[0] == '"' && strchr(name + 1, '"') == name + length - 1) {
        name[length - 1] = '\0';
        name++;
    }
    return utf8_is_valid(name) ? name : from_latin_1(name, arena);
}

Quote quote_of(Word word) {
    Quote quote = {{0}};
    size_t room = sizeof quote.text - sizeof "...";
    for (size_t i = 0; i < word.length && i < room; i++) {
        quote.text[i] = (char)(word.chars[i] > ' ' && word.chars[i] <= '~' ? word.chars[i] : '?');
    }
    if (word.length > room) memcpy(quote.text + room, "...", sizeof "...");
    return quote;
}

bool text_is_wide(Bytes text) {
    const uint8_t *b = text.data;
    if (text.size < 4) return false;
    return (b[0] == 0xFF && b[1] == 0xFE) || (b[0] == 0xFE && b[1] == 0xFF) ||
           (b[0] && !b[1] && b[2] && !b[3]) || (!b[0] && b[1] && !b[2] && b[3]);
}
