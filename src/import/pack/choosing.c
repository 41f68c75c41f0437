// Which files a pack starts from.
#include "core/error.h"
#include "core/file_identity.h"
#include "core/pack/pack_names.h"
#include "core/path_parts.h"
#include "import/pack/packing.h"
#include "import/project/kinds.h"

#include <stdlib.h>
#include <string.h>

#define BUILD_MARK "CMakeCache.txt"

static bool has_ending(const char *path, const char *const *endings) {
    for (; *endings; endings++) {
        if (text_equal_ignoring_case(path_ending(path), *endings)) return true;
    }
    return false;
}

static bool is_data(const char *path) {
    static const char *const endings[] = {".bin",  ".csv",  ".dat",  ".ini", ".txt",
                                          ".glsl", ".frag", ".vert", NULL};
    return has_ending(path, endings);
}

// These are no assets, and nobody would miss them.
static bool is_bookkeeping(const char *path) {
    static const char *const endings[] = {".meta", PACK_ENDING, ".tiled-session", NULL};
    const char *name = path_last_name(path);
    return has_ending(path, endings) || strcmp(name, "diorama.json") == 0 ||
           strcmp(name, "CMakeLists.txt") == 0;
}

static bool is_in_build_folder(const PathList *builds, const char *file) {
    for (uint32_t i = 0; i < builds->count; i++) {
        size_t length = strlen(builds->items[i]) - strlen(BUILD_MARK);
        if (strncmp(file, builds->items[i], length) == 0) return true;
    }
    return false;
}

// Its folders are inputs too, so that a build notices a new file.
static bool choose_found(Packing *packing, const char *folder, const char *file) {
    Arena *arena = packing->arena;
    const char *path = path_join(folder, file, arena);
    if (path) path = pack_root_spell(&packing->root, path, arena);
    for (const char *slash = file; path && (slash = strchr(slash, '/')); slash++) {
        char parent[PATH_CAPACITY];
        text_format(parent, sizeof parent, "%s/%.*s", folder, (int)(slash - file), file);
        if (!packing_add_input(packing, parent, false)) return false;
    }
    if (!path) return error_no_memory(packing->error);
    if (is_bookkeeping(path)) return true;
    if (entry_kind_of_name(path) != ENTRY_NONE)
        return packing_want(packing, (Wanted){NEED_FOUND, .path = path});
    return ARRAY_PUSH(packing->doubtful, ((Doubtful){path, NULL})) ||
           error_no_memory(packing->error);
}

static bool choose_listed(Packing *packing, const char *folder, const PathList *files) {
    PathList builds = {0};
    bool done = true;
    for (uint32_t i = 0; done && i < files->count; i++) {
        const char *file = files->items[i], *name = path_last_name(file);
        if (name != file && strcmp(name, BUILD_MARK) == 0)
            done = ARRAY_PUSH(builds, file) || error_no_memory(packing->error);
    }
    for (uint32_t i = 0; done && i < files->count; i++) {
        done = is_in_build_folder(&builds, files->items[i]) ||
               choose_found(packing, folder, files->items[i]);
    }
    free(builds.items);
    return done;
}

static bool choose_folder(Packing *packing, const char *folder) {
    PathList files = {0}, unreadable = {0};
    bool done = folder_walk(folder, packing->arena, &files, &unreadable, packing->error) &&
                (unreadable.count == 0 ||
                 error_set(packing->error, DIO_ERROR_IO,
                           "%s/%s: the folder cannot be read; mend its permissions", folder,
                           unreadable.items[0])) &&
                packing_add_input(packing, folder, false) && choose_listed(packing, folder, &files);
    free(files.items);
    free(unreadable.items);
    return done;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool packing_choose(Packing *packing) {
    const PackRequest *request = packing->request;
    Arena *arena = packing->arena;
    const char **paths = ARENA_NEW(arena, const char *, request->path_count);
    if (!paths) return error_no_memory(packing->error);
    for (uint32_t i = 0; i < request->path_count; i++) {
        const char *given = request->paths[i];
        FileKind kind = file_stamp(given).kind;
        if (kind != FILE_FOLDER && kind != FILE_REGULAR) {
            return error_set(packing->error, DIO_ERROR_NOT_FOUND,
                             "%s: there is no such file or folder; check the name and the working "
                             "folder",
                             given);
        }
        paths[i] = kind == FILE_FOLDER ? path_real_folder(given, arena) : path_real(given, arena);
        if (!paths[i]) return error_no_memory(packing->error);
    }
    // The order of the arguments must not show in the pack.
    qsort(paths, request->path_count, sizeof *paths, by_text);
    for (uint32_t i = 0; i < request->path_count; i++) {
        if (!(file_stamp(paths[i]).kind == FILE_FOLDER
                  ? choose_folder(packing, paths[i])
                  : packing_want(packing, (Wanted){NEED_ASSET, .path = paths[i]})))
            return false;
    }
    return true;
}

// Buffers, MTL files and the parents of block models have been cooked into what read them.
static bool settle(Packing *packing, Doubtful file) {
    const char *real = file_identity(file.path, packing->arena);
    const uint32_t *use = real ? key_table_value(&packing->input_uses, real, strlen(real)) : NULL;
    if (!use) return error_no_memory(packing->error);
    if (*use == true) return true;
    if (file.error) {
        *packing->error = *file.error;
        return false;
    }
    if (is_data(file.path)) return packing_want(packing, (Wanted){NEED_BYTES, .path = file.path});
    return *use != NO_INDEX ||
           packing_note(packing, file.path,
                        (DioNote){"left-out", "it is no asset, and nothing refers to it; name the "
                                              "file itself to pack it"});
}

bool packing_settle_doubts(Packing *packing) {
    for (uint32_t i = 0; i < packing->doubtful.count; i++) {
        if (!settle(packing, packing->doubtful.items[i])) return false;
    }
    return true;
}
