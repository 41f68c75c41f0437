// A valid glTF model with a random share of everything that the engine reads.
#ifndef DIORAMA_TESTS_ROUND_TRIPS_RANDOM_MODEL_H
#define DIORAMA_TESTS_ROUND_TRIPS_RANDOM_MODEL_H

#include "dice.h"
#include "support/scratch.h"

// Writes it and any images beside it, and gives its path.
const char *write_random_model(Dice *dice, Scratch *scratch);

#endif
