// An open pack: a zip, and what its index adds. It never changes, so any thread may read it.
#ifndef DIORAMA_CORE_PACK_PACK_H
#define DIORAMA_CORE_PACK_PACK_H

#include "core/files.h"
#include "core/pack/zip.h"

#include <diorama/id.h>

// A source that was cooked is there in name only, and reads as its prefab.
typedef struct PackFile {
    const char *name;
    const ZipEntry *entry;
} PackFile;

typedef struct PackId {
    DioId id;
    const char *name;
} PackId;

typedef struct Pack {
    Arena arena;
    const char *root; // an absolute path: its file's, or one that is made up for a pack in memory
    FileStamp stamp;
    Zip zip;
    PackFile *files; // by name
    PackId *ids;     // by id
    uint32_t file_count, id_count;
    uint32_t holders; // under the lock of its Mounts
} Pack;

// NULL on failure, with an error that starts with `path`.
Pack *pack_open(const char *path, DioError *error);

// The bytes are not copied.
Pack *pack_open_memory(const char *name, Bytes bytes, DioError *error);

void pack_close(Pack *pack);

// These take names as pack_name_of gives them.
const PackFile *pack_find(const Pack *pack, const char *name);
bool pack_has_folder(const Pack *pack, const char *name);

// The files and folders directly in a folder, by their last names.
void pack_list_folder(const Pack *pack, const char *folder, NameVisitor visit, void *context);

// NULL if no file has this id. Copies may share one, and then `likely` is preferred.
const char *pack_name_of_id(const Pack *pack, DioId id, const char *likely);

static inline bool pack_file_is_cooked_source(const PackFile *file) {
    return file->name != file->entry->name;
}

// Fills `files` and `ids`. For pack_open, whose path the error leaves out.
bool pack_read_index(Pack *pack, DioError *error);

#endif
