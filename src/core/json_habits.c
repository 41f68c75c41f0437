#include "core/json_habits.h"

#include "core/array.h"

#include <string.h>

#define COMMENT "JSON cannot have a comment, so remove it"
#define QUOTES "a string or a key needs straight double quotes"
#define NOT_FINITE "JSON has no NaN or infinity, so write a number"
#define LOWER_CASE "true, false and null are the only bare words, in lower case"

// By how a token starts.
static const struct {
    const char *start, *cause;
} openings[] = {
    {"//", COMMENT},
    {"/*", COMMENT},
    {"#", COMMENT},
    {"'", QUOTES},
    {"\xE2\x80\x9C", QUOTES},
    {"\xE2\x80\x9D", QUOTES},
    {"\xE2\x80\x9E", QUOTES},
    {"\xC2\xA0", "there is a no-break space, as from a web page, so type a plain one"},
    {"\xE2\x88\x92", "the minus sign is not ASCII, as from a web page, so type it again"},
    {"<<<<<<<", "it has a merge conflict, so resolve that"},
    {"```", "it has the fence of a Markdown code block, so remove that"},
    {"+", "a number cannot start with a plus sign"},
    {".", "a number needs a digit before its point"},
    {"-.", "a number needs a digit before its point"},
    {"0x", "a number must be decimal"},
    {"NaN", NOT_FINITE},
    {"nan", NOT_FINITE},
    {"Infinity", NOT_FINITE},
    {"-Infinity", NOT_FINITE},
    {"True", LOWER_CASE},
    {"False", LOWER_CASE},
    {"None", LOWER_CASE},
};

static int byte_at(Bytes text, size_t at) { return at < text.size ? text.data[at] : 0; }
static bool is_among(int byte, const char *set) { return byte != 0 && strchr(set, byte); }
static bool is_digit(int byte) { return byte >= '0' && byte <= '9'; }

static bool has_at(Bytes text, size_t at, const char *part) {
    return at + strlen(part) <= text.size && memcmp(text.data + at, part, strlen(part)) == 0;
}

static size_t skip(Bytes text, size_t at, const char *set) {
    while (is_among(byte_at(text, at), set)) at++;
    return at;
}

// These two move `at` past the token.
static const char *habit_in_string(Bytes text, size_t *at) {
    for (++*at; *at < text.size && text.data[*at] != '"'; ++*at) {
        if (is_among(text.data[*at], "\r\n\t"))
            return "a string lacks its closing quote, or has a line break or tab that is not "
                   "escaped";
        if (text.data[*at] != '\\' || ++*at == text.size) continue;
        bool is_code =
            text.data[*at] == 'u' && skip(text, *at + 1, "0123456789abcdefABCDEF") > *at + 4;
        if (!is_code && !is_among(text.data[*at], "\"\\/bfnrt"))
            return "a backslash must be doubled, and a path is better written with slashes";
    }
    ++*at;
    return NULL;
}

// In an array, "0,5" is two good numbers.
static const char *habit_in_number(Bytes text, size_t *at, bool is_member) {
    size_t start = *at + (text.data[*at] == '-'), point = skip(text, start, "0123456789");
    *at = skip(text, point, "0123456789.eE+-");
    if (byte_at(text, start) == '0' && point > start + 1)
        return "a number cannot have a leading zero";
    if (byte_at(text, point) == '.' && !is_digit(byte_at(text, point + 1)))
        return "a number needs a digit after its point";
    if (is_member && byte_at(text, point) == ',' && is_digit(byte_at(text, point + 1)))
        return "a number needs a decimal point, not a decimal comma";
    return NULL;
}

static const char *habit_at(Bytes text, size_t *at, bool is_member) {
    int byte = text.data[*at];
    if (byte == '"') return habit_in_string(text, at);
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (byte == (uint8_t)openings[i].start[0] && has_at(text, *at, openings[i].start))
            return openings[i].cause;
    }
    if (byte == '-' || is_digit(byte)) return habit_in_number(text, at, is_member);
    if (byte == ',' && is_among(byte_at(text, skip(text, *at + 1, " \t\r\n")), "]}"))
        return "JSON cannot have a trailing comma, so remove the one after the last item";
    size_t word = skip(text, *at, "abcdefghijklmnopqrstuvwxyz_ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (word > *at && byte_at(text, word) == ':') return QUOTES;
    *at = word > *at ? word : *at + 1;
    return NULL;
}

const char *json_name_habit(Bytes text, size_t end) {
    bool is_member = false;
    for (size_t at = 0; (at = skip(text, at, " \t\r\n")) < text.size && at < end;) {
        bool is_colon = text.data[at] == ':';
        const char *habit = habit_at(text, &at, is_member);
        if (habit) return habit;
        is_member = is_colon;
    }
    return NULL;
}

size_t json_skip_comments(Bytes text) {
    for (size_t at = 0;;) {
        at = skip(text, at, " \t\r\n");
        if (has_at(text, at, "//")) {
            while (at < text.size && !is_among(text.data[at], "\r\n")) at++;
        } else if (has_at(text, at, "/*")) {
            for (at += 2; at < text.size && !has_at(text, at, "*/");) at++;
            at += 2;
        } else {
            return at;
        }
    }
}
