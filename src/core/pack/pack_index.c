// A pack's index: the prefab of each source that was cooked, and the file of each id.
#include "core/error.h"
#include "core/json.h"
#include "core/pack/pack.h"
#include "core/pack/pack_names.h"

#include <stdlib.h>

static int by_name(const void *a, const void *b) {
    return strcmp(((const PackFile *)a)->name, ((const PackFile *)b)->name);
}

static int by_id(const void *a, const void *b) {
    return memcmp(&((const PackId *)a)->id, &((const PackId *)b)->id, sizeof(DioId));
}

static int by_id_then_name(const void *a, const void *b) {
    int order = by_id(a, b);
    return order != 0 ? order : strcmp(((const PackId *)a)->name, ((const PackId *)b)->name);
}

const char *pack_name_of_id(const Pack *pack, DioId id, const char *likely) {
    if (pack->id_count == 0) return NULL;
    PackId wanted = {id, likely};
    const PackId *found =
        bsearch(&wanted, pack->ids, pack->id_count, sizeof wanted, by_id_then_name);
    if (!found) found = bsearch(&wanted, pack->ids, pack->id_count, sizeof wanted, by_id);
    return found ? found->name : NULL;
}

static bool list_entries(Pack *pack, uint32_t spare, DioError *error) {
    pack->files = ARENA_NEW(&pack->arena, PackFile, (size_t)pack->zip.count + spare);
    if (!pack->files) return error_no_memory(error);
    pack->file_count = pack->zip.count;
    for (uint32_t i = 0; i < pack->zip.count; i++)
        pack->files[i] = (PackFile){pack->zip.entries[i].name, &pack->zip.entries[i]};
    return true;
}

static uint32_t count_members(Json object) {
    uint32_t count = 0;
    JSON_EACH_MEMBER(member, object) count++;
    return count;
}

static const PackFile *find_named(const Pack *pack, Json value, const char *name) {
    const PackFile *file = pack_find(pack, name);
    if (!file) json_report_invalid(value, "the pack has no file \"%.200s\"", name);
    return file;
}

static bool read_sources(Pack *pack, Json sources, DioError *error) {
    if (!list_entries(pack, count_members(sources), error)) return false;
    uint32_t count = pack->file_count;
    JSON_EACH_MEMBER(source, sources) {
        const PackFile *prefab = find_named(pack, source, json_as_text(source).chars);
        JsonText key = json_key(source);
        char name[PATH_CAPACITY];
        if (!prefab) return false;
        if (key.length == 0 || key.length > ZIP_LONGEST_NAME || !pack_name_of(key.chars, name) ||
            !json_text_is(key, name))
            return json_invalid(source, "%s", "this is not a plain path inside the pack");
        pack->files[count] =
            (PackFile){arena_copy_text(&pack->arena, key.chars, key.length), prefab->entry};
        if (!pack->files[count++].name) return error_no_memory(error);
    }
    pack->file_count = count;
    qsort(pack->files, count, sizeof(PackFile), by_name);
    for (uint32_t i = 1; i < count; i++) {
        if (by_name(&pack->files[i - 1], &pack->files[i]) == 0)
            return json_invalid(sources, "\"%.200s\" is in the pack twice", pack->files[i].name);
    }
    return true;
}

static bool read_ids(Pack *pack, Json ids, DioError *error) {
    pack->ids = ARENA_NEW(&pack->arena, PackId, count_members(ids));
    if (!pack->ids) return error_no_memory(error);
    JSON_EACH_MEMBER(id, ids) {
        const PackFile *file = find_named(pack, id, json_key(id).chars);
        if (!file) return false;
        pack->ids[pack->id_count++] = (PackId){json_as_id(id), file->name};
    }
    qsort(pack->ids, pack->id_count, sizeof(PackId), by_id_then_name);
    return true;
}

static bool read_index(Pack *pack, Bytes text, DioError *error) {
    JsonDocument document;
    bool done = json_parse(&document, text, "pack it again", error);
    if (done) {
        Json root = json_root(&document);
        done = json_version(root, PACK_VERSION) != 0 &&
               read_sources(pack, json_member(root, "sources"), error) &&
               read_ids(pack, json_member(root, "ids"), error) && !document.failed;
    }
    json_release(&document);
    return done;
}

bool pack_read_index(Pack *pack, DioError *error) {
    if (!list_entries(pack, 0, error)) return false;
    const PackFile *index = pack_find(pack, PACK_INDEX);
    if (!index) return true; // a plain zip
    Arena scratch = {0};
    Bytes text;
    bool done = zip_read_entry(NULL, &pack->zip, index->entry, &scratch, &text, error) &&
                read_index(pack, text, error);
    if (!done) error_prefix(error, PACK_INDEX);
    arena_release(&scratch);
    return done;
}
