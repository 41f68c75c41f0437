#include "core/pack/mounts.h"

#include "core/confinement.h"
#include "core/error.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

void mounts_init(Mounts *mounts) {
    *mounts = (Mounts){.lock = PTHREAD_MUTEX_INITIALIZER, .released = PTHREAD_COND_INITIALIZER};
}

void mounts_release(Mounts *mounts) {
    for (uint32_t i = 0; i < mounts->mounted.count; i++) pack_close(mounts->mounted.items[i].pack);
    for (int i = 0; i < MOUNTS_MOST_VISITED; i++) {
        if (mounts->visited[i]) pack_close(mounts->visited[i]);
    }
    free(mounts->mounted.items);
    pthread_cond_destroy(&mounts->released);
    pthread_mutex_destroy(&mounts->lock);
}

// Without Mounts, a pack belongs to the one lookup that opened it.
static void lock(Mounts *mounts) {
    if (mounts) pthread_mutex_lock(&mounts->lock);
}

static void unlock(Mounts *mounts) {
    if (mounts) pthread_mutex_unlock(&mounts->lock);
}

static Pack *hold(Pack *pack) {
    pack->holders++;
    return pack;
}

static void drop(Mounts *mounts, Pack *pack) {
    if (!pack) return;
    lock(mounts);
    bool was_last = --pack->holders == 0;
    if (mounts) pthread_cond_broadcast(&mounts->released);
    unlock(mounts);
    if (was_last) pack_close(pack);
}

bool mounts_add(Mounts *mounts, Pack *pack, const char *name, const char *folder) {
    Mount mount = {pack, arena_copy_text(&pack->arena, name, strlen(name)),
                   folder ? arena_copy_text(&pack->arena, folder, strlen(folder)) : NULL,
                   ++mounts->newest};
    lock(mounts);
    bool added = mount.name && (mount.folder || !folder) && ARRAY_PUSH(mounts->mounted, mount);
    unlock(mounts);
    if (!added) pack_close(pack);
    return added;
}

void mounts_remove(Mounts *mounts, uint32_t index) {
    pthread_mutex_lock(&mounts->lock);
    Mount *mount = &mounts->mounted.items[index];
    Pack *pack = mount->pack;
    memmove(mount, mount + 1, (--mounts->mounted.count - index) * sizeof *mount);
    while (pack->holders > 1) pthread_cond_wait(&mounts->released, &mounts->lock);
    pthread_mutex_unlock(&mounts->lock);
    pack_close(pack);
}

static bool find_mounted(PackPlace *place) {
    Mounts *mounts = place->files.mounts;
    if (!mounts || place->files.newest_mount == 0) return false;
    lock(mounts);
    for (uint32_t i = mounts->mounted.count; i-- > 0 && !place->own;) {
        Mount mount = mounts->mounted.items[i];
        size_t length = strlen(mount.pack->root);
        if (mount.number > place->files.newest_mount ||
            strncmp(place->path, mount.pack->root, length) != 0 || place->path[length] != '/')
            continue;
        place->own = hold(mount.pack);
        place->mount = mount;
        place->root_length = length + 1;
    }
    unlock(mounts);
    return place->own != NULL;
}

static Pack *find_visited(Mounts *mounts, const char *path, FileStamp stamp) {
    char root[PATH_MAX];
    if (!mounts || !realpath(path, root)) return NULL;
    Pack *found = NULL;
    lock(mounts);
    for (int i = 0; i < MOUNTS_MOST_VISITED && !found; i++) {
        Pack *pack = mounts->visited[i];
        if (pack && file_stamps_equal(pack->stamp, stamp) && strcmp(pack->root, root) == 0)
            found = hold(pack);
    }
    unlock(mounts);
    return found;
}

static Pack *visit(Mounts *mounts, const char *path, FileStamp stamp, DioError *error) {
    Pack *pack = find_visited(mounts, path, stamp);
    if (pack) return pack;
    pack = pack_open(path, error);
    if (!pack || !mounts) return pack;
    lock(mounts);
    Pack **slot = &mounts->visited[mounts->visits++ % MOUNTS_MOST_VISITED], *oldest = *slot;
    *slot = hold(pack);
    unlock(mounts);
    drop(mounts, oldest);
    return pack;
}

// A folder may have a pack's ending. A missing pack is still a pack, so that ".." stays inside it.
static bool find_by_ending(PackPlace *place, DioError *error) {
    for (const char *slash = place->path; (slash = strchr(slash, '/')); slash++) {
        size_t length = (size_t)(slash - place->path);
        if (!pack_has_ending(place->path, length) || length >= PATH_CAPACITY) continue;
        char *path = place->name;
        text_format(path, PATH_CAPACITY, "%.*s", (int)length, place->path);
        if (!confinement_admits(place->files.confinement, path)) continue;
        FileStamp stamp = file_stamp(path);
        if (stamp.kind == FILE_FOLDER) continue;
        place->own = visit(place->files.mounts, path, stamp, error);
        place->root_length = length + 1;
        return true;
    }
    return false;
}

bool pack_place_open(PackPlace *place, Files files, const char *path, DioError *error) {
    place->files = files;
    place->path = path;
    place->own = place->layer = NULL;
    place->mount = (Mount){0};
    place->layer_number = NO_INDEX;
    if (!find_mounted(place) && !find_by_ending(place, error)) return false;
    if (!pack_name_of(path + place->root_length, place->name)) {
        error_format(error, DIO_ERROR_LIMIT, "%.200s...: the path is too long", path);
        drop(files.mounts, place->own);
        place->own = NULL;
    }
    return true;
}

void pack_place_close(PackPlace *place) {
    drop(place->files.mounts, place->layer);
    drop(place->files.mounts, place->own);
}

static bool stand_for_one_folder(Mount a, Mount b) {
    return a.folder && b.folder ? strcmp(a.folder, b.folder) == 0 : a.folder == b.folder;
}

const Pack *pack_place_next(PackPlace *place) {
    Mounts *mounts = place->files.mounts;
    uint32_t below = place->layer_number;
    drop(mounts, place->layer);
    place->layer = NULL;
    place->layer_number = 0;
    if (!place->own || !place->mount.pack) return below == NO_INDEX ? place->own : NULL;
    lock(mounts);
    for (uint32_t i = mounts->mounted.count; i-- > 0 && !place->layer;) {
        Mount mount = mounts->mounted.items[i];
        if (mount.number >= below || mount.number > place->files.newest_mount ||
            !stand_for_one_folder(mount, place->mount))
            continue;
        place->layer = hold(mount.pack);
        place->layer_number = mount.number;
    }
    unlock(mounts);
    return place->layer;
}
