// The files in an output folder that a source's imports wrote. No other is replaced or deleted.
#ifndef DIORAMA_IMPORT_PROJECT_OWNED_H
#define DIORAMA_IMPORT_PROJECT_OWNED_H

#include "import/key_table.h"
#include "import/project/meta.h"
#include "import/project/record.h"

typedef struct OwnedFile {
    RecordedFile file; // as it is now
    bool is_edited, is_still_wanted;
} OwnedFile;

typedef struct Owned {
    const char *output;
    OwnedFile *files;
    uint32_t count;
    bool has_unrecorded; // some are known from the .meta alone, as after a fresh checkout
    KeyTable by_name;
    bool out_of_memory;
} Owned;

typedef struct Claims {
    const char *output, *source_folder;
    RecordedFiles recorded;
    const Meta *meta;     // whose products count too, where their ids or sums agree
    RecordedFiles inputs; // which never count, whoever wrote them
} Claims;

// Fails if one is of a newer version.
bool owned_find(const Claims *claims, Arena *arena, Owned *owned, DioError *error);

// NULL if it is not one of them.
OwnedFile *owned_file(Owned *owned, const char *name);

// A NameCheck.
bool owned_name_is_free(const char *name, void *owned);

#endif
