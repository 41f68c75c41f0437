#include "mutate.h"

#include "core/pack/zip.h"
#include "core/pack/zip_format.h"

#include <ctype.h>
#include <libdeflate.h>
#include <string.h>

enum { GLB_LENGTH = 8, GLB_JSON_LENGTH = 12, GLB_JSON = 20 };

typedef struct Span {
    size_t start, end;
} Span;

static const char *const awkward_numbers[] = {
    "0",     "1",    "2",     "3",    "4",          "5",          "7",           "16",
    "-1",    "-0",   "0.5",   "-0.5", "255",        "256",        "4096",        "65535",
    "65536", "1e6",  "1e9",   "-1e9", "2147483647", "2147483648", "-2147483648", "4294967295",
    "1e19",  "3e38", "-3e38", "1e39", "1e308",      "1e-6",       "1e-20",       "1e-44",
    "5121",  "5123", "5125",  "5126", "16777216",   "1000000000", "0.999999",    "30000"};

static const char *const awkward_values[] = {"null",  "true",   "false",      "\"\"",
                                             "[]",    "{}",     "[null]",     "[{}]",
                                             "[0,0]", "\"..\"", "\"\\u0000\""};

// 0, 1, the largest of each width, and floats: 1, -1, huge, tiny, infinite and NaN.
static const uint32_t awkward_words[] = {
    0,          1,          2,          3,          4,          8,          0xFF,
    0xFFFF,     0x10000,    0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x3F800000, 0xBF800000,
    0x7F7FFFFF, 0xFF7FFFFF, 0x5F000000, 0x00800000, 0x7F800000, 0x7FC00000};

static size_t below(DioRandom *random, size_t count) {
    return count ? dio_random_next(random) % count : 0;
}

#define ONE_OF(items) (items)[below(random, COUNT_OF(items))]

static Bytes bytes_of(const char *text) { return (Bytes){(const uint8_t *)text, strlen(text)}; }
static Bytes part_of(Bytes text, Span span) {
    return (Bytes){text.data + span.start, span.end - span.start};
}

static void put_word(uint8_t *bytes, size_t word) {
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> 8 * i);
}

static bool is_glb(Bytes file) { return file.size >= GLB_JSON && !memcmp(file.data, "glTF", 4); }

static bool is_one_of(const char *letters, uint8_t byte) { return byte && strchr(letters, byte); }

// All of a text file, the JSON of a GLB, and none of any other.
static Span text_of(Bytes file) {
    if (!is_glb(file)) {
        return (Span){0, memchr(file.data, 0, file.size < 16 ? file.size : 16) ? 0 : file.size};
    }
    size_t end = GLB_JSON + zip_number(file.data + GLB_JSON_LENGTH, 4);
    return (Span){GLB_JSON, end < file.size ? end : file.size};
}

// The first of these letters from a random place on; the end if there is none.
static size_t somewhere(Bytes file, const char *letters, DioRandom *random) {
    Span text = text_of(file);
    size_t at = text.start + below(random, text.end - text.start);
    while (at < text.end && !is_one_of(letters, file.data[at])) at++;
    return at;
}

static Span some_number(Bytes file, DioRandom *random) {
    size_t at = somewhere(file, "0123456789", random);
    Span text = text_of(file), span = {at, at};
    while (span.start > text.start && is_one_of("0123456789.-", file.data[span.start - 1])) {
        span.start--;
    }
    while (span.end < text.end && is_one_of("0123456789.e", file.data[span.end])) span.end++;
    return span;
}

static Span some_word(Bytes file, DioRandom *random) {
    Span text = text_of(file);
    size_t at = somewhere(file, "\" ", random);
    Span span = {at + (at < text.end), at + (at < text.end)};
    while (span.end < text.end &&
           (isalnum(file.data[span.end]) || is_one_of("_./#-", file.data[span.end]))) {
        span.end++;
    }
    return span;
}

// Up to the comma or bracket that ends the JSON value or member which starts here.
static size_t end_of_json(Bytes file, size_t at) {
    size_t end = text_of(file).end;
    bool quoted = false;
    for (int depth = 0; at < end; at++) {
        uint8_t byte = file.data[at];
        quoted ^= byte == '"';
        if (quoted) continue;
        if (depth == 0 && is_one_of(",]}", byte)) break;
        depth += is_one_of("[{", byte) - is_one_of("]}", byte);
    }
    return at;
}

static size_t end_of_element(Bytes file, size_t at) {
    for (int depth = 0; at + 1 < file.size; at++) {
        if (file.data[at] == '<') depth += file.data[at + 1] == '/' ? -1 : 1;
        if (file.data[at] == '/' && file.data[at + 1] == '>') depth--;
        if (file.data[at] == '>' && depth <= 0) return at + 1;
    }
    return file.size;
}

static size_t after(Bytes file, size_t at, uint8_t byte) {
    while (at < file.size && file.data[at++] != byte) {}
    return at;
}

static uint8_t first_letter(Bytes file) {
    Span text = text_of(file);
    return text.start < text.end ? file.data[text.start] : 0;
}

// A JSON member or item with its comma, an XML attribute or element, or a line.
static Span some_piece(Bytes file, bool is_small, DioRandom *random) {
    size_t end = text_of(file).end;
    if (first_letter(file) == '{') {
        size_t at = somewhere(file, is_small ? "{," : "[,", random);
        at += at < end;
        size_t last = end_of_json(file, at);
        return (Span){at, last + (last < end && file.data[last] == ',')};
    }
    if (first_letter(file) != '<') {
        size_t at = somewhere(file, "\n", random);
        return (Span){at, after(file, at + (at < end), '\n') - (at < end)};
    }
    size_t at = somewhere(file, is_small ? "=" : "<", random);
    if (!is_small) return (Span){at, end_of_element(file, at)};
    Span span = {at, after(file, after(file, at, '"'), '"')};
    while (span.start > 0 && file.data[--span.start] != ' ') {}
    return span;
}

static void replace(Draft *draft, Span span, Bytes with) {
    Bytes file = {draft->bytes, draft->size};
    if (span.end > draft->size || span.start > span.end) return;
    size_t size = draft->size - (span.end - span.start) + with.size;
    if (size > draft->capacity) return;
    size_t text_size = text_of(file).end - GLB_JSON + size - draft->size;
    bool has_chunks = is_glb(file);
    memmove(draft->bytes + span.start + with.size, draft->bytes + span.end, draft->size - span.end);
    memcpy(draft->bytes + span.start, with.data, with.size);
    draft->size = size;
    if (has_chunks) put_word(draft->bytes + GLB_JSON_LENGTH, text_size);
}

// Goes before whatever followed the piece in the donor, since it is likely to mean something there.
static void add_piece(Draft *draft, Bytes donor, DioRandom *random) {
    enum { LANDMARK = 9 };
    Bytes file = {draft->bytes, draft->size};
    bool is_small = below(random, 2);
    Span piece = some_piece(donor, is_small, random), text = text_of(file);
    size_t at = some_piece(file, is_small, random).start;
    if (piece.end + LANDMARK <= donor.size) {
        size_t from = below(random, 2) ? at : text.start;
        const uint8_t *like =
            memmem(file.data + from, text.end - from, donor.data + piece.end, LANDMARK);
        if (like) at = (size_t)(like - file.data);
    }
    if (piece.end <= piece.start) return;
    if (first_letter(file) == '{' && donor.data[piece.end - 1] != ',') {
        at = some_piece(file, is_small, random).start;
        replace(draft, (Span){at, at}, bytes_of(","));
    }
    replace(draft, (Span){at, at}, part_of(donor, piece));
}

static void change_text(Draft *draft, Bytes donor, DioRandom *random) {
    Bytes file = {draft->bytes, draft->size};
    size_t way = below(random, 10);
    if (way < 4) {
        replace(draft, some_number(file, random), bytes_of(ONE_OF(awkward_numbers)));
    } else if (way < 6) {
        replace(draft, some_word(file, random), part_of(donor, some_word(donor, random)));
    } else if (way < 8) {
        add_piece(draft, donor, random);
    } else if (way < 9 || first_letter(file) != '{') {
        replace(draft, some_piece(file, below(random, 2), random), bytes_of(""));
    } else {
        size_t at = somewhere(file, ":", random) + 1;
        replace(draft, (Span){at, end_of_json(file, at)}, bytes_of(ONE_OF(awkward_values)));
    }
}

void mutate(Draft *draft, Bytes donor, DioRandom *random) {
    size_t text_end = text_of((Bytes){draft->bytes, draft->size}).end;
    size_t words = (draft->size - text_end) / 4;
    if (words && (text_end == 0 || below(random, 3) == 0)) {
        put_word(draft->bytes + text_end + 4 * below(random, words), ONE_OF(awkward_words));
    } else {
        change_text(draft, donor, random);
    }
    mend_framing(draft);
}

static void mend_checksums(Draft *draft) {
    for (size_t at = 0; at + ZIP_CENTRAL_SIZE <= draft->size; at++) {
        uint8_t *record = draft->bytes + at;
        if (zip_number(record, 4) != ZIP_CENTRAL_SIGNATURE) continue;
        uint64_t local = zip_number(record + 42, 4), size = zip_number(record + 20, 4);
        if (zip_number(record + 10, 2) != ZIP_STORED || local + ZIP_LOCAL_SIZE > at) continue;
        uint8_t *header = draft->bytes + local;
        uint64_t data =
            local + ZIP_LOCAL_SIZE + zip_number(header + 26, 2) + zip_number(header + 28, 2);
        if (data + size > at) continue;
        uint32_t checksum = libdeflate_crc32(0, draft->bytes + data, size);
        put_word(header + 14, checksum);
        put_word(record + 16, checksum);
    }
}

void mend_framing(Draft *draft) {
    Bytes file = {draft->bytes, draft->size};
    if (is_glb(file)) {
        size_t end = text_of(file).end;
        replace(draft, (Span){end, end}, (Bytes){(const uint8_t *)"   ", (0 - end) % 4});
        put_word(draft->bytes + GLB_LENGTH, draft->size);
    } else if (file.size > 2 && memcmp(file.data, "PK", 2) == 0) {
        mend_checksums(draft);
    }
}
