// The work on one file of a pack, which any thread may do: what to write, and what else to fetch.
#ifndef DIORAMA_IMPORT_PACK_PARCEL_H
#define DIORAMA_IMPORT_PACK_PARCEL_H

#include "core/files.h"
#include "core/notes.h"
#include "import/pack/root.h"
#include "import/pack/zip_writer.h"

#include <diorama/id.h>

typedef enum Need {
    NEED_ASSET, // the file, cooked if it is a source, with all that it refers to
    NEED_FOUND, // the same for a file that is merely in a folder that was named
    NEED_BYTES, // the file alone, unless a product has taken its name
} Need;

typedef struct Wanted {
    Need need;
    const char *path;
    const char *referrer; // NULL if the user named it, or its folder
    bool is_placed;       // it is a scene, and the referrer a scene that contains it
} Wanted;

typedef struct Packed {
    const char *name;
    ZipData data;
    DioId id; // may be null
} Packed;

typedef struct Parcel {
    const PackRoot *root;
    Wanted wanted; // its path has the root's `start`
    const char *name;

    Arena arena;
    Files files; // records in `record`
    FileRecord record;
    ARRAY(Packed) packed;
    ARRAY(Wanted) wants;
    const char *prefab; // of a source: the name of what loads in its place
    DioId id;           // of a source
    Notes notes;
    bool is_done;
    DioError error;
} Parcel;

// It must then stay where it is.
void parcel_init(Parcel *parcel, const PackRoot *root, Wanted wanted, const char *name);
void parcel_release(Parcel *parcel);

// Sets `is_done` or `error`.
void parcel_fill(Parcel *parcel);

// For parcel_fill. All are false on failure, with the parcel's error set.
bool parcel_want(Parcel *parcel, Need need, const char *path);
bool parcel_add(Parcel *parcel, const char *name, Bytes bytes, DioId id);

// Fails if one tells of a missing reference.
bool parcel_take_notes(Parcel *parcel, const DioNote *notes, uint32_t count);

// The steps for a source, for its product, and for anything else that refers to files.
bool parcel_cook(Parcel *parcel);
bool parcel_find_source(Parcel *parcel, const char *product, const char **source);
bool parcel_follow_references(Parcel *parcel, int kind);

#endif
