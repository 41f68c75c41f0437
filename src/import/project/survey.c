#include "import/project/survey.h"

#include "core/error.h"
#include "core/path_parts.h"
#include "import/key_table.h"
#include "import/project/asset_id.h"
#include "import/project/kinds.h"
#include "import/project/meta.h"
#include "import/project/record.h"

#include <stdlib.h>

static int by_path(const void *path, const void *asset) {
    return strcmp(path, ((const Surveyed *)asset)->path);
}

Surveyed *survey_find(const Survey *survey, const char *path) {
    return bsearch(path, survey->assets, survey->count, sizeof(Surveyed), by_path);
}

Surveyed *const *survey_find_id(const Survey *survey, DioId id, uint32_t *count) {
    uint32_t low = 0;
    for (uint32_t high = survey->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (memcmp(&survey->by_id[middle]->id, &id, sizeof id) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    for (*count = 0; low + *count < survey->count; ++*count) {
        if (id_is_null(id) || !dio_id_equal(survey->by_id[low + *count]->id, id)) break;
    }
    return survey->by_id + low;
}

// Marks the products that are in `folder`. An image cannot say for itself whose it is.
static bool claim_products(Survey *survey, const char *folder, const char *source, const Meta *meta,
                           Arena *scratch) {
    for (uint32_t i = 0; i < meta->product_count; i++) {
        const Thing *thing = &meta->things[i];
        const char *path = path_join(folder, thing->file, scratch);
        if (!path) return false;
        Surveyed *product = survey_find(survey, path);
        if (!product || product->is_product) continue;
        if (thing->kind != COOK_IMAGE && !dio_id_equal(product->id, thing->id)) continue;
        product->id = thing->id;
        product->is_product = true;
        product->source = source;
    }
    return true;
}

static bool read_meta(Survey *survey, Surveyed *asset, Arena *arena, Arena *scratch) {
    const char *path = path_join(survey->folder, asset->path, scratch);
    Meta meta;
    DioError error;
    if (!path) return false;
    if (!meta_read(path, scratch, &meta, NULL, &error)) return error.code != DIO_ERROR_MEMORY;
    if (!asset->is_product) asset->id = meta.id;
    asset->imported_as = arena_copy_text(arena, meta.path, strlen(meta.path));
    // A copy that has not been imported yet lists the products of its original.
    if (strcmp(path_last_name(meta.path), path_last_name(path)) != 0) meta.product_count = 0;
    const char *folder = path_folder(asset->path, scratch);
    return asset->imported_as && folder &&
           claim_products(survey, folder, asset->path, &meta, scratch);
}

// For products that are not beside their source, or that its .meta no longer lists.
static bool read_record(Survey *survey, const char *folder, const char *path, Arena *arena,
                        Arena *scratch) {
    Record record;
    if (!record_read(path, scratch, &record)) return false;
    if (record.products.count == 0) return true;
    const char *output = path_join(survey->folder, folder, scratch);
    const char *spelling = path_join(output, record.source, scratch);
    if (!spelling) return false;
    if (!meta_is_admitted(survey->confinement, spelling)) return true;
    const char *real = record_source(output, &record, scratch);
    const char *source = path_relative(survey->folder, real, arena);
    if (!source) return false;
    Meta meta;
    DioError error;
    if (meta_read(real, scratch, &meta, NULL, &error)) {
        if (!claim_products(survey, folder, source, &meta, scratch)) return false;
    } else if (error.code == DIO_ERROR_MEMORY) {
        return false;
    }
    for (uint32_t i = 0; i < record.products.count; i++) {
        const char *file = path_join(folder, record.products.items[i].path, scratch);
        if (!file) return false;
        Surveyed *product = survey_find(survey, file);
        if (!product || product->is_product) continue;
        product->is_product = true;
        product->source = source;
    }
    return true;
}

static bool read_records(Survey *survey, const char *folder, Arena *arena) {
    Arena list = {0};
    PathList paths = {0};
    bool fits = records_list(path_join(survey->folder, folder, &list), &list, &paths);
    for (uint32_t i = 0; fits && i < paths.count; i++) {
        Arena scratch = {0};
        fits = read_record(survey, folder, paths.items[i], arena, &scratch);
        arena_release(&scratch);
    }
    free(paths.items);
    arena_release(&list);
    return fits;
}

static bool find_other_products(Survey *survey, Arena *arena) {
    KeyTable seen = {.arena = arena};
    for (const Surveyed *asset = survey->assets; asset < survey->assets + survey->count; asset++) {
        bool may_be_one = asset->kind >= DIO_ENTRY_PREFAB && asset->kind <= DIO_ENTRY_IMAGE;
        if (!may_be_one || asset->is_product || *asset->imported_as) continue;
        const char *folder = path_folder(asset->path, arena);
        uint32_t *slot = folder ? key_table_value(&seen, folder, strlen(folder)) : NULL;
        if (!slot) return false;
        if (*slot != NO_INDEX) continue;
        *slot = 0;
        if (!read_records(survey, folder, arena)) return false;
    }
    return true;
}

static bool read_ids(Survey *survey, Arena *arena) {
    bool fits = true;
    for (int from_metas = 0; from_metas < 2; from_metas++) {
        for (uint32_t i = 0; fits && i < survey->count; i++) {
            Surveyed *asset = &survey->assets[i];
            if (entry_holds_own_id(asset->kind) == from_metas) continue;
            Arena scratch = {0};
            const char *path = path_join(survey->folder, asset->path, &scratch);
            fits = path && (from_metas ? read_meta(survey, asset, arena, &scratch)
                                       : asset_id_read(path, &asset->id));
            arena_release(&scratch);
        }
    }
    return fits;
}

static int by_id_then_path(const void *first, const void *second) {
    const Surveyed *a = *(Surveyed *const *)first, *b = *(Surveyed *const *)second;
    int order = memcmp(&a->id, &b->id, sizeof a->id);
    return order != 0 ? order : (a > b) - (a < b);
}

static bool is_admitted(const Survey *survey, const char *name) {
    char path[PATH_CAPACITY];
    return !survey->confinement ||
           (text_format(path, sizeof path, "%s/%s", survey->folder, name) < sizeof path &&
            confinement_admits(survey->confinement, path) &&
            meta_is_admitted(survey->confinement, path));
}

static bool fill(Survey *survey, const PathList *files, Arena *arena) {
    survey->assets = ARENA_NEW(arena, Surveyed, files->count);
    survey->by_id = ARENA_NEW(arena, Surveyed *, files->count);
    if (!survey->assets || !survey->by_id) return false;
    for (uint32_t i = 0; i < files->count; i++) {
        int kind = entry_kind_of_name(files->items[i]);
        if (kind == ENTRY_NONE || !is_admitted(survey, files->items[i])) continue;
        survey->by_id[survey->count] = &survey->assets[survey->count];
        survey->assets[survey->count++] = (Surveyed){files->items[i], kind, .imported_as = ""};
    }
    if (!read_ids(survey, arena) || !find_other_products(survey, arena)) return false;
    qsort(survey->by_id, survey->count, sizeof(Surveyed *), by_id_then_path);
    return true;
}

bool survey_take(const char *folder, const Confinement *confinement, Arena *arena, Survey *survey,
                 DioError *error) {
    *survey = (Survey){.folder = path_real_folder(folder, arena), .confinement = confinement};
    if (!survey->folder) return error_no_memory(error);
    PathList files = {0};
    bool taken = folder_walk(survey->folder, arena, &files, NULL, error) &&
                 (fill(survey, &files, arena) || error_no_memory(error));
    free(files.items);
    return taken;
}
