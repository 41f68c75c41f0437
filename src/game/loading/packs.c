// Mounting packs and listing them.
#include "core/confinement.h"
#include "core/options.h"
#include "game/assets.h"
#include "game/loading/places.h"

#include <diorama/pack.h>

static const DioField mount_fields[] = {
    FIELD(DioMountOptions, folder, STRING, "",
          .help = "The folder that was packed, as the game's paths spell it. Empty means the "
                  "working folder, and the base folder of all types."),
};
static const DioFieldTable mount_table =
    FIELD_TABLE(DioMountOptions, dio_mount_options, mount_fields);

void dio_mount_options_init(DioMountOptions *options, size_t size) {
    options_init(&mount_table, options, size);
}

static bool require(bool given, const char *function, const char *arguments, DioError *error) {
    return given || error_set(error, DIO_ERROR_ARGUMENT, "%s: %s is NULL", function, arguments);
}

static Pack *open_file(const DioAssets *assets, const char *path, DioError *error) {
    char beside[PATH_CAPACITY];
    Files disk = {.confinement = assets->files.confinement};
    if (place_beside_program(disk, path, beside)) path = beside;
    return confinement_check(disk.confinement, path, error) ? pack_open(path, error) : NULL;
}

// From a file if `bytes` has no data.
static bool mount(DioAssets *assets, const char *name, Bytes bytes, const DioMountOptions *options,
                  DioError *error) {
    DioMountOptions checked;
    if (!options_read(&mount_table, options, &checked, error)) return false;
    char folder[PATH_CAPACITY];
    bool has_folder = checked.folder && checked.folder[0];
    if (has_folder && !place_spell(checked.folder, folder))
        return error_set(error, DIO_ERROR_LIMIT, "%s: the option folder is too long", name);
    Pack *pack = bytes.data ? pack_open_memory(name, bytes, error) : open_file(assets, name, error);
    if (!pack) return false;
    if (!mounts_add(&assets->mounts, pack, name, has_folder ? folder : NULL))
        return error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", name);
    assets->files.newest_mount = assets->mounts.newest;
    return true;
}

bool dio_pack_mount(DioAssets *assets, const char *path, const DioMountOptions *options,
                    DioError *error) {
    DioError failure;
    return (require(assets && path, __func__, "assets or path", &failure) &&
            mount(assets, path, (Bytes){0}, options, &failure)) ||
           assets_report(assets, &failure, error);
}

bool dio_pack_mount_memory(DioAssets *assets, const char *name, const void *bytes, size_t size,
                           const DioMountOptions *options, DioError *error) {
    DioError failure;
    return (require(assets && name && bytes, __func__, "assets, name or bytes", &failure) &&
            mount(assets, name, (Bytes){bytes, size}, options, &failure)) ||
           assets_report(assets, &failure, error);
}

static uint32_t index_of(const Mounts *mounts, const char *name) {
    for (uint32_t i = mounts->mounted.count; i-- > 0;) {
        if (strcmp(mounts->mounted.items[i].name, name) == 0) return i;
    }
    return NO_INDEX;
}

static bool unmount(DioAssets *assets, const char *name, DioError *error) {
    Mounts *mounts = &assets->mounts;
    uint32_t index = index_of(mounts, name);
    if (index != NO_INDEX) {
        names_finish_packed(assets);
        mounts_remove(mounts, index);
        return true;
    }
    char names[512] = "";
    for (uint32_t i = 0; i < mounts->mounted.count; i++)
        text_list_append(names, sizeof names, mounts->mounted.items[i].name);
    return error_set(error, DIO_ERROR_NOT_FOUND, "dio_pack_unmount: \"%s\" is not mounted; %s%s",
                     name, names[0] ? "the mounted packs are: " : "nothing is", names);
}

bool dio_pack_unmount(DioAssets *assets, const char *name, DioError *error) {
    DioError failure;
    return (require(assets && name, __func__, "assets or name", &failure) &&
            unmount(assets, name, &failure)) ||
           assets_report(assets, &failure, error);
}

// A copy, since the callback may unmount the pack or destroy the set.
static const DioPackEntry *copy_entries(const Pack *pack, Arena *arena, uint32_t *count) {
    DioPackEntry *entries = ARENA_NEW(arena, DioPackEntry, pack->file_count);
    for (uint32_t i = 0; entries && i < pack->file_count; i++) {
        const PackFile *file = &pack->files[i];
        if (strcmp(file->name, PACK_INDEX) == 0) continue;
        DioPackEntry *entry = &entries[(*count)++];
        entry->name = arena_format(arena, "%s", file->name);
        if (pack_file_is_cooked_source(file)) {
            entry->prefab = arena_format(arena, "%s", file->entry->name);
            if (!entry->prefab) return NULL;
        } else {
            entry->size = file->entry->size;
            entry->packed_size = file->entry->packed_size;
        }
        if (!entry->name) return NULL;
    }
    return entries;
}

static bool list(const DioAssets *assets, const char *name, DioPackCallback callback, void *user,
                 DioError *error) {
    const Mounts *mounts = &assets->mounts;
    uint32_t index = index_of(mounts, name), count = 0;
    Pack *pack =
        index == NO_INDEX ? open_file(assets, name, error) : mounts->mounted.items[index].pack;
    if (!pack) return false;
    Arena arena = {0};
    const DioPackEntry *entries = copy_entries(pack, &arena, &count);
    if (index == NO_INDEX) pack_close(pack);
    for (uint32_t i = 0; entries && i < count; i++) callback(&entries[i], user);
    arena_release(&arena);
    return entries || error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", name);
}

bool dio_pack_list(DioAssets *assets, const char *name, DioPackCallback callback, void *user,
                   DioError *error) {
    DioError failure;
    return (require(assets && name && callback, __func__, "assets, name or callback", &failure) &&
            list(assets, name, callback, user, &failure)) ||
           assets_report(assets, &failure, error);
}
