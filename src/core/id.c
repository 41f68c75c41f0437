#include "core/id.h"

#include "core/text.h"

#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

static bool has_hyphen_before(int byte) {
    return byte == 4 || byte == 6 || byte == 8 || byte == 10;
}

DioIdText dio_id_text(DioId id) {
    static const char digits[] = "0123456789abcdef";
    DioIdText text = {{0}};
    char *out = text.chars;
    for (int i = 0; i < 16; i++) {
        if (has_hyphen_before(i)) *out++ = '-';
        *out++ = digits[id.bytes[i] >> 4];
        *out++ = digits[id.bytes[i] & 15];
    }
    return text;
}

static int digit_value(char digit) {
    char lower = text_lower(digit);
    if (lower >= '0' && lower <= '9') return lower - '0';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

bool dio_id_parse(const char *text, DioId *id) {
    if (!text || !id) return false;
    DioId parsed;
    for (int i = 0; i < 16; i++, text += 2) {
        if (has_hyphen_before(i) && *text++ != '-') return false;
        int high = digit_value(text[0]), low = high < 0 ? -1 : digit_value(text[1]);
        if (low < 0) return false;
        parsed.bytes[i] = (uint8_t)(high << 4 | low);
    }
    if (*text) return false;
    *id = parsed;
    return true;
}

bool dio_id_equal(DioId a, DioId b) { return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0; }

static DioId with_version(DioId id, unsigned version) {
    id.bytes[6] = (uint8_t)((id.bytes[6] & 0x0F) | version << 4);
    id.bytes[8] = (uint8_t)((id.bytes[8] & 0x3F) | 0x80);
    return id;
}

static DioId id_of_bytes(const void *bytes, size_t size) {
    XXH128_canonical_t sum;
    XXH128_canonicalFromHash(&sum, XXH3_128bits(bytes, size));
    DioId id;
    memcpy(id.bytes, sum.digest, sizeof id.bytes);
    return id;
}

DioId id_random(void) {
    DioId id;
    if (getrandom(id.bytes, sizeof id.bytes, 0) == sizeof id.bytes) return with_version(id, 4);
    // No two threads or processes agree on all of these.
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    uint64_t facts[] = {(uint64_t)now.tv_sec, (uint64_t)now.tv_nsec, (uint64_t)getpid(),
                        (uintptr_t)&now};
    return with_version(id_of_bytes(facts, sizeof facts), 4);
}

DioId id_derive(DioId parent, const char *key) {
    DioId both[2] = {parent, id_of_bytes(key, strlen(key))};
    return with_version(id_of_bytes(both, sizeof both), 8);
}

bool dio_id_is_null(DioId id) { return id_is_null(id); }
