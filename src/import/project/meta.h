// A .meta file: an asset's id and, for a source, its settings and the ids of what is in it.
#ifndef DIORAMA_IMPORT_PROJECT_META_H
#define DIORAMA_IMPORT_PROJECT_META_H

#include "core/file.h"
#include "core/notes.h"
#include "import/cook/plan.h"

#include <diorama/import_settings.h>

enum { META_VERSION = 1 };

// A member that this version does not know, and writes back as it was.
typedef struct KeptMember {
    const char *key, *json;
    struct KeptMember *next;
} KeptMember;

// A product, a node or an orphan: its id, and what it is known by in the next export.
typedef struct Thing {
    CookKind kind;
    uint32_t parent; // of a node: an earlier thing, or NO_INDEX
    DioId id;
    const char *name;
    uint64_t content, pose; // as in a CookThing; the content is 0 for a node that shows nothing
    const char *file;       // of a product
    uint64_t sum;           // of an image's file, which cannot hold its id
    DioId parent_id;        // of an orphan
    const char *path;       // of an orphan, for people
    KeptMember *kept;
} Thing;

typedef struct Meta {
    uint64_t sum;     // of the file's bytes; 0 if there is no file
    DioId id;         // may be null
    const char *path; // from the project's root, where the asset was last imported; or ""
    bool has_settings;
    DioImportSettings settings;
    Thing *things; // the products, and then the nodes, depth first
    Thing *orphans;
    uint32_t thing_count, product_count, orphan_count;
    KeptMember *kept, *kept_settings;
} Meta;

extern const char *const thing_kind_names[COOK_NODE + 1];

// NULL if there is no memory.
const char *meta_path(const char *asset, Arena *arena);

// The bytes of the asset's .meta, and their sum, which is 0 if there is none.
bool meta_read_bytes(const char *asset, Arena *arena, Bytes *bytes, uint64_t *sum, DioError *error);

// Unknown settings go in `notes`, unless that is NULL. The error names no file.
bool meta_parse(Bytes text, Arena *arena, Meta *meta, Notes *notes, DioError *error);

// Both of the above. An asset without a .meta gets one that is empty, with the default settings.
bool meta_read(const char *asset, Arena *arena, Meta *meta, Notes *notes, DioError *error);

// The file name of a source's prefab, in its output folder; NULL if it has never been imported.
const char *meta_prefab_file(const Meta *meta);

typedef enum MetaSaving { META_SAVED, META_OVERTAKEN, META_FAILED } MetaSaving;

// Writes `meta` in place of `old`, unless they say the same, and sets its sum. If the file has
// changed since `old` was read, it writes nothing and is META_OVERTAKEN.
MetaSaving meta_save(const char *asset, const Meta *old, Meta *meta, Arena *arena, DioError *error);

// All of that but the writing, for a caller that has locked the asset's folder. `text` is what to
// write; it is empty if there is nothing to.
MetaSaving meta_draft(const char *asset, const Meta *old, Meta *meta, Arena *arena, Bytes *text,
                      DioError *error);

#endif
