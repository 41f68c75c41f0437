// The id of the asset in a file.
#ifndef DIORAMA_IMPORT_PROJECT_ASSET_ID_H
#define DIORAMA_IMPORT_PROJECT_ASSET_ID_H

#include "core/confinement.h"
#include "core/file.h"

#include <diorama/id.h>

// What the engine's own files say of themselves.
typedef struct OwnLabel {
    DioId id;      // may be null
    bool is_newer; // of a version that this engine cannot read
} OwnLabel;

// From the whole file or its start, even if it is damaged further on.
OwnLabel own_label_of(Bytes bytes);

// From the file itself or else its .meta, on the disk. Null if it has none, or it cannot be read.
// False if there is no memory.
bool asset_id_read(const char *path, DioId *id);

// The same, and for a generated image its id in its source's .meta. That lists the folder's
// records.
bool asset_or_product_id_read(const Confinement *confinement, const char *path, DioId *id);

// Whether an asset's .meta, which may be a link, is inside the confinement.
bool meta_is_admitted(const Confinement *confinement, const char *asset);

#endif
