#include "asset/prefab.h"

#include "core/error.h"

#include <string.h>

static const char *copy_stem(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return arena_copy_text(arena, name, dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

Prefab *prefab_create(const char *path) {
    Arena arena = {0};
    Prefab *prefab = ARENA_NEW(&arena, Prefab, 1);
    const char *name = copy_stem(&arena, path);
    const char *path_copy = arena_copy_text(&arena, path, strlen(path));
    if (!prefab || !name || !path_copy) {
        arena_release(&arena);
        return NULL;
    }
    *prefab =
        (Prefab){.arena = arena, .name = name, .path = path_copy, .scale = 1, .scene = NO_INDEX};
    return prefab;
}

void prefab_destroy(Prefab *prefab) {
    if (prefab) arena_release(&prefab->arena);
}

uint32_t prefab_find_clip(const Prefab *prefab, const char *name, DioError *error) {
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        if (strcmp(prefab->clips[i].name, name) == 0) return i;
    }
    char names[640] = "";
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        text_list_append(names, sizeof names, prefab->clips[i].name);
    }
    if (prefab->clip_count > 0) {
        error_format(error, DIO_ERROR_NOT_FOUND, "%s: no clip is called \"%s\"; its clips are: %s",
                     prefab->path, name, names);
    } else {
        error_format(error, DIO_ERROR_NOT_FOUND,
                     "%s: no clip is called \"%s\"; it has none, so export it with its animations",
                     prefab->path, name);
    }
    return NO_INDEX;
}
