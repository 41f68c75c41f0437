#include "import/project/references.h"

#include "core/confinement.h"
#include "core/error.h"
#include "core/path_parts.h"
#include "import/project/asset_id.h"
#include "import/project/kinds.h"
#include "import/project/meta.h"
#include "import/project/root.h"
#include "import/project/survey.h"

// No wider than the confinement. "" if the folder is outside that.
static const char *project_around(const Confinement *confinement, const char *folder,
                                  Arena *arena) {
    if (!confinement || !folder) return project_root_find(folder, folder, arena);
    char real[PATH_CAPACITY];
    const char *top = confinement_resolve(confinement, folder, real);
    if (top && strcmp(top, "/") == 0) return project_root_find(folder, folder, arena);
    return top ? project_root_find_within(confinement, real, top, arena) : "";
}

static bool survey_project(ReferenceCache *cache, const Confinement *confinement,
                           const char *referrer, DioError *error) {
    const char *root =
        project_around(confinement, path_folder(referrer, cache->arena), cache->arena);
    if (root && !root[0])
        return error_set(error, DIO_ERROR_NOT_FOUND, "%s: it " LEADS_OUTSIDE, referrer);
    if (root && cache->survey && strcmp(cache->survey->folder, root) == 0) return true;
    cache->survey = root ? ARENA_NEW(cache->arena, Survey, 1) : NULL;
    if (!cache->survey) return error_no_memory(error);
    if (survey_take(root, confinement, cache->arena, cache->survey, error)) return true;
    cache->survey = NULL;
    return false;
}

// Of copies that have not been imported yet, the original.
static const Surveyed *choose_holder(const Survey *survey, DioId id) {
    uint32_t count = 0;
    Surveyed *const *holders = survey_find_id(survey, id, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(holders[i]->imported_as, holders[i]->path) == 0) return holders[i];
    }
    return count > 0 ? holders[0] : NULL;
}

// `path` is NULL if nothing has the id. False if there is no memory.
static bool find_by_id(ReferenceCache *cache, Files files, const char *referrer, DioId id,
                       const char **path) {
    char packed[PATH_CAPACITY];
    DioError error;
    *path = NULL;
    if (files_find_id(files, referrer, id, packed, sizeof packed))
        return (*path = arena_copy_text(cache->arena, packed, strlen(packed))) != NULL;
    if (files_pack_length(files, referrer) > 0) return true;
    if (!survey_project(cache, files.confinement, referrer, &error))
        return error.code != DIO_ERROR_MEMORY;
    const Surveyed *holder = choose_holder(cache->survey, id);
    return !holder || (*path = path_join(cache->survey->folder, holder->path, cache->arena));
}

// In a pack, only the index knows ids, and looking there is cheap. False if there is no memory.
static bool check_id(Files files, const char *referrer, const char *path, DioId id,
                     bool *may_be_another) {
    char holder[PATH_CAPACITY];
    *may_be_another = false;
    if (files_pack_length(files, path) > 0) {
        *may_be_another = files_find_id(files, path, id, holder, sizeof holder) &&
                          strcmp(path_last_name(holder), path_last_name(path)) != 0;
        return true;
    }
    // Products are written together with their images, so theirs need no closer look.
    int kind = entry_kind_of_name(referrer);
    bool is_product = kind == DIO_ENTRY_PREFAB || kind == DIO_ENTRY_MATERIAL;
    if (!meta_is_admitted(files.confinement, path)) return true;
    DioId there;
    bool was_read = is_product ? asset_id_read(path, &there)
                               : asset_or_product_id_read(files.confinement, path, &there);
    *may_be_another = !id_is_null(there) && !dio_id_equal(there, id);
    return was_read;
}

bool reference_resolve_cached(ReferenceCache *cache, Files files, const char *referrer,
                              AssetReference reference, char found[PATH_CAPACITY], Notes *notes,
                              DioError *error) {
    Reference by_path = {referrer, reference.path, REFERENCE_PLAIN, files};
    bool is_there = path_resolve(by_path, found, notes, error);
    if (id_is_null(reference.id) || (!is_there && error->code == DIO_ERROR_MEMORY)) return is_there;
    bool may_be_another = true;
    if (is_there && !check_id(files, referrer, found, reference.id, &may_be_another))
        return error_no_memory(error);
    if (!may_be_another) return true;
    const char *holder = NULL;
    if (!find_by_id(cache, files, referrer, reference.id, &holder)) return error_no_memory(error);
    if (holder && strlen(holder) < PATH_CAPACITY) {
        text_format(found, PATH_CAPACITY, "%s", holder);
        notes_add(notes, "reference-moved",
                  "\"%s\" has moved, and was found by its id as \"%s\"; save or import again to "
                  "bring the path up to date",
                  reference.path, holder);
        return true;
    }
    if (is_there) {
        notes_add(notes, "reference-by-path",
                  "nothing in the project has the id %s, so \"%s\" is used, which has another",
                  dio_id_text(reference.id).chars, reference.path);
    }
    return is_there;
}

bool reference_resolve(const ImportRequest *request, const char *referrer, AssetReference reference,
                       char found[PATH_CAPACITY], Notes *notes, DioError *error) {
    Arena scratch = {0};
    ReferenceCache cache = {.arena = &scratch};
    bool is_found =
        reference_resolve_cached(&cache, request->files, referrer, reference, found, notes, error);
    arena_release(&scratch);
    return is_found;
}

// Until it is imported, a copy has its original's id, and a reference with that would later lead
// to the original.
static bool is_a_copy(const Meta *meta, const char *real) {
    size_t length = strlen(meta->path), whole = strlen(real);
    return length > 0 && (whole <= length || real[whole - length - 1] != '/' ||
                          strcmp(real + whole - length, meta->path) != 0);
}

// False if there is no memory.
static bool read_lasting_id(const char *target, Arena *arena, DioId *id) {
    Meta meta;
    DioError error;
    const char *real = path_real(target, arena);
    if (!real) return false;
    if (!meta_read(target, arena, &meta, NULL, &error)) return error.code != DIO_ERROR_MEMORY;
    return is_a_copy(&meta, real) || asset_or_product_id_read(NULL, target, id);
}

AssetReference reference_to(const char *referrer, const char *target, Arena *arena) {
    Arena scratch = {0};
    AssetReference reference = {0};
    if (read_lasting_id(target, &scratch, &reference.id))
        reference.path = path_between(path_folder(referrer, arena), target, arena);
    arena_release(&scratch);
    return reference;
}
