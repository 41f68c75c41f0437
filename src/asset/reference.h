// How one of the engine's files names another: {"id": "...", "path": "..."}, or a path alone.
#ifndef DIORAMA_ASSET_REFERENCE_H
#define DIORAMA_ASSET_REFERENCE_H

#include "core/id.h"
#include "core/json.h"
#include "core/json_writer.h"

typedef struct AssetReference {
    DioId id;         // may be null
    const char *path; // from the folder of the file that holds it; NULL for no reference
} AssetReference;

// An absent value is no reference. The path goes in `arena`. A fault fails the document.
AssetReference reference_read(Json value, Arena *arena);

void reference_write(JsonWriter *writer, const char *key, AssetReference reference);

#endif
