// Assets are examined and cooked first, and plain files copied after, so that a fresh product takes
// the place of a stale one. Threads fill a batch of parcels, and these are then taken in their
// order, which makes the pack the same on any number of threads.
#include "core/error.h"
#include "core/file_identity.h"
#include "core/path_parts.h"
#include "import/pack/packing.h"
#include "import/project/depfile.h"
#include "import/project/kinds.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_SIZE = 16 }; // the files that are in memory at once

// It lasts until the next call. NULL on failure.
static Named *find_name(Packing *packing, const char *name) {
    uint32_t *index = key_table_value(&packing->name_indices, name, strlen(name));
    if (index && *index == NO_INDEX) {
        Named named = {.name = arena_copy_text(packing->arena, name, strlen(name))};
        if (named.name && ARRAY_PUSH(packing->names, named)) *index = packing->names.count - 1;
    }
    if (index && *index != NO_INDEX) return &packing->names.items[*index];
    (void)error_no_memory(packing->error);
    return NULL;
}

static Named *find_path(Packing *packing, const char *path, Arena *scratch) {
    const char *name = pack_root_name(&packing->root, path, scratch, packing->error);
    return name ? find_name(packing, name) : NULL;
}

// After a link to a folder, ".." leads elsewhere on the disk than in a pack.
static bool check_same_file(Packing *packing, const Named *named, Wanted wanted, Arena *scratch) {
    if (strcmp(named->path, wanted.path) == 0) return true;
    const char *first = file_identity(named->path, scratch);
    const char *second = file_identity(wanted.path, scratch);
    if (!first || !second) return error_no_memory(packing->error);
    return strcmp(first, second) == 0 || file_stamp(first).kind == FILE_ABSENT ||
           error_set(packing->error, DIO_ERROR_INVALID,
                     "%s and %s would both be \"%s\" in the pack, since a link lies on the way to "
                     "one; refer to it without the link",
                     first, second, named->name);
}

static bool want(Packing *packing, Wanted wanted, Arena *scratch) {
    wanted.path = pack_root_spell(&packing->root, wanted.path, scratch);
    if (!wanted.path) return error_no_memory(packing->error);
    Named *named = find_path(packing, wanted.path, scratch);
    if (!named || (named->path && !check_same_file(packing, named, wanted, scratch))) return false;
    if (!named->path) {
        named->path = arena_copy_text(packing->arena, wanted.path, strlen(wanted.path));
        if (!named->path) return error_no_memory(packing->error);
        if (files_exist((Files){0}, wanted.path) &&
            !pack_root_admit(&packing->root, wanted.path, wanted.referrer, packing->error))
            return false;
    }
    wanted.path = named->path;
    named->is_required |= wanted.need == NEED_ASSET;
    bool *is_queued = wanted.need == NEED_BYTES ? &named->is_copied : &named->is_examined;
    WantedList *queue = wanted.need == NEED_BYTES ? &packing->copies : &packing->assets;
    if (*is_queued) return true;
    *is_queued = true;
    return ARRAY_PUSH(*queue, wanted) || error_no_memory(packing->error);
}

bool packing_want(Packing *packing, Wanted wanted) {
    Arena scratch = {0};
    bool done = want(packing, wanted, &scratch);
    arena_release(&scratch);
    return done;
}

bool packing_note(Packing *packing, const char *path, DioNote note) {
    char *message = arena_format(packing->arena, "%s: %s", path, note.message);
    if (message) pack_root_shorten(&packing->root, message);
    note = (DioNote){arena_format(packing->arena, "%s", note.code), message};
    return (note.code && message && ARRAY_PUSH(*packing->notes, note)) ||
           error_no_memory(packing->error);
}

bool packing_add_input(Packing *packing, const char *path, bool is_part_of_another) {
    const char *real = file_identity(path, packing->arena);
    uint32_t *use = real ? key_table_value(&packing->input_uses, real, strlen(real)) : NULL;
    if (!use || (*use == NO_INDEX && !ARRAY_PUSH(packing->inputs, real)))
        return error_no_memory(packing->error);
    *use = *use == true || is_part_of_another;
    return true;
}

// A build cannot depend on a file that is absent, so its folder stands for a source's first .meta.
static bool await_meta(Packing *packing, const char *path) {
    if (strcmp(path_ending(path), ".meta") != 0) return true;
    const char *folder = path_folder(path, packing->arena);
    return folder ? packing_add_input(packing, folder, false) : error_no_memory(packing->error);
}

static bool take_inputs(Packing *packing, Parcel *parcel) {
    SeenFiles seen;
    if (!file_record_list(&parcel->record, &parcel->arena, &seen))
        return error_no_memory(packing->error);
    for (const SeenFile *file = seen.items; file < seen.items + seen.count; file++) {
        if (file->stamp.kind != FILE_REGULAR) {
            if (parcel->prefab && !await_meta(packing, file->path)) return false;
            continue;
        }
        bool is_part = file->was_read && strcmp(file->path, parcel->wanted.path) != 0;
        if ((is_part &&
             !pack_root_admit(&packing->root, file->path, parcel->wanted.path, packing->error)) ||
            !packing_add_input(packing, file->path, is_part))
            return false;
    }
    return true;
}

static bool write_packed(Packing *packing, const Parcel *parcel, const Packed *packed) {
    Named *named = find_name(packing, packed->name);
    if (!named) return false;
    if (named->is_written) {
        return error_set(packing->error, DIO_ERROR_INVALID,
                         "%s and %s both have a product called \"%s\"; rename one, or import them "
                         "first, which settles the names",
                         named->source, parcel->wanted.path, packed->name);
    }
    named->is_written = true;
    named->source = parcel->wanted.path;
    named->id = packed->id;
    return zip_writer_add(&packing->zip, named->name, packed->data, packing->error);
}

// A block model in a folder may be only a parent for others.
static bool take_failure(Packing *packing, const Parcel *parcel) {
    const Named *named = find_name(packing, parcel->name);
    if (!named) return false;
    bool may_be_parent = parcel->wanted.need == NEED_FOUND && !named->is_required &&
                         entry_kind_of_name(parcel->name) == ENTRY_JSON &&
                         parcel->error.code != DIO_ERROR_MEMORY;
    DioError *kept = may_be_parent ? ARENA_NEW(packing->arena, DioError, 1) : packing->error;
    if (!kept) return error_no_memory(packing->error);
    *kept = parcel->error;
    return may_be_parent && (ARRAY_PUSH(packing->doubtful, ((Doubtful){named->path, kept})) ||
                             error_no_memory(packing->error));
}

static bool take_want(Packing *packing, const Parcel *parcel, Wanted wanted) {
    if (!packing_want(packing, wanted)) return false;
    if (!wanted.is_placed) return true;
    const char *path = pack_root_spell(&packing->root, wanted.path, packing->arena);
    if (!path) return error_no_memory(packing->error);
    // Both are known by now, so the second search does not move the first's result.
    const Named *inner = find_path(packing, path, packing->arena);
    const Named *outer = inner ? find_name(packing, parcel->name) : NULL;
    if (!outer) return false;
    Placement placement = {(uint32_t)(outer - packing->names.items),
                           (uint32_t)(inner - packing->names.items)};
    return ARRAY_PUSH(packing->placements, placement) || error_no_memory(packing->error);
}

static bool take(Packing *packing, Parcel *parcel) {
    if (!parcel->is_done) return take_failure(packing, parcel);
    bool done = take_inputs(packing, parcel);
    for (uint32_t i = 0; done && i < parcel->notes.count; i++)
        done = packing_note(packing, parcel->wanted.path, parcel->notes.items[i]);
    for (uint32_t i = 0; done && i < parcel->wants.count; i++)
        done = take_want(packing, parcel, parcel->wants.items[i]);
    for (uint32_t i = 0; done && i < parcel->packed.count; i++)
        done = write_packed(packing, parcel, &parcel->packed.items[i]);
    if (!done || !parcel->prefab) return done;
    const Named *prefab = find_name(packing, parcel->prefab);
    const char *prefab_name = prefab ? prefab->name : NULL;
    Named *source = prefab ? find_name(packing, parcel->name) : NULL;
    if (!source) return false;
    source->prefab = prefab_name;
    source->id = parcel->id;
    return true;
}

static void fill_parcels(void *context, uint32_t begin, uint32_t end) {
    for (uint32_t i = begin; i < end; i++) parcel_fill((Parcel *)context + i);
}

// The queue may grow meanwhile.
static bool work_through(Packing *packing, const WantedList *queue, Parcel *parcels) {
    bool done = true;
    for (uint32_t next = 0; done && next < queue->count;) {
        uint32_t count = 0;
        while (done && count < BATCH_SIZE && next < queue->count) {
            Wanted wanted = queue->items[next++];
            const Named *named = find_path(packing, wanted.path, packing->arena);
            done = named != NULL;
            if (done && !named->is_written && !named->prefab)
                parcel_init(&parcels[count++], &packing->root, wanted, named->name);
        }
        if (done) jobs_run(packing->request->jobs, count, 1, fill_parcels, parcels);
        for (uint32_t i = 0; i < count; i++) {
            done = done && take(packing, &parcels[i]);
            parcel_release(&parcels[i]);
        }
    }
    return done;
}

static bool write_all(Packing *packing) {
    Parcel *parcels = ARENA_NEW(packing->arena, Parcel, BATCH_SIZE);
    if (!parcels) return error_no_memory(packing->error);
    return packing_choose(packing) && work_through(packing, &packing->assets, parcels) &&
           packing_settle_doubts(packing) && packing_refuse_cycles(packing) &&
           work_through(packing, &packing->copies, parcels) &&
           (packing->zip.entries.count > 0 ||
            error_set(packing->error, DIO_ERROR_NOT_FOUND,
                      "%s: there are no assets in it; name a folder that has some",
                      packing->request->paths[0])) &&
           packing_write_index(packing);
}

// Writing the pack changes its own folder, which would then look newer for ever.
static bool write_depfile(Packing *packing) {
    const PackRequest *request = packing->request;
    const char *own_folder =
        path_real_folder(path_folder(request->output, packing->arena), packing->arena);
    if (!own_folder) return error_no_memory(packing->error);
    Depfile depfile = {0};
    depfile_add_target(&depfile, request->output);
    for (uint32_t i = 0; i < packing->inputs.count; i++) {
        const char *input = packing->inputs.items[i];
        if (strcmp(input, own_folder) != 0) depfile_add_input(&depfile, input);
    }
    return depfile_save(&depfile, request->options.depfile, packing->error);
}

bool pack_build(const PackRequest *request, Arena *arena, PackNotes *notes, DioError *error) {
    Packing packing = {request,
                       .arena = arena,
                       .notes = notes,
                       .error = error,
                       .name_indices = {.arena = arena},
                       .input_uses = {.arena = arena}};
    if (!pack_root_find(request, arena, &packing.root, error)) return false;
    bool done = zip_writer_begin(&packing.zip, request->output, error) && write_all(&packing) &&
                (!request->options.depfile || write_depfile(&packing));
    done = zip_writer_end(&packing.zip, done, error);
    if (!done) pack_root_shorten(&packing.root, error->message);
    free(packing.assets.items);
    free(packing.copies.items);
    free(packing.names.items);
    free(packing.doubtful.items);
    free(packing.placements.items);
    free(packing.inputs.items);
    return done;
}
