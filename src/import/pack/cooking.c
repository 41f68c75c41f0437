// Cooking a source in memory, with the names and ids that an import beside it would give.
#include "core/error.h"
#include "core/path_parts.h"
#include "import/pack/referred.h"
#include "import/project/kinds.h"
#include "import/project/names.h"
#include "import/project/references.h"
#include "import/project/thing_ids.h"

typedef struct Cooking {
    Parcel *parcel;
    Meta old, meta;
    CookPlan plan;
    bool out_of_memory;
} Cooking;

static bool lists_product(const Meta *meta, const char *file) {
    for (uint32_t i = 0; i < meta->product_count; i++) {
        if (strcmp(meta->things[i].file, file) == 0) return true;
    }
    return false;
}

static bool read_meta(Parcel *parcel, const char *source, Meta *meta, Notes *notes) {
    const char *path = meta_path(source, &parcel->arena);
    if (!path) return error_no_memory(&parcel->error);
    files_look(parcel->files, path);
    return meta_read(source, &parcel->arena, meta, notes, &parcel->error);
}

static bool may_be_product(const char *path) {
    int kind = entry_kind_of_name(path);
    return kind == DIO_ENTRY_PREFAB || kind == DIO_ENTRY_MESH || kind == DIO_ENTRY_MATERIAL ||
           kind == DIO_ENTRY_CLIP || kind == DIO_ENTRY_IMAGE;
}

// A product's name starts with its source's stem.
bool parcel_find_source(Parcel *parcel, const char *product, const char **source) {
    const char *name = path_last_name(product);
    *source = NULL;
    if (!may_be_product(product)) return true;
    for (const char *end = name + 1; (end = strpbrk(end, "_.")); end++) {
        // Of sources that share a stem, the first keeps it for its prefab.
        for (size_t i = 0; i < COUNT_OF(source_endings); i++) {
            Meta meta;
            const char *path = arena_format(&parcel->arena, "%.*s%s", (int)(end - product), product,
                                            source_endings[i]);
            if (!path) return error_no_memory(&parcel->error);
            if (file_stamp(path).kind != FILE_REGULAR) continue;
            if (!read_meta(parcel, path, &meta, NULL)) return false;
            if (!lists_product(&meta, name)) continue;
            *source = path;
            return true;
        }
    }
    return true;
}

static const char *beside(Cooking *cooking, const char *path, const char *file) {
    const char *joined = arena_format(&cooking->parcel->arena, "%.*s%s",
                                      (int)(path_last_name(path) - path), path, file);
    cooking->out_of_memory |= !joined;
    return joined;
}

static bool has_elder_sibling(Cooking *cooking) {
    const char *source = cooking->parcel->wanted.path, *ending = path_ending(source);
    for (size_t i = 0; i + 1 < COUNT_OF(source_endings); i++) {
        if (text_equal_ignoring_case(ending, source_endings[i])) break;
        const char *sibling = arena_format(&cooking->parcel->arena, "%.*s%s",
                                           (int)(ending - source), source, source_endings[i]);
        cooking->out_of_memory |= !sibling;
        if (sibling && file_stamp(sibling).kind == FILE_REGULAR) return true;
    }
    return false;
}

// Without memory it succeeds, so that the search for a name ends.
static bool is_free(const char *file, void *context) {
    Cooking *cooking = context;
    const char *source = cooking->parcel->wanted.path, *path = beside(cooking, source, file);
    if (!path) return true;
    if (file_stamp(path).kind != FILE_ABSENT) return lists_product(&cooking->old, file);
    size_t stem = (size_t)(path_ending(source) - source);
    bool is_plain_prefab =
        strncmp(path, source, stem) == 0 && strcmp(path + stem, ".dioprefab") == 0;
    return !is_plain_prefab || lists_product(&cooking->old, file) || !has_elder_sibling(cooking);
}

static bool link_images(Cooking *cooking) {
    Parcel *parcel = cooking->parcel;
    for (uint32_t i = 0; i < cooking->plan.link_count; i++) {
        CookLink *link = &cooking->plan.links[i];
        link->reference = reference_to(parcel->wanted.path, link->path, &parcel->arena);
        if (!link->reference.path) return error_no_memory(&parcel->error);
        if (!parcel_want(parcel, NEED_BYTES,
                         beside(cooking, parcel->wanted.path, link->reference.path)))
            return false;
    }
    return true;
}

static bool plan(Cooking *cooking, const Prefab *prefab) {
    Parcel *parcel = cooking->parcel;
    Arena *arena = &parcel->arena;
    cooking->meta = cooking->old;
    // A source that was never imported has no id, and a random one would change the pack's bytes.
    if (id_is_null(cooking->meta.id)) cooking->meta.id = id_derive((DioId){{0}}, parcel->name);
    parcel->id = cooking->meta.id;
    return (cook_plan(prefab, arena, &cooking->plan) &&
            things_give_ids(&cooking->meta, &cooking->plan, arena, &parcel->notes) &&
            products_give_names(parcel->wanted.path, &cooking->meta, &cooking->plan, is_free,
                                cooking, arena, &parcel->notes) &&
            !cooking->out_of_memory) ||
           error_no_memory(&parcel->error);
}

static bool encode(Cooking *cooking) {
    Parcel *parcel = cooking->parcel;
    for (uint32_t i = 0; i < cooking->plan.product_count; i++) {
        const CookThing *product = &cooking->plan.things[i];
        Bytes bytes;
        if (!cook_encode(&cooking->plan, i, &parcel->arena, &bytes, &parcel->error)) {
            error_prefix(&parcel->error, parcel->wanted.path);
            return false;
        }
        // An inline image's bytes are the prefab's, which goes before they are written.
        if (product->kind == COOK_IMAGE && !file_copy_from_memory(bytes, &parcel->arena, &bytes))
            return error_no_memory(&parcel->error);
        parcel->prefab = beside(cooking, parcel->name, product->file); // the last is the prefab
        if (!parcel_add(parcel, parcel->prefab, bytes, product->id)) return false;
    }
    return true;
}

bool parcel_cook(Parcel *parcel) {
    Cooking cooking = {.parcel = parcel};
    if (!read_meta(parcel, parcel->wanted.path, &cooking.old, &parcel->notes)) return false;
    ImportRequest request = {.path = parcel->wanted.path,
                             .settings = &cooking.old.settings,
                             .is_for_cooking = true,
                             .files = parcel->files};
    Prefab *prefab = import_prefab(&request, &parcel->error);
    bool done = prefab && parcel_take_notes(parcel, prefab->notes, prefab->note_count) &&
                plan(&cooking, prefab) && link_images(&cooking) && encode(&cooking) &&
                referred_by_triggers(parcel, prefab);
    prefab_destroy(prefab);
    return done;
}
