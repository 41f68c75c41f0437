#include "respelling.h"

#include <stdlib.h>
#include <string.h>

enum { GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_JSON_AT = 20 };

typedef struct Speller {
    const CopyPlan *plan;
    int holder;
    FILE *out;
} Speller;

static void put(const Speller *speller, const char *start, const char *end) {
    fwrite(start, 1, (size_t)(end - start), speller->out);
}

static unsigned take_code_unit(const char **text) {
    char digits[5] = "";
    size_t length = strnlen(*text, 4);
    memcpy(digits, *text, length);
    *text += length;
    return (unsigned)strtoul(digits, NULL, 16);
}

// Of what follows a \u, as UTF-8. Gives the number of bytes.
static int take_code_point(const char **text, char bytes[4]) {
    unsigned code = take_code_unit(text);
    if ((code & 0xFC00) == 0xD800 && strncmp(*text, "\\u", 2) == 0) {
        *text += 2;
        code = 0x10000 + ((code & 0x3FF) << 10 | (take_code_unit(text) & 0x3FF));
    }
    static const unsigned leads[] = {0, 0xC0, 0xE0, 0xF0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    for (int i = trailing; i > 0; i--, code >>= 6) bytes[i] = (char)(0x80 | (code & 0x3F));
    bytes[0] = (char)(leads[trailing] | code);
    return trailing + 1;
}

// Whether a JSON string, without its quotes, stands for `wanted`.
static bool string_is(const char *text, const char *end, const char *wanted) {
    static const char escapes[] = "bfnrt", escaped[] = "\b\f\n\r\t";
    while (text < end) {
        char bytes[4] = {*text++};
        int count = 1;
        if (bytes[0] == '\\') {
            const char *escape = *text ? strchr(escapes, *text) : NULL;
            bytes[0] = *(escape ? &escaped[escape - escapes] : text);
            if (*text++ == 'u') count = take_code_point(&text, bytes);
        }
        for (int i = 0; i < count; i++) {
            if (!*wanted || *wanted++ != bytes[i]) return false;
        }
    }
    return !*wanted;
}

static void respell_json(const Speller *speller, const char *text, const char *end) {
    const char *written = text;
    while (text < end && (text = memchr(text, '"', (size_t)(end - text)))) {
        const char *start = ++text;
        while (text < end && *text != '"') text += *text == '\\' ? 2 : 1;
        if (text >= end) break;
        const char *close = text++;
        if (text[strspn(text, " \t\r\n")] == ':') continue; // a key
        for (int i = 0; i < speller->plan->respelling_count; i++) {
            const Respelling *change = &speller->plan->respellings[i];
            if (change->holder != speller->holder || !string_is(start, close, change->old_text))
                continue;
            put(speller, written, start);
            fputs(change->new_text, speller->out);
            written = close;
            break;
        }
    }
    put(speller, written, end);
}

static void put_length(const Speller *speller, long place, long length) {
    fseek(speller->out, place, SEEK_SET);
    for (int i = 0; i < 4; i++) fputc((int)(length >> 8 * i & 0xFF), speller->out);
}

static void respell_glb(const Speller *speller, const char *bytes, size_t size) {
    size_t length = 0;
    for (int i = 0; i < 4; i++) length |= (size_t)(uint8_t)bytes[GLB_JSON_LENGTH_AT + i] << 8 * i;
    const char *json = bytes + GLB_JSON_AT, *end = bytes + size;
    const char *rest = length < size - GLB_JSON_AT ? json + length : end;
    put(speller, bytes, json);
    respell_json(speller, json, json + strnlen(json, (size_t)(rest - json)));
    while (ftell(speller->out) % 4 > 0 && fputc(' ', speller->out) != EOF) {}
    long json_end = ftell(speller->out);
    put(speller, rest, end);
    long total = ftell(speller->out);
    put_length(speller, GLB_LENGTH_AT, total);
    put_length(speller, GLB_JSON_LENGTH_AT, json_end - GLB_JSON_AT);
    fseek(speller->out, total, SEEK_SET);
}

static bool is_gap(char c) { return c == '\0' || strchr(" \t\r\n\"", c); }

static void respell_words(const Speller *speller, const char *text, const char *end) {
    const char *written = text;
    for (text++; text < end; text++) {
        for (int i = 0; is_gap(text[-1]) && i < speller->plan->respelling_count; i++) {
            const Respelling *change = &speller->plan->respellings[i];
            size_t length = strlen(change->old_text);
            if (change->holder != speller->holder || strncmp(text, change->old_text, length) != 0 ||
                !is_gap(text[length]))
                continue;
            put(speller, written, text);
            fputs(change->new_text, speller->out);
            written = text += length;
            break;
        }
    }
    put(speller, written, end);
}

void respell_file(const CopyPlan *plan, int holder, const char *bytes, size_t size, FILE *out) {
    Speller speller = {plan, holder, out};
    const char *path = plan->files[holder].from;
    if (size >= GLB_JSON_AT && memcmp(bytes, "glTF", 4) == 0)
        respell_glb(&speller, bytes, size);
    else if (bytes[strspn(bytes, " \t\r\n\xEF\xBB\xBF")] == '{' || path_ends_with(path, ".json"))
        respell_json(&speller, bytes, bytes + size);
    else
        respell_words(&speller, bytes, bytes + size);
}
