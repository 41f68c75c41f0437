// Bad values for each type, and the spots in a call's arguments where one can be put.
#ifndef DIORAMA_TESTS_MISUSE_SPOIL_H
#define DIORAMA_TESTS_MISUSE_SPOIL_H

#include "misuse/playground.h"

// An argument, or something in one or behind one.
typedef struct Spot {
    char path[96]; // such as "options.bursts.items.time"; of an array, the first item
    const CType *type;
    char *value;
    const CType *owner_type; // the arguments, or the struct that it is in
    char *owner;
    const DioField *field; // the nearest that holds it, if it is an option
    bool is_in_options;
} Spot;

// False if there are not that many.
bool spot_find(const CType *parameters, void *arguments, int index, Spot *spot);

typedef struct BadValue {
    char name[48];
    Fault fault;
    bool is_extra; // only the thorough sweep tries it
    bool is_vast;  // a count, whose arrays must be as long
    _Alignas(double) char bytes[sizeof(DioOptionsHeader)];
} BadValue;

enum { MOST_BAD_VALUES = 48 };

// Returns how many there are, which depends on nothing but the spot's place.
int spot_bad_values(const Spot *spot, const Playground *w, BadValue values[MOST_BAD_VALUES]);

void spot_spoil(const Spot *spot, const BadValue *value);

#endif
