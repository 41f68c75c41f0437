// Fills and compares any options struct by its field table.
#ifndef DIORAMA_TESTS_ROUND_TRIPS_RANDOM_OPTIONS_H
#define DIORAMA_TESTS_ROUND_TRIPS_RANDOM_OPTIONS_H

#include "dice.h"

#include <diorama/options.h>

// Any value that the field allows. About half of a group's members are left as they are.
void randomise_field(Dice *dice, const DioField *field, void *value);
void randomise_options(Dice *dice, void *options);

// A failure names the field.
void assert_same_options(const void *a, const void *b);

#endif
