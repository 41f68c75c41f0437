#include "game/loading/places.h"

#include "game/assets.h"

bool place_spell(const char *path, char spelling[PATH_CAPACITY]) {
    char name[PATH_CAPACITY];
    return pack_name_of(path, name) && text_format(spelling, PATH_CAPACITY, "%s%s",
                                                   path[0] == '/' ? "/" : "", name) < PATH_CAPACITY;
}

bool place_beside_program(Files files, const char *path, char found[PATH_CAPACITY]) {
    if (path[0] == '/' || !path[0] || files_exist(files, path) || !folder_of_program(found))
        return false;
    size_t length = strlen(found), room = PATH_CAPACITY - length;
    return text_format(found + length, room, "/%s", path) < room && files_exist(files, found);
}

// What is left of a path that is in the folder; otherwise NULL. Both are as place_spell gives them.
static const char *within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (length == 0) return path[0] == '/' ? NULL : path;
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

// The pack's name for a path, given the folder that the pack stands for.
static const char *packed_name(const Pack *pack, const char *path, const char *folder) {
    const char *name = within(path, folder);
    return name && pack_find(pack, name) ? name : NULL;
}

// Only this thread changes the mounts, so it needs no lock to read them.
static bool find_in_packs(const DioAssets *assets, const char *place, char found[PATH_CAPACITY]) {
    char path[PATH_CAPACITY], base[PATH_CAPACITY];
    const char *given_base = assets->folders[DIO_ASSET_AUTO];
    if (assets->mounts.mounted.count == 0 || !place_spell(place, path) ||
        !place_spell(given_base ? given_base : "", base))
        return false;
    for (uint32_t i = assets->mounts.mounted.count; i-- > 0;) {
        const Mount *mount = &assets->mounts.mounted.items[i];
        const char *name = packed_name(mount->pack, path, mount->folder ? mount->folder : "");
        if (!name && !mount->folder) name = packed_name(mount->pack, path, base);
        if (name)
            return text_format(found, PATH_CAPACITY, "%s/%s", mount->pack->root, name) <
                   PATH_CAPACITY;
    }
    return false;
}

const char *place_find(const DioAssets *assets, const char *path, DioAssetType type, Arena *arena) {
    const char *folder = assets->folders[assets->folders[type] ? type : DIO_ASSET_AUTO];
    if (!folder || path[0] == '/') folder = "";
    const char *slash = !folder[0] || folder[strlen(folder) - 1] == '/' ? "" : "/";
    const char *place = arena_format(arena, "%s%s%s", folder, slash, path);
    char found[PATH_CAPACITY];
    if (place &&
        (find_in_packs(assets, place, found) || place_beside_program(assets->files, place, found)))
        return arena_copy_text(arena, found, strlen(found));
    return place;
}

const char *place_unpacked(const DioAssets *assets, const char *path, Arena *arena) {
    for (uint32_t i = assets->mounts.mounted.count; i-- > 0;) {
        const Mount *mount = &assets->mounts.mounted.items[i];
        const char *name = mount->folder ? within(path, mount->pack->root) : NULL;
        if (name) return arena_format(arena, "/%s/%s", mount->folder, name);
    }
    return path;
}
