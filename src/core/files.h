// What every reader reads through, so that folders and packs are alike to it, and so that a load
// knows what it depended on. A pack is a folder: "game.diopack/maps/cave.tmx" is a path.
#ifndef DIORAMA_CORE_FILES_H
#define DIORAMA_CORE_FILES_H

#include "core/file.h"
#include "core/file_record.h"

#include <diorama/id.h>

typedef struct Mounts Mounts;

// Passed by value, and usable on any thread. A zeroed one has nothing mounted and records nothing.
typedef struct Files {
    Mounts *mounts;
    uint32_t newest_mount; // packs that were mounted after a load began play no part in it
    FileRecord *record;
    const struct DioLimits *limits;        // NULL for the defaults
    const struct Confinement *confinement; // NULL for none; what is outside it seems absent
} Files;

// As file_read, within the limits.
bool files_read(Files files, const char *path, Arena *arena, Bytes *bytes, DioError *error);

// What a file of `size` bytes takes up where it is kept, which in a pack may be less. This is what
// earns a load its allowance.
uint64_t files_stored_size(Files files, const char *path, uint64_t size);

FileStamp files_look(Files files, const char *path);

static inline bool files_exist(Files files, const char *path) {
    return files_look(files, path).kind != FILE_ABSENT;
}

// As file_identity.
const char *files_identity(Files files, const char *path, Arena *arena);

// The same for the file on the disk that holds it: for a path into a pack, the pack's.
const char *files_holder(Files files, const char *path, Arena *arena);

// Of its bytes, and never 0; or 0 if it cannot be read. False if there is no memory.
bool files_sum(Files files, const char *path, uint64_t *sum);
uint64_t files_sum_of(Bytes bytes);

// As file_search_upwards. From inside a pack or a confinement, it stays inside.
bool files_search_upwards(Files files, const char *path, const char *ending, char *found,
                          size_t capacity);

// The length of the "game.diopack/" that the path starts with; 0 if it does not lead into a pack.
size_t files_pack_length(Files files, const char *path);

// Visits the last name of each thing in a folder, whose path is "" or ends in a slash. The order
// is not fixed, and a name may come twice. False if there is no memory.
typedef void (*NameVisitor)(const char *name, void *context);
bool files_list(Files files, const char *folder, NameVisitor visit, void *context);

// Whether a pack has a prefab in this file's place, which is what a read of it gives.
bool files_is_cooked_source(Files files, const char *path);

// The path of the file with this id, in the pack that `path` leads into; `path` itself if it
// is one of several. False if there is none.
bool files_find_id(Files files, const char *path, DioId id, char *found, size_t capacity);

// The same files, for a look that the load does not depend on.
static inline Files files_unrecorded(Files files) {
    files.record = NULL;
    return files;
}

#endif
