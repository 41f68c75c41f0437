#include "core/path_parts.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

const char *path_last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_ending(const char *path) {
    const char *dot = strrchr(path_last_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *path_folder(const char *path, Arena *arena) {
    if (!path) return NULL;
    size_t length = (size_t)(path_last_name(path) - path);
    return arena_copy_text(arena, path, length > 1 ? length - 1 : length);
}

const char *path_join(const char *folder, const char *name, Arena *arena) {
    if (!folder || !name) return NULL;
    size_t length = name[0] == '/' ? 0 : strlen(folder), rest = strlen(name) + 1;
    char *path = arena_alloc(arena, length + 1 + rest, 1);
    if (!path) return NULL;
    memcpy(path, folder, length); // NOLINT(bugprone-not-null-terminated-result): the name ends it
    if (length > 0 && *name && folder[length - 1] != '/') path[length++] = '/';
    memcpy(path + length, name, rest);
    return path;
}

// `path` starts at the root, and has room.
static void append_names(char *path, const char *names) {
    size_t length = strlen(path);
    for (size_t size = 0; *names; names += size + (names[size] == '/')) {
        size = strcspn(names, "/");
        if (size == 2 && names[0] == '.' && names[1] == '.') {
            while (length > 1 && path[--length] != '/') continue;
        } else if (size > 1 || (size == 1 && names[0] != '.')) {
            if (length > 1) path[length++] = '/';
            memcpy(path + length, names, size);
            length += size;
        }
    }
    path[length] = '\0';
}

const char *path_real_folder(const char *folder, Arena *arena) {
    if (!folder) return NULL;
    size_t known = strlen(folder);
    char existing[PATH_MAX], real[2 * PATH_MAX];
    if (known >= PATH_MAX) return arena_copy_text(arena, folder, known);
    memcpy(existing, folder, known + 1);
    while (!realpath(known ? existing : ".", real)) {
        if (known == 0) return arena_copy_text(arena, folder, strlen(folder));
        for (known--; known > 0 && existing[known - 1] != '/';) known--;
        existing[known] = '\0';
    }
    append_names(real, folder + known);
    return arena_copy_text(arena, real, strlen(real));
}

const char *path_real(const char *path, Arena *arena) {
    if (!path) return NULL;
    const char *folder = path_real_folder(path_folder(path, arena), arena);
    return path_join(folder, path_last_name(path), arena);
}

bool path_is_within(const char *real_folder, const char *real_path) {
    size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    return strncmp(real_folder, real_path, length) == 0 &&
           (real_path[length] == '/' || real_path[length] == '\0');
}

const char *path_relative(const char *real_folder, const char *real_path, Arena *arena) {
    if (!real_folder || !real_path) return NULL;
    size_t shared = 0, ups = 0;
    for (size_t i = 0; real_path[i]; i++) {
        if (real_path[i] == '/' && (real_folder[i] == '/' || !real_folder[i])) shared = i;
        if (real_path[i] != real_folder[i]) break;
    }
    for (const char *c = real_folder + shared; *c; c++) ups += c[0] == '/' && c[1] != '\0';
    const char *rest = real_path + shared + (real_path[shared] == '/');
    size_t size = strlen(rest) + 1;
    char *path = arena_alloc(arena, 3 * ups + size, 1);
    if (!path) return NULL;
    for (size_t i = 0; i < 3 * ups; i++) path[i] = i % 3 == 2 ? '/' : '.';
    memcpy(path + 3 * ups, rest, size);
    return path;
}

const char *path_between(const char *folder, const char *path, Arena *arena) {
    return path_relative(path_real_folder(folder, arena), path_real(path, arena), arena);
}
