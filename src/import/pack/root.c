#include "import/pack/root.h"

#include "core/error.h"
#include "core/files.h"
#include "core/pack/pack_names.h"
#include "core/path_parts.h"
#include "core/utf8.h"
#include "import/project/root.h"

#include <string.h>

static const char *folder_of(const char *path, Arena *arena) {
    bool is_folder = file_stamp(path).kind == FILE_FOLDER;
    return path_real_folder(is_folder ? path : path_folder(path, arena), arena);
}

static const char *folder_of_all(const PackRequest *request, Arena *arena) {
    const char *common = folder_of(request->paths[0], arena);
    for (uint32_t i = 1; common && i < request->path_count; i++) {
        const char *folder = folder_of(request->paths[i], arena);
        if (!folder) return NULL;
        while (common && !path_is_within(common, folder)) common = path_folder(common, arena);
    }
    return common;
}

bool pack_root_find(const PackRequest *request, Arena *arena, PackRoot *root, DioError *error) {
    const char *project = request->options.project;
    if (project && file_stamp(project).kind != FILE_FOLDER) {
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: there is no such folder; name the project's root", project);
    }
    const char *common = project ? NULL : folder_of_all(request, arena);
    root->folder =
        common ? project_root_find(common, common, arena) : path_real_folder(project, arena);
    root->start = path_join(root->folder, "./", arena);
    root->limits = request->limits;
    root->allows_outside = request->options.outside;
    return root->start || error_no_memory(error);
}

bool pack_root_starts(const PackRoot *root, const char *path) {
    return strncmp(path, root->start, strlen(root->start)) == 0;
}

const char *pack_root_spell(const PackRoot *root, const char *path, Arena *arena) {
    if (pack_root_starts(root, path)) return arena_copy_text(arena, path, strlen(path));
    const char *way = path_between(root->folder, path, arena);
    return way ? arena_format(arena, "%s%s", root->start, way) : NULL;
}

// Whether the project itself has a folder with the name that stands for what is above it.
static bool passes_through_above(const char *way) {
    for (size_t length; *way; way += length + (way[length] == '/')) {
        length = strcspn(way, "/");
        if (length == strlen(PACK_ABOVE) && memcmp(way, PACK_ABOVE, length) == 0) return true;
    }
    return false;
}

static bool is_portable(const char *name) {
    for (; *name; name += utf8_length(name)) {
        if (utf8_length(name) == 0 || *name == '\\') return false;
    }
    return true;
}

const char *pack_root_name(const PackRoot *root, const char *path, Arena *arena, DioError *error) {
    char name[PATH_CAPACITY];
    const char *way = path + strlen(root->start);
    const char *fault = !pack_name_of(way, name) ? "its path is too long"
                        : !is_portable(name)     ? "its path has a backslash, or is not UTF-8"
                        : passes_through_above(way) || strcmp(name, PACK_INDEX) == 0
                            ? "a pack keeps that name for itself"
                            : NULL;
    const char *copy = fault ? NULL : arena_copy_text(arena, name, strlen(name));
    if (fault) {
        error_format(error, DIO_ERROR_UNSUPPORTED, "%.500s: %s; rename it", path, fault);
    } else if (!copy) {
        (void)error_no_memory(error);
    }
    return copy;
}

bool pack_root_admit(const PackRoot *root, const char *path, const char *referrer,
                     DioError *error) {
    if (root->allows_outside) return true;
    Arena scratch = {0};
    const char *real = files_holder((Files){0}, path, &scratch);
    bool is_inside = real && path_is_within(root->folder, real);
    if (!real) {
        (void)error_no_memory(error);
    } else if (!is_inside) {
        error_format(error, DIO_ERROR_INVALID,
                     "%s%s%s%s is outside the project %s; move it in, name a wider project with "
                     "--project, or allow it with --outside",
                     referrer ? referrer : "", referrer ? ": it refers to " : "", real,
                     referrer ? ", which" : "", root->folder);
    }
    arena_release(&scratch);
    return is_inside;
}

void pack_root_shorten(const PackRoot *root, char *message) {
    size_t length = strlen(root->start);
    for (char *at = message; (at = strstr(at, root->start));)
        memmove(at, at + length, strlen(at + length) + 1);
}
