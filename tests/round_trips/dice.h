// Seeded choices, which favour the numbers and texts that files get wrong.
#ifndef DIORAMA_TESTS_ROUND_TRIPS_DICE_H
#define DIORAMA_TESTS_ROUND_TRIPS_DICE_H

#include "core/arena.h"
#include "core/array.h"

typedef struct Dice {
    uint64_t state;
    Arena *arena; // holds the texts
} Dice;

// `usual`, unless DIORAMA_SEEDS asks for a longer run.
uint32_t seed_count(uint32_t usual);

uint64_t dice_bits(Dice *dice);
uint32_t dice_below(Dice *dice, uint32_t count);
static inline bool dice_flip(Dice *dice) { return dice_below(dice, 2) == 0; }
float dice_between(Dice *dice, float least, float most);

#define DICE_PICK(dice, list) (list)[dice_below(dice, COUNT_OF(list))]

// Also the two ends, minus zero, and floats of any exponent.
float dice_float(Dice *dice, float least, float most);

// UTF-8 that may be empty, and may have quotes, slashes and control characters.
const char *dice_text(Dice *dice);

// One that a file can have on any system, without an ending.
const char *dice_file_name(Dice *dice);

// As a JSON string that has no ', since gltf_finish would change that.
const char *quote_as_json(Arena *arena, const char *text);

// An object, with values of every kind.
const char *dice_json(Dice *dice);

#endif
