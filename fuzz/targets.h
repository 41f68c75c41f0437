// The table of what is fuzzed. libFuzzer and the seeded tests in tests/damage both go through it.
#ifndef DIORAMA_FUZZ_TARGETS_H
#define DIORAMA_FUZZ_TARGETS_H

#include "site.h"

// One kind of file. An input is written to `file`, and the load starts from `entry`.
typedef struct Reader Reader;
struct Reader {
    const char *target;  // a fuzzer takes the inputs of all the rows that have its name
    const char *marker;  // the first row whose marker is in the input takes it; NULL takes any
    const char *endings; // of its seeds' names, with a space after each
    const char *file, *entry;
    DioAssetType type;
    bool (*load)(Site *site, const Reader *reader, DioError *error);
    void (*use)(Site *site, const Reader *reader);  // after a load that succeeded; may be NULL
    void (*tidy)(Site *site, const Reader *reader); // after any load; may be NULL
};

// The last has no target.
extern const Reader readers[];

// NULL if there is no such target.
const Reader *reader_for(const char *target, Bytes input);

// The row that one of the site's seeds is an example for; NULL if it is only there to be referred
// to.
const Reader *reader_of_seed(const Seed *seed);

// The halves of trying an input. Each ends the process if a promise is broken.
bool try_to_load(Site *site, const Reader *reader, Bytes input, DioError *error);
void try_to_use(Site *site, const Reader *reader, bool loaded);

// Both; whether it loaded.
bool try_input(Site *site, const Reader *reader, Bytes input);

#endif
