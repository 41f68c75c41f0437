// What is in a project: its assets, their ids, and how their last imports went. See
// docs/importing.md. None of this needs an app or writes a file, and any thread may call it.
#ifndef DIORAMA_PROJECT_H
#define DIORAMA_PROJECT_H

#include <diorama/id.h>
#include <diorama/import_settings.h>

// A listing, which does not change. Open another to see what has happened since.
typedef struct DioProject DioProject;

typedef enum DioUnits { DIO_UNITS_METERS = 0, DIO_UNITS_PIXELS = 1 } DioUnits;

typedef enum DioProjectEntryKind {
    DIO_ENTRY_SOURCE = 0, // a model to import: glTF, OBJ or block JSON
    DIO_ENTRY_PREFAB = 1,
    DIO_ENTRY_MESH = 2,
    DIO_ENTRY_MATERIAL = 3,
    DIO_ENTRY_CLIP = 4,
    DIO_ENTRY_IMAGE = 5,
    DIO_ENTRY_ATLAS = 6,
    DIO_ENTRY_MAP = 7,
    DIO_ENTRY_SOUND = 8, // or music
    DIO_ENTRY_FONT = 9,
    DIO_ENTRY_SCENE = 10,
    DIO_ENTRY_EFFECT = 11,
} DioProjectEntryKind;

// A product or node that its source no longer has. Its id is kept, in case it comes back.
typedef struct DioOrphan {
    DioId id;
    const char *kind; // "node", "mesh", "material", "image" or "clip"
    const char *name; // a node's is its path of names
} DioOrphan;

// One asset file. It lasts as long as its listing, and may grow at its end.
typedef struct DioProjectEntry {
    const char *path;      // from the project's root
    const char *full_path; // to load or import it by
    DioProjectEntryKind kind;
    DioId id;                             // null until an import has given it one
    const struct DioProjectEntry *source; // of a generated product; otherwise NULL
    const DioError *error; // why its last import failed, or its .meta is unreadable; or NULL
    const DioNote *notes;  // of its last import, and of this listing
    int32_t note_count;

    // The rest is for sources, and zero for others.
    const struct DioProjectEntry *prefab; // NULL until it has been imported
    const struct DioProjectEntry *const *products;
    const DioOrphan *orphans;
    int32_t product_count, orphan_count;
    const DioImportSettings *settings; // to change them, see dio_import_settings_load
} DioProjectEntry;

typedef struct DioProjectOptions {
    DioOptionsHeader header;
    const char *output; // what an import of the whole root was given as its output; or NULL
} DioProjectOptions;

DIO_API void dio_project_options_init(DioProjectOptions *options, size_t size);
static inline DioProjectOptions dio_project_options(void) {
    DioProjectOptions options;
    dio_project_options_init(&options, sizeof options);
    return options;
}

// Lists the project that `folder` is in. Its root is the nearest folder upwards that has a
// diorama.json, or else `folder` itself. NULL on failure.
DIO_API DioProject *dio_project_open(const char *folder, const DioProjectOptions *options,
                                     DioError *error);

// NULL does no harm.
DIO_API void dio_project_destroy(DioProject *project);

// A path from the root of the file system, owned by the listing.
DIO_API const char *dio_project_root(const DioProject *project);
DIO_API DioUnits dio_project_units(const DioProject *project);

// Entries are in the order of their paths. These give NULL if there is no such entry.
DIO_API int32_t dio_project_entry_count(const DioProject *project);
DIO_API const DioProjectEntry *dio_project_entry(const DioProject *project, int32_t index);
DIO_API const DioProjectEntry *dio_project_find(const DioProject *project, const char *path);
DIO_API const DioProjectEntry *dio_project_find_id(const DioProject *project, DioId id);

#endif
