#include "core/files.h"

#include "core/confinement.h"
#include "core/error.h"
#include "core/file_identity.h"
#include "core/file_search.h"
#include "core/hash.h"
#include "core/limits.h"
#include "core/pack/mounts.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

typedef struct Packed {
    const Pack *pack; // NULL if none has it
    const PackFile *file;
    FileStamp stamp;
} Packed;

static Packed find_packed(PackPlace *place) {
    for (const Pack *pack; (pack = pack_place_next(place));) {
        const PackFile *file = pack_find(pack, place->name);
        if (file)
            return (Packed){pack, file, {FILE_REGULAR, file->entry->size, file->entry->checksum}};
        if (pack_has_folder(pack, place->name)) return (Packed){pack, .stamp.kind = FILE_FOLDER};
    }
    return (Packed){0};
}

static bool read_packed(PackPlace *place, Arena *arena, Bytes *bytes, DioError *error) {
    Packed found = find_packed(place);
    file_record_add(place->files.record, (SeenFile){place->path, found.stamp, true, true});
    if (!place->own) return false;
    if (!found.file) {
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: the pack has no such file; check the name, which starts from the "
                         "root of the project that was packed",
                         place->path);
    }
    if (zip_read_entry(place->files.limits, &found.pack->zip, found.file->entry, arena, bytes,
                       error))
        return true;
    if (found.pack != place->own) error_prefix(error, found.pack->root);
    error_prefix(error, place->path);
    return false;
}

bool files_read(Files files, const char *path, Arena *arena, Bytes *bytes, DioError *error) {
    PackPlace place;
    if (pack_place_open(&place, files, path, error)) {
        bool done = read_packed(&place, arena, bytes, error);
        pack_place_close(&place);
        return done;
    }
    if (!confinement_check(files.confinement, path, error)) return false;
    FileStamp stamp = file_stamp(path);
    file_record_add(files.record, (SeenFile){path, stamp, .was_read = true});
    if (stamp.kind != FILE_REGULAR || limit_check_file(files.limits, stamp.size, error))
        return file_read(path, arena, bytes, error);
    error_prefix(error, path);
    return false;
}

// For the functions that have no error: a read of the same path will tell of a damaged pack.
static bool open_quietly(PackPlace *place, Files files, const char *path) {
    DioError cause;
    return pack_place_open(place, files, path, &cause);
}

uint64_t files_stored_size(Files files, const char *path, uint64_t size) {
    PackPlace place;
    if (!open_quietly(&place, files, path)) return size;
    const PackFile *file = find_packed(&place).file;
    if (file && file->entry->packed_size < size) size = file->entry->packed_size;
    pack_place_close(&place);
    return size;
}

FileStamp files_look(Files files, const char *path) {
    PackPlace place;
    bool is_packed = open_quietly(&place, files, path);
    if (!is_packed && !confinement_admits(files.confinement, path)) return (FileStamp){0};
    FileStamp stamp = is_packed ? find_packed(&place).stamp : file_stamp(path);
    if (is_packed) pack_place_close(&place);
    file_record_add(files.record, (SeenFile){path, stamp, .is_packed = is_packed});
    return stamp;
}

const char *files_identity(Files files, const char *path, Arena *arena) {
    PackPlace place;
    if (!open_quietly(&place, files, path)) {
        // Unlike any file's, so that it finds no asset that was loaded before the confinement.
        return confinement_admits(files.confinement, path) ? file_identity(path, arena)
                                                           : arena_format(arena, "//%s", path);
    }
    const Pack *pack = find_packed(&place).pack;
    const char *identity = pack ? arena_format(arena, "%s/%s", pack->root, place.name)
                                : arena_copy_text(arena, path, strlen(path));
    pack_place_close(&place);
    return identity;
}

const char *files_holder(Files files, const char *path, Arena *arena) {
    size_t length = files_pack_length(files, path);
    if (length > 0) path = arena_copy_text(arena, path, length - 1);
    return path ? file_identity(path, arena) : NULL;
}

uint64_t files_sum_of(Bytes bytes) { return hash_bytes(0, bytes.data, bytes.size) | 1; }

bool files_sum(Files files, const char *path, uint64_t *sum) {
    Arena scratch = {0};
    Bytes bytes;
    DioError cause = {0};
    *sum = files_read(files, path, &scratch, &bytes, &cause) ? files_sum_of(bytes) : 0;
    arena_release(&scratch);
    return cause.code != DIO_ERROR_MEMORY;
}

bool files_list(Files files, const char *folder, NameVisitor visit, void *context) {
    PackPlace place;
    if (open_quietly(&place, files, folder)) {
        for (const Pack *pack; (pack = pack_place_next(&place));)
            pack_list_folder(pack, place.name, visit, context);
        pack_place_close(&place);
        return true;
    }
    if (!confinement_admits(files.confinement, folder)) return true;
    DIR *listing = opendir(folder[0] ? folder : ".");
    if (!listing) return errno != ENOMEM;
    for (const struct dirent *entry; (entry = readdir(listing));) visit(entry->d_name, context);
    closedir(listing);
    return true;
}

typedef struct EndingSearch {
    const char *ending;
    char first[PATH_CAPACITY];
} EndingSearch;

static void keep_first_with_ending(const char *name, void *context) {
    EndingSearch *search = context;
    size_t length = strlen(name), size = strlen(search->ending);
    if (length >= size && text_equal_ignoring_case(name + length - size, search->ending) &&
        (!search->first[0] || strcmp(name, search->first) < 0))
        text_format(search->first, sizeof search->first, "%s", name);
}

static bool search_confinement(Files files, const char *path, const char *ending, char *found,
                               size_t capacity) {
    char given[PATH_CAPACITY], folder[PATH_CAPACITY];
    const char *slash = strrchr(path, '/');
    text_format(given, sizeof given, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    *found = '\0';
    while (confinement_resolve(files.confinement, given, folder)) {
        EndingSearch search = {.ending = ending};
        if (!files_list(files, folder[0] ? folder : "/", keep_first_with_ending, &search))
            return false;
        if (search.first[0] &&
            text_format(found, capacity, "%s/%s", folder, search.first) < capacity &&
            files_look(files, found).kind == FILE_REGULAR)
            return true;
        *found = '\0';
        if (!folder[0] || text_format(given, sizeof given, "%s/..", folder) >= sizeof given) break;
    }
    return true;
}

bool files_search_upwards(Files files, const char *path, const char *ending, char *found,
                          size_t capacity) {
    size_t root = files_pack_length(files, path);
    if (root == 0 && files.confinement)
        return search_confinement(files, path, ending, found, capacity);
    if (root == 0) return file_search_upwards(path, ending, found, capacity);
    EndingSearch search = {.ending = ending};
    char name[PATH_CAPACITY], folder[PATH_CAPACITY];
    *found = '\0';
    text_format(folder, sizeof folder, "%s", path);
    // What was packed from above the project's root is searched too.
    while (!search.first[0]) {
        size_t length = strlen(folder);
        if (text_format(folder + length, sizeof folder - length, "/..") >= sizeof folder - length ||
            !pack_name_of(folder + root, name))
            return true;
        text_format(folder + root, sizeof folder - root, "%s%s", name, name[0] ? "/" : "");
        if (!files_exist(files_unrecorded(files), folder)) return true;
        files_list(files, folder, keep_first_with_ending, &search);
    }
    if (text_format(found, capacity, "%s%s", folder, search.first) >= capacity) *found = '\0';
    return true;
}

size_t files_pack_length(Files files, const char *path) {
    PackPlace place;
    if (!open_quietly(&place, files, path)) return 0;
    pack_place_close(&place);
    return place.root_length;
}

bool files_is_cooked_source(Files files, const char *path) {
    PackPlace place;
    if (!open_quietly(&place, files, path)) return false;
    const PackFile *file = find_packed(&place).file;
    bool is_source = file && pack_file_is_cooked_source(file);
    pack_place_close(&place);
    return is_source;
}

bool files_find_id(Files files, const char *path, DioId id, char *found, size_t capacity) {
    PackPlace place;
    if (!open_quietly(&place, files, path)) return false;
    const char *name = NULL;
    for (const Pack *pack; !name && (pack = pack_place_next(&place));)
        name = pack_name_of_id(pack, id, place.name);
    bool fits = name && text_format(found, capacity, "%.*s%s", (int)place.root_length, path, name) <
                            capacity;
    pack_place_close(&place);
    return fits;
}
