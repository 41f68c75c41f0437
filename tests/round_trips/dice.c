#include "dice.h"

#include "core/text.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

uint32_t seed_count(uint32_t usual) {
    const char *asked = getenv("DIORAMA_SEEDS");
    return asked ? (uint32_t)strtoul(asked, NULL, 10) : usual;
}

// SplitMix64.
uint64_t dice_bits(Dice *dice) {
    uint64_t bits = dice->state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

uint32_t dice_below(Dice *dice, uint32_t count) { return (uint32_t)(dice_bits(dice) % count); }

float dice_between(Dice *dice, float least, float most) {
    double share = (double)(dice_bits(dice) >> 11) * 0x1p-53;
    return (float)(least + share * ((double)most - least));
}

float dice_float(Dice *dice, float least, float most) {
    const float edges[] = {least,        most,    0,       -0.0f,       0.1f,  1 / 3.0f,   1,
                           FLT_TRUE_MIN, FLT_MIN, FLT_MAX, 0.99999994f, 1e20f, 16777216.0f};
    uint32_t bits = (uint32_t)dice_bits(dice);
    float number = DICE_PICK(dice, edges);
    if (dice_flip(dice)) memcpy(&number, &bits, sizeof number);
    if (number >= least && number <= most) return number;
    return dice_between(dice, fmaxf(least, -1e9f), fminf(most, 1e9f));
}

static const char *const name_pieces[] = {
    "Leg",  "leg", "Leg_2",       "#1",           "a b",          "50%20",
    "it's", "a.b", "caf\xC3\xA9", "cafe\xCC\x81", "\xE6\xA3\xAE", "\xF0\x9F\xA6\x8A"};

const char *dice_text(Dice *dice) {
    static const char *const pieces[] = {"",
                                         " ",
                                         "/",
                                         "\\",
                                         "\"",
                                         "\n",
                                         "\r\n",
                                         "\t",
                                         "\x01",
                                         "\x7F",
                                         "..",
                                         "%s",
                                         "\\u0041",
                                         "null",
                                         "-0",
                                         "unset",
                                         "{",
                                         "\xEF\xBB\xBF",
                                         "\xE2\x80\xA8",
                                         "\xF4\x8F\xBF\xBF"};
    const char *text = "";
    for (uint32_t left = dice_below(dice, 4); left > 0; left--) {
        text =
            arena_format(dice->arena, "%s%s", text,
                         dice_flip(dice) ? DICE_PICK(dice, pieces) : DICE_PICK(dice, name_pieces));
    }
    return dice_below(dice, 40) == 0 ? arena_format(dice->arena, "%s%0300d", text, 7) : text;
}

const char *dice_file_name(Dice *dice) { return DICE_PICK(dice, name_pieces); }

const char *quote_as_json(Arena *arena, const char *text) {
    char *quoted = arena_zalloc(arena, 6 * strlen(text) + 3, 1), *out = quoted;
    *out++ = '"';
    for (; *text; text++) {
        if ((uint8_t)*text < ' ' || strchr("\"'\\", *text))
            out += text_format(out, 7, "\\u%04x", (unsigned)*text);
        else
            *out++ = *text;
    }
    *out = '"';
    return quoted;
}

const char *dice_json(Dice *dice) {
    static const char *const values[] = {"true",   "null",   "-0.0",         "9007199254740993",
                                         "2.0",    "5e-324", "{\"a\":[{}]}", "18446744073709551615",
                                         "[1,[]]", "1e308",  "\"\\u0000\""};
    const char *key = quote_as_json(dice->arena, dice_text(dice));
    const char *text = quote_as_json(dice->arena, dice_text(dice));
    const char *value = DICE_PICK(dice, values);
    return arena_format(dice->arena, "{%s:%s,\"value\":%s,\"number\":%.9g}", key, text, value,
                        dice_float(dice, -FLT_MAX, FLT_MAX));
}
