// Where an input is tried: a headless app, and a folder that holds the seeds for it to refer to.
#ifndef DIORAMA_FUZZ_SITE_H
#define DIORAMA_FUZZ_SITE_H

#include "core/array.h"
#include "core/file.h"
#include "support/scratch.h"

#include <diorama/diorama.h>

typedef struct Seed {
    const char *name;
    Bytes bytes;
} Seed;

enum { MOST_SEEDS = 64 };

typedef struct Site {
    Scratch scratch;
    DioApp *app;
    DioAssets *assets;
    Seed seeds[MOST_SEEDS];
    int seed_count;
    bool draws; // which takes a real driver far longer than all the rest
    // Of the input that is being tried.
    Bytes input;
    DioAsset asset;
    bool is_starved; // an allocation is doomed, so any call may fail
} Site;

// Makes its folder the working one.
void site_open(Site *site);
void site_close(Site *site);

// Steps whatever has been spawned, and perhaps draws it.
void site_play(Site *site);

// Ends all that the last input made.
void site_clear(Site *site);

void write_file(const char *path, Bytes bytes);
void remove_tree(const char *path);

// Ends the process, as a fuzzer needs it to.
#define require(condition, detail) ((condition) ? (void)0 : broken(#condition, detail))
_Noreturn void broken(const char *promise, const char *detail);

// Text that the library hands out is never NULL, and can be read to its end.
void require_text(const char *text);

#endif
