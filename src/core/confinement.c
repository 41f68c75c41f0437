// realpath would look wherever a path leads, and "../secret/../assets/a.png" would then load only
// if there is such a folder. So paths are followed here, a name at a time, and the walk ends at the
// first name that is neither inside a folder nor on the way to one.
#include "core/confinement.h"

#include "core/error.h"
#include "core/file_stamp.h"
#include "core/path_parts.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LINKS = 40, OUTSIDE = EXDEV }; // as many links as Linux follows

// A list of places, each from the root and without links before its last name.
struct Confinement {
    const char *path;
    bool is_open; // all below it is admitted; else a folder's own spelling merely passes it
    const Confinement *next;
};

typedef struct Walk {
    const Confinement *places;
    Arena *arena; // if it is set, the walk may go anywhere, and adds what it passes to `places`
    char *at;     // "" is the root
    char rest[2 * PATH_CAPACITY];
} Walk;

static bool add_place(Walk *walk, bool is_open) {
    Confinement *place = ARENA_NEW(walk->arena, Confinement, 1);
    const char *path = arena_format(walk->arena, "%s", walk->at[0] ? walk->at : "/");
    if (!place || !path) return false;
    *place = (Confinement){path, is_open, walk->places};
    walk->places = place;
    return true;
}

static bool may_look_at(const Confinement *place, const char *path) {
    for (; place; place = place->next) {
        if (path_is_within(path, place->path) ||
            (place->is_open && path_is_within(place->path, path)))
            return true;
    }
    return false;
}

static void go_up(char *path) {
    char *slash = strrchr(path, '/');
    if (slash) *slash = '\0';
}

// The functions that walk return 0, OUTSIDE or an errno value.
static int go_down(Walk *walk, const char *name, size_t size) {
    size_t length = strlen(walk->at);
    if (length + 1 + size >= PATH_CAPACITY) return ENAMETOOLONG;
    walk->at[length] = '/';
    memcpy(walk->at + length + 1, name, size);
    walk->at[length + 1 + size] = '\0';
    if (walk->arena) return add_place(walk, false) ? 0 : ENOMEM;
    return may_look_at(walk->places, walk->at) ? 0 : OUTSIDE;
}

// If the walk stands on a link, puts its target before `*next`, which is what is left to walk.
static int follow_link(Walk *walk, const char **next, int *links) {
    char target[PATH_CAPACITY];
    ssize_t length = readlink(walk->at, target, sizeof target);
    if (length < 0) return errno == EINVAL || errno == ENOENT || errno == ENOTDIR ? 0 : errno;
    size_t size = (size_t)length, left = strlen(*next) + 1;
    if (++*links > MOST_LINKS) return ELOOP;
    if (size == sizeof target || size + left > sizeof walk->rest) return ENAMETOOLONG;
    memmove(walk->rest + size, *next, left);
    memcpy(walk->rest, target, size);
    *next = walk->rest;
    go_up(walk->at);
    if (walk->rest[0] == '/') walk->at[0] = '\0';
    return 0;
}

static int follow(Walk *walk, const char *path) {
    if (path[0] != '/' && !getcwd(walk->at, PATH_CAPACITY)) return errno;
    if (path[0] == '/' || !walk->at[1]) walk->at[0] = '\0';
    int cause = 0, links = 0;
    while (cause == 0 && *(path += strspn(path, "/"))) {
        const char *name = path;
        size_t size = strcspn(name, "/");
        path += size;
        if (size == 2 && name[0] == '.' && name[1] == '.') {
            go_up(walk->at);
        } else if (size > 1 || name[0] != '.') {
            cause = go_down(walk, name, size);
            if (cause == 0) cause = follow_link(walk, &path, &links);
        }
    }
    return cause;
}

const Confinement *confinement_add(const Confinement *older, const char *folder, Arena *arena,
                                   DioError *error) {
    char real[PATH_CAPACITY];
    Walk walk = {older, arena, .at = real};
    FileKind kind = file_stamp(folder).kind;
    int cause = kind == FILE_FOLDER || kind == FILE_REGULAR ? follow(&walk, folder) : ENOENT;
    if (cause == 0 && add_place(&walk, true)) return walk.places;
    if (cause == 0 || cause == ENOMEM) {
        (void)error_no_memory(error);
    } else {
        error_format(error, cause == ENOENT ? DIO_ERROR_NOT_FOUND : DIO_ERROR_IO,
                     "%s: loading cannot be confined to it: %s; name a folder or a pack", folder,
                     strerror(cause));
    }
    return NULL;
}

static int resolve(const Confinement *places, const char *path, char real[PATH_CAPACITY],
                   const char **widest) {
    Walk walk;
    walk.places = places;
    walk.arena = NULL;
    walk.at = real;
    *widest = NULL;
    int cause = follow(&walk, path);
    if (cause != 0) return cause;
    for (const Confinement *place = places; place; place = place->next) {
        if (place->is_open && path_is_within(place->path, real) &&
            (!*widest || strlen(place->path) < strlen(*widest)))
            *widest = place->path;
    }
    return *widest ? 0 : OUTSIDE;
}

const char *confinement_resolve(const Confinement *confinement, const char *path,
                                char real[PATH_CAPACITY]) {
    const char *widest = NULL;
    resolve(confinement, path, real, &widest);
    return widest;
}

bool confinement_admits(const Confinement *confinement, const char *path) {
    char real[PATH_CAPACITY];
    return !confinement || confinement_resolve(confinement, path, real);
}

bool confinement_check(const Confinement *confinement, const char *path, DioError *error) {
    char real[PATH_CAPACITY];
    const char *widest = NULL;
    int cause = confinement ? resolve(confinement, path, real, &widest) : 0;
    if (cause == OUTSIDE)
        return error_set(error, DIO_ERROR_NOT_FOUND, "%.700s: it " LEADS_OUTSIDE, path);
    return cause == 0 ||
           error_set(error, DIO_ERROR_IO, "%.700s: cannot be read: %s", path, strerror(cause));
}
