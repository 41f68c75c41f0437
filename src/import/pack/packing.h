// The state of one pack_build, which only its own thread touches.
#ifndef DIORAMA_IMPORT_PACK_PACKING_H
#define DIORAMA_IMPORT_PACK_PACKING_H

#include "core/folder_walk.h"
#include "import/key_table.h"
#include "import/pack/parcel.h"

// All that is known of one name in the pack.
typedef struct Named {
    const char *name;
    const char *path;   // of the file that it was wanted as; NULL for a product that none asked for
    const char *source; // of a product that has been written, as a path
    const char *prefab; // of a source that has been cooked, as a name
    DioId id;
    bool is_examined, is_required, is_copied, is_written;
} Named;

// A file in a named folder that may be there only for the sake of another.
typedef struct Doubtful {
    const char *path;
    const DioError *error; // if it was taken for a model, and failed as one
} Doubtful;

// One scene in another, as indices of names.
typedef struct Placement {
    uint32_t outer, inner;
} Placement;

typedef ARRAY(Wanted) WantedList;

typedef struct Packing {
    const PackRequest *request;
    PackRoot root;
    Arena *arena;
    PackNotes *notes;
    DioError *error;
    ZipWriter zip;
    WantedList assets, copies; // in the order of their discovery
    ARRAY(Named) names;
    KeyTable name_indices;
    ARRAY(Doubtful) doubtful;
    ARRAY(Placement) placements;
    PathList inputs;     // the files and folders that the pack depends on, without links
    KeyTable input_uses; // for each, whether a load of another file has read it
} Packing;

// All are false on failure, with the packing's error set.
bool packing_want(Packing *packing, Wanted wanted);
bool packing_note(Packing *packing, const char *path, DioNote note);
bool packing_add_input(Packing *packing, const char *path, bool is_part_of_another);

// The files that were named, and those that are in the named folders.
bool packing_choose(Packing *packing);

// Once every asset has been examined.
bool packing_settle_doubts(Packing *packing);
bool packing_refuse_cycles(Packing *packing);

bool packing_write_index(Packing *packing);

#endif
