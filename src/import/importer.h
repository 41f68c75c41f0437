// What the reader of a format works with: one load's memory, notes and other files.
#ifndef DIORAMA_IMPORT_IMPORTER_H
#define DIORAMA_IMPORT_IMPORTER_H

#include "core/file.h"
#include "core/path.h"
#include "core/simd.h"
#include "import/budget.h"

// Bytes that were read or decoded. They go when the load ends, unless the prefab points into them.
typedef struct Blob {
    Arena arena;
    Bytes bytes;
    const char *path; // of a file that the source refers to; otherwise NULL
    size_t spent;     // how much of it is of no use after the load: text, and encoded images
    bool kept;
    struct Blob *next;
} Blob;

typedef struct Import {
    const ImportRequest *request;
    Prefab *prefab;
    Notes notes;
    Arena scratch; // goes when the load ends
    Blob *source;
    Blob *blobs;
    struct Survey *survey; // of the project, once a reference has needed it
    Budget budget;
    SimdLevel simd;
} Import;

// A row in the table of formats. `read` fills import->prefab, and its error leaves out the path.
typedef struct Importer {
    bool (*recognises)(Bytes content);
    bool (*read)(Import *import, DioError *error);
    const char *noun;
    const char *ending; // if not NULL, it also takes any JSON file that has this ending
    bool has_scenes, takes_mtl, takes_texture; // which options of a request it follows
    bool is_product;                           // so the import settings are in it already
} Importer;

// Reads the source. Call import_end whatever the result.
bool import_begin(Import *import, const ImportRequest *request, DioError *error);

// Releases all but the prefab, which it returns; or, if the load failed, that too.
Prefab *import_end(Import *import, bool succeeded);

// An empty blob; NULL if there is no memory.
Blob *import_new_blob(Import *import);

// Reads a file that the source refers to. The error names the reference.
Blob *import_read_reference(Import *import, const char *text, ReferenceSyntax syntax,
                            DioError *error);

// The same for one that has been found. The error starts with the path.
Blob *import_read_file(Import *import, const char *path, DioError *error);

// Adds a copy to the prefab's origins, if the request keeps those. False if there is no memory.
bool import_keep_origin(Import *import, ImageOrigin origin);

// Finds a file that a load option names: beside the source, or else from the working folder.
bool import_find_option(Import *import, const char *option, const char *text,
                        char found[PATH_CAPACITY], DioError *error);

static inline bool import_spend(Import *import, uint64_t count, uint64_t size) {
    return budget_spend(&import->budget, count, size);
}

// Whether the prefab may point into the blob, which then lives as long as the prefab does.
bool blob_keep(Blob *blob);

#endif
