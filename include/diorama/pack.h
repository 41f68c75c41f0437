// Shipping assets in one file, and loading from it by the same names. See docs/packs.md.
#ifndef DIORAMA_PACK_H
#define DIORAMA_PACK_H

#include <diorama/app.h>

typedef struct DioPackOptions {
    DioOptionsHeader header;
    // The root, from which the pack's names count. NULL means the nearest folder upwards that has a
    // diorama.json, or else the one that holds all of the paths.
    const char *project;
    const char *depfile; // gets a rule for Make or Ninja; or NULL
    bool outside;        // allows files from outside the project
} DioPackOptions;

DIO_API void dio_pack_options_init(DioPackOptions *options, size_t size);
static inline DioPackOptions dio_pack_options(void) {
    DioPackOptions options;
    dio_pack_options_init(&options, sizeof options);
    return options;
}

// Packs files and folders with all that they refer to, cooking the models on the way. `output` must
// end in ".diopack", and is replaced whole or not at all; nothing is written in the project. The
// set lends only its threads and its log, which gets the notes, and what it has mounted plays no
// part.
DIO_API bool dio_pack_write(DioAssets *assets, const char *const *paths, int32_t count,
                            const char *output, const DioPackOptions *options, DioError *error);

// Opens a game's assets, so that paths start from there: the folder `name` with live reload on, or
// if there is none, as in a shipped game, the pack `name`.diopack. Unless `name` is absolute, both
// are looked for beside the program alone. It sets the base folder of DIO_ASSET_AUTO.
DIO_API bool dio_app_open_assets(DioApp *app, const char *name, DioError *error);

typedef struct DioMountOptions {
    DioOptionsHeader header;
    // The folder that was packed, as the game's paths spell it, such as "assets". NULL means the
    // working folder, and also the base folder of DIO_ASSET_AUTO.
    const char *folder;
} DioMountOptions;

DIO_API void dio_mount_options_init(DioMountOptions *options, size_t size);
static inline DioMountOptions dio_mount_options(void) {
    DioMountOptions options;
    dio_mount_options_init(&options, sizeof options);
    return options;
}

// Later loads look in the pack first, then in those mounted before it, and then on the disk. A
// relative path starts from the working folder, or failing that from the program's.
DIO_API bool dio_pack_mount(DioAssets *assets, const char *path, const DioMountOptions *options,
                            DioError *error);

// The same from bytes, which are not copied: they must last until it is unmounted, or the set is
// destroyed. `name` stands for the path.
DIO_API bool dio_pack_mount_memory(DioAssets *assets, const char *name, const void *bytes,
                                   size_t size, const DioMountOptions *options, DioError *error);

// Undoes the last mount of this path or name. It first waits for the background loads that may
// need the pack. What was loaded from it stays loaded.
DIO_API bool dio_pack_unmount(DioAssets *assets, const char *name, DioError *error);

// It lasts for the callback, and may grow at its end.
typedef struct DioPackEntry {
    const char *name;
    const char *prefab;         // what loads in place of a source that was cooked; otherwise NULL
    uint64_t size, packed_size; // in bytes; 0 for such a source
} DioPackEntry;

typedef void (*DioPackCallback)(const DioPackEntry *entry, void *user);

// Calls back for each file in a pack, in the order of their names. `name` is that of a mounted
// pack, or the path of any other.
DIO_API bool dio_pack_list(DioAssets *assets, const char *name, DioPackCallback callback,
                           void *user, DioError *error);

#endif
