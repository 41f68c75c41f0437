#include "import/project/stage.h"

#include "core/error.h"
#include "core/file_mark.h"
#include "core/file_steps.h"
#include "core/path.h"
#include "core/path_parts.h"

#include <stdlib.h>

#define STAGE_LOCK RECORDS_FOLDER "/lock"
#define STAGED_RECORD STAGE_FOLDER "/.record"

// Paths need no memory, so that a lack of it cannot leave a stage behind.
typedef struct Place {
    char path[PATH_CAPACITY + 512]; // too long for the system, if it is cut short
} Place;

static Place place_in(const char *output, const char *folder, const char *name) {
    Place place;
    text_format(place.path, sizeof place.path, "%s%s%s%s", output, *output ? "/" : "", folder,
                name);
    return place;
}

static Place place_of(const Stage *stage, const char *name) {
    return place_in(stage->output, "", name);
}

static Place staged(const Stage *stage, const char *name) {
    return place_in(stage->output, STAGE_FOLDER "/", name);
}

static bool sync_name(const char *path, DioError *error) {
    return file_sync_name(path) ||
           error_set(error, DIO_ERROR_IO, "%s: cannot be written: the disk is full or failing",
                     path);
}

static bool exists(const char *output, const char *name) {
    return file_name_is_taken(place_in(output, "", name).path);
}

// A void stage changes no product, so one that is being filled is not worth waiting for.
bool stage_is_left_over(const char *output) {
    return exists(output, STAGE_FOLDER) && !(exists(output, STAGED_PREFAB) &&
                                             file_is_locked(place_in(output, "", STAGE_LOCK).path));
}

// The prefab goes last, or the rest would look committed.
static bool discard(Stage *stage, DioError *error) {
    PathList files = {0};
    bool done = folder_walk(place_of(stage, STAGE_FOLDER).path, stage->arena, &files, NULL, error);
    for (uint32_t i = 0; done && i < files.count; i++)
        done = file_remove(staged(stage, files.items[i]).path, error);
    free(files.items);
    return done && file_remove(place_of(stage, STAGED_RECORD).path, error) &&
           sync_name(place_of(stage, STAGED_PREFAB).path, error) &&
           file_remove(place_of(stage, STAGED_PREFAB).path, error) &&
           file_remove(place_of(stage, STAGE_FOLDER).path, error);
}

static bool remove_intact(Stage *stage, RecordedFiles products, DioError *error) {
    for (uint32_t i = products.count; i-- > 0;) {
        Place place = place_of(stage, products.items[i].path);
        Arena scratch = {0};
        Bytes bytes;
        DioError cause = {0};
        bool is_intact = file_read(place.path, &scratch, &bytes, &cause) &&
                         record_sum(bytes) == products.items[i].sum;
        arena_release(&scratch);
        if (cause.code == DIO_ERROR_MEMORY) return error_no_memory(error);
        if (is_intact && !file_remove(place.path, error)) return false;
    }
    return true;
}

// Each step can be taken again.
static bool move_out(Stage *stage, DioError *error) {
    Place place = place_of(stage, STAGED_RECORD);
    if (!file_name_is_taken(place.path)) return discard(stage, error); // it is empty
    Record record;
    if (!record_read(place.path, stage->arena, &record)) return error_no_memory(error);
    if (!record.source) {
        return error_set(error, DIO_ERROR_IO,
                         "%s: it cannot be read; delete its folder, and import again", place.path);
    }
    const char *path = record_path(stage->output, record.source, stage->arena);
    if (!path) return error_no_memory(error);
    // First, for the disks on which a new name may be an old one in another letter case.
    if (!remove_intact(stage, record.stale, error)) return false;
    for (uint32_t i = 0; i < record.products.count; i++) {
        const char *name = record.products.items[i].path;
        Place from = staged(stage, name);
        if (file_name_is_taken(from.path) &&
            !file_move(from.path, place_of(stage, name).path, error))
            return false;
    }
    return sync_name(place_of(stage, RECORDS_FOLDER).path, error) &&
           file_move(place.path, path, error) &&
           file_remove(place_of(stage, STAGE_FOLDER).path, error);
}

// `prefab` is NULL if the set is committed already.
static bool publish(Stage *stage, const char *prefab, DioError *error) {
    FileLock swap;
    if (!file_lock(&swap, place_of(stage, SWAP_LOCK).path, STAGE_LOCK_SECONDS, error)) return false;
    bool done = (!prefab || file_move(place_of(stage, STAGED_PREFAB).path,
                                      place_of(stage, prefab).path, error)) &&
                move_out(stage, error);
    file_unlock(swap);
    return done;
}

static bool is_void(const Stage *stage) {
    return file_name_is_taken(place_of(stage, STAGED_PREFAB).path);
}

static bool is_link_or_pipe(const char *path) {
    return file_is_link(path) || file_stamp(path).kind == FILE_OTHER;
}

static bool refuse_links(const Stage *stage, DioError *error) {
    static const char *const names[] = {RECORDS_FOLDER, STAGE_LOCK, SWAP_LOCK, STAGE_FOLDER};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Place place = place_of(stage, names[i]);
        if (!is_link_or_pipe(place.path)) continue;
        return error_set(error, DIO_ERROR_IO,
                         "%s: it is a %s, and an import writes through none; delete it", place.path,
                         file_is_link(place.path) ? "link" : "device or pipe");
    }
    return true;
}

static bool prepare(Stage *stage, DioError *error) {
    if (exists(stage->output, STAGE_FOLDER) &&
        !(is_void(stage) ? discard(stage, error) : publish(stage, NULL, error))) {
        return false;
    }
    Place ignore = place_of(stage, RECORDS_FOLDER "/.gitignore");
    return file_name_is_taken(ignore.path) ||
           file_write_as(FILE_LOCKED, ignore.path, (Bytes){(const uint8_t *)"*\n", 2}, error);
}

bool stage_open(Stage *stage, const char *output, Arena *arena, DioError *error) {
    *stage = (Stage){.arena = arena, .output = output};
    if (!refuse_links(stage, error) || !folder_make(place_of(stage, RECORDS_FOLDER).path, error) ||
        !file_lock(&stage->lock, place_of(stage, STAGE_LOCK).path, STAGE_LOCK_SECONDS, error)) {
        return false;
    }
    if (prepare(stage, error)) return true;
    file_unlock(stage->lock);
    return false;
}

void stage_close(Stage *stage) {
    DioError left_for_the_next;
    if (is_void(stage)) discard(stage, &left_for_the_next);
    file_unlock(stage->lock);
}

static bool add(const char *path, RecordedFile *product, Bytes bytes, DioError *error) {
    if (!file_create(path, bytes, error)) return false;
    product->mark = file_mark(path).lasting;
    return true;
}

bool stage_add_prefab(Stage *stage, RecordedFile *product, Bytes bytes, DioError *error) {
    Place prefab = place_of(stage, STAGED_PREFAB);
    return folder_make(place_of(stage, STAGE_FOLDER).path, error) &&
           add(prefab.path, product, bytes, error) && sync_name(prefab.path, error);
}

bool stage_add(Stage *stage, RecordedFile *product, Bytes bytes, DioError *error) {
    return add(staged(stage, product->path).path, product, bytes, error);
}

// Waiting for each file as it is written would take a trip to the disk for each.
static bool sync_set(const Stage *stage, RecordedFiles products, DioError *error) {
    for (uint32_t i = 0; i < products.count; i++) {
        Place place = staged(stage, products.items[i].path);
        if (file_name_is_taken(place.path) && !file_sync(place.path, error)) return false;
    }
    return file_sync(place_of(stage, STAGED_PREFAB).path, error) &&
           file_sync(place_of(stage, STAGED_RECORD).path, error);
}

bool stage_add_record(Stage *stage, const Record *record, DioError *error) {
    Place place = place_of(stage, STAGED_RECORD);
    Bytes bytes;
    return record_encode(record, stage->arena, &bytes, error) &&
           file_create(place.path, bytes, error) && sync_set(stage, record->products, error) &&
           sync_name(place.path, error);
}

bool stage_commit(Stage *stage, const char *prefab, DioError *error) {
    return publish(stage, prefab, error);
}

bool stage_begin_newcomers(Stage *stage, DioError *error) {
    return stage_add_prefab(stage, &(RecordedFile){0}, (Bytes){0}, error);
}

// A record's name ends as no product's does.
static const char *name_of_record(const Stage *stage, const Record *record, DioError *error) {
    const char *path = record_path(stage->output, record->source, stage->arena);
    if (!path) (void)error_no_memory(error);
    return path ? path_last_name(path) : NULL;
}

bool stage_add_newcomer(Stage *stage, const Record *record, DioError *error) {
    const char *name = name_of_record(stage, record, error);
    Bytes bytes;
    return name && record_encode(record, stage->arena, &bytes, error) &&
           file_create(staged(stage, name).path, bytes, error);
}

static bool sync_newcomer(const Stage *stage, const Record *record, DioError *error) {
    for (uint32_t i = 0; i < record->products.count; i++) {
        if (!file_sync(staged(stage, record->products.items[i].path).path, error)) return false;
    }
    const char *name = name_of_record(stage, record, error);
    return name && file_sync(staged(stage, name).path, error);
}

// The last of a set is its prefab.
static bool move_products(const Stage *stage, Newcomers sets, bool prefabs, DioError *error) {
    for (uint32_t set = 0; set < sets.count; set++) {
        RecordedFiles products = sets.records[set]->products;
        for (uint32_t i = 0; i < products.count; i++) {
            const char *name = products.items[i].path;
            if ((i + 1 == products.count) == prefabs &&
                !file_move(staged(stage, name).path, place_of(stage, name).path, error))
                return false;
        }
    }
    return sync_name(place_of(stage, RECORDS_FOLDER).path, error);
}

bool stage_commit_newcomers(Stage *stage, Newcomers sets, DioError *error) {
    for (uint32_t i = 0; i < sets.count; i++) {
        if (!sync_newcomer(stage, sets.records[i], error)) return false;
    }
    FileLock swap;
    if (!file_lock(&swap, place_of(stage, SWAP_LOCK).path, STAGE_LOCK_SECONDS, error)) return false;
    bool done = move_products(stage, sets, false, error) && move_products(stage, sets, true, error);
    file_unlock(swap);
    for (uint32_t i = 0; done && i < sets.count; i++) {
        const char *name = name_of_record(stage, sets.records[i], error);
        done = name && file_move(staged(stage, name).path,
                                 place_in(stage->output, RECORDS_FOLDER "/", name).path, error);
    }
    return done;
}

bool stage_save_record(Stage *stage, const Record *record, DioError *error) {
    const char *path = record_path(stage->output, record->source, stage->arena);
    if (!path) return error_no_memory(error);
    Bytes bytes;
    return record_encode(record, stage->arena, &bytes, error) &&
           (!is_link_or_pipe(path) || file_remove(path, error)) &&
           file_write_as(FILE_LOCKED, path, bytes, error);
}

bool stage_retire(Stage *stage, RecordedFiles products, DioError *error) {
    FileLock swap;
    if (!file_lock(&swap, place_of(stage, SWAP_LOCK).path, STAGE_LOCK_SECONDS, error)) return false;
    bool done = remove_intact(stage, products, error);
    file_unlock(swap);
    return done;
}
