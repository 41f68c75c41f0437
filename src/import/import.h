// From a file to a prefab. The format is told from the content, by a table of importers.
#ifndef DIORAMA_IMPORT_IMPORT_H
#define DIORAMA_IMPORT_IMPORT_H

#include "asset/prefab.h"
#include "core/files.h"
#include "core/jobs.h"

#include <diorama/import_settings.h>

typedef struct ImportRequest {
    const char *path;
    const void *bytes; // if not NULL, these are copied and read in place of the file
    size_t size;
    const char *scene;   // a name or an index; NULL for the default
    JobPool *jobs;       // may be NULL
    bool trim_clips;     // shifts each clip that starts late so that its first key is at 0
    const char *mtl;     // read in place of those that an OBJ names; or NULL
    const char *texture; // the base colour of every material; or NULL
    const DioImportSettings *settings; // checked; NULL means those in the source's .meta, if any
    bool is_for_cooking;               // fills Prefab.origins, and adds no scale node
    Files files;                       // through which it, and all that it refers to, is read
} ImportRequest;

// The request's file or a copy of its bytes, padded as file_read pads. Errors start with the path.
bool import_read_source(const ImportRequest *request, Arena *arena, Bytes *bytes, DioError *error);

// A whole, validated prefab with its notes; or NULL, with an error that starts with the path.
Prefab *import_prefab(const ImportRequest *request, DioError *error);

#endif
