// The packs that a set of assets has open: those that the game mounted, and a few that paths have
// led into. One thread mounts and unmounts; any may look things up meanwhile.
#ifndef DIORAMA_CORE_PACK_MOUNTS_H
#define DIORAMA_CORE_PACK_MOUNTS_H

#include "core/files.h"
#include "core/pack/pack.h"
#include "core/pack/pack_names.h"

typedef struct Mount {
    Pack *pack;
    const char *name;   // as the game gave it
    const char *folder; // that the pack stands for; or NULL
    uint32_t number;    // later ones have higher numbers
} Mount;

enum { MOUNTS_MOST_VISITED = 8 };

struct Mounts {
    pthread_mutex_t lock;
    pthread_cond_t released;
    ARRAY(Mount) mounted;
    uint32_t newest;
    Pack *visited[MOUNTS_MOST_VISITED]; // the oldest is replaced
    uint32_t visits;
};

void mounts_init(Mounts *mounts);
void mounts_release(Mounts *mounts);

// Takes the pack, even on failure. False if there is no memory.
bool mounts_add(Mounts *mounts, Pack *pack, const char *name, const char *folder);

// Waits for the reads that are under way in it.
void mounts_remove(Mounts *mounts, uint32_t index);

// Where a path leads. Mounted packs that stand for the same folder form one tree, in which a later
// pack's file hides an earlier one's; so a path into any of them leads through them all.
typedef struct PackPlace {
    Files files;
    const char *path;
    size_t root_length;       // with the slash
    char name[PATH_CAPACITY]; // inside the pack
    Pack *own;                // NULL if it cannot be opened
    Mount mount;              // zeroed unless `own` is mounted
    Pack *layer;              // where the search has got to
    uint32_t layer_number;
} PackPlace;

// False if the path is the disk's. Otherwise call pack_place_close; `error` says why `own` is NULL.
bool pack_place_open(PackPlace *place, Files files, const char *path, DioError *error);
void pack_place_close(PackPlace *place);

// Each pack to search, the latest first, and then NULL. It lasts until the next call.
const Pack *pack_place_next(PackPlace *place);

#endif
