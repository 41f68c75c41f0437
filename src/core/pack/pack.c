#include "core/pack/pack.h"

#include "core/error.h"
#include "core/file_identity.h"
#include "core/pack/pack_names.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Pack *create(const char *path, DioError *error) {
    Pack *pack = calloc(1, sizeof *pack);
    if (pack) *pack = (Pack){.zip.file = -1, .holders = 1};
    if (!pack) error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", path);
    return pack;
}

static Pack *finish_opening(Pack *pack, const char *path, DioError *error) {
    if ((pack->root || error_no_memory(error)) &&
        zip_read_directory(&pack->zip, &pack->arena, error) && pack_read_index(pack, error))
        return pack;
    error_prefix(error, path);
    pack_close(pack);
    return NULL;
}

Pack *pack_open(const char *path, DioError *error) {
    Pack *pack = create(path, error);
    if (!pack) return NULL;
    pack->zip.file = file_open_regular(path, &pack->stamp, error);
    if (pack->zip.file < 0) {
        pack_close(pack);
        return NULL;
    }
    pack->zip.size = pack->stamp.size;
    pack->root = file_identity(path, &pack->arena);
    return finish_opening(pack, path, error);
}

Pack *pack_open_memory(const char *name, Bytes bytes, DioError *error) {
    Pack *pack = create(name, error);
    if (!pack) return NULL;
    pack->zip.memory = bytes.data;
    pack->zip.size = bytes.size;
    // The ending keeps its paths from being taken for the disk's once it is unmounted.
    pack->root = arena_format(&pack->arena, "/(memory)/%s%s", name,
                              pack_has_ending(name, strlen(name)) ? "" : PACK_ENDING);
    return finish_opening(pack, name, error);
}

void pack_close(Pack *pack) {
    if (pack->zip.file >= 0) close(pack->zip.file);
    arena_release(&pack->arena);
    free(pack);
}

static uint32_t first_from(const Pack *pack, const char *name) {
    uint32_t low = 0, high = pack->file_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(pack->files[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const PackFile *pack_find(const Pack *pack, const char *name) {
    uint32_t at = first_from(pack, name);
    bool found = at < pack->file_count && strcmp(pack->files[at].name, name) == 0;
    return found ? &pack->files[at] : NULL;
}

static bool starts_with(const Pack *pack, uint32_t at, const char *prefix) {
    return at < pack->file_count && strncmp(pack->files[at].name, prefix, strlen(prefix)) == 0;
}

bool pack_has_folder(const Pack *pack, const char *name) {
    char prefix[PATH_CAPACITY + 1];
    text_format(prefix, sizeof prefix, "%s/", name);
    return !name[0] || starts_with(pack, first_from(pack, prefix), prefix);
}

void pack_list_folder(const Pack *pack, const char *folder, NameVisitor visit, void *context) {
    char prefix[PATH_CAPACITY + 1], path[PATH_CAPACITY + 1];
    size_t skipped = text_format(prefix, sizeof prefix, "%s%s", folder, folder[0] ? "/" : "");
    for (uint32_t at = first_from(pack, prefix); starts_with(pack, at, prefix);) {
        const char *name = pack->files[at++].name;
        size_t length = skipped + strcspn(name + skipped, "/");
        text_format(path, sizeof path, "%.*s", (int)length, name);
        visit(path + skipped, context);
        if (!name[length]) continue;
        text_format(path, sizeof path, "%.*s%c", (int)length, name, '/' + 1);
        at = first_from(pack, path);
    }
}
