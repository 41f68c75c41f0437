// What each kind of asset refers to. Where a load reads those files, it is run and watched, so the
// pack has just what the same load will ask for.
#include "import/pack/referred.h"

#include "asset/tile_map.h"
#include "asset/trigger_word.h"
#include "core/error.h"
#include "core/field.h"
#include "core/path_parts.h"
#include "import/atlas/atlas.h"
#include "import/effect/effect.h"
#include "import/project/kinds.h"
#include "import/project/references.h"
#include "import/project/stage.h"
#include "import/scenes/references.h"
#include "import/tiled/tiled.h"

static ImportRequest request_of(const Parcel *parcel) {
    return (ImportRequest){.path = parcel->wanted.path, .files = parcel->files};
}

static bool fail_as_absolute(Parcel *parcel, const char *path) {
    return error_set(&parcel->error, DIO_ERROR_INVALID,
                     "%s: it names %s by an absolute path, which leads nowhere in a pack; save it "
                     "with a relative one",
                     parcel->wanted.path, path);
}

// A product that has not been written yet is there for a pack, which cooks it.
static bool want_if_there(Parcel *parcel, const char *path, bool *is_there) {
    const char *source = NULL;
    if (!path) return error_no_memory(&parcel->error);
    *is_there = file_stamp(path).kind == FILE_REGULAR;
    if (!*is_there && !parcel_find_source(parcel, path, &source)) return false;
    *is_there |= source != NULL;
    return !*is_there || parcel_want(parcel, NEED_ASSET, path);
}

static const char *beside(Parcel *parcel, const char *text) {
    const char *path = parcel->wanted.path;
    return arena_format(&parcel->arena, "%.*s%s", (int)(path_last_name(path) - path), path, text);
}

static void note_name(Parcel *parcel, const char *text) {
    notes_add(&parcel->notes, "asset-by-name",
              "no file is called \"%s\", so it is taken for the name of an asset; see that the "
              "asset is packed too",
              text);
}

// As a trigger looks for it: beside its own file, and then as the game gives paths.
static bool want_level(Parcel *parcel, const char *to) {
    bool is_there = false;
    if (!to[0]) return true;
    if (to[0] == '/') return fail_as_absolute(parcel, to);
    if (!want_if_there(parcel, beside(parcel, to), &is_there)) return false;
    if (is_there) return true;
    const char *from_root = arena_format(&parcel->arena, "%s%s", parcel->root->start, to);
    if (!want_if_there(parcel, from_root, &is_there)) return false;
    if (is_there) return true;
    if (path_ending(to)[0]) {
        return error_set(&parcel->error, DIO_ERROR_NOT_FOUND,
                         "%s: a trigger leads to \"%s\", which is neither beside it nor at that "
                         "path from the project's root; correct the property \"to\"",
                         parcel->wanted.path, to);
    }
    note_name(parcel, to);
    return true;
}

bool referred_by_triggers(Parcel *parcel, const Prefab *prefab) {
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        const Extras *extras = prefab->nodes[i].extras;
        const Property *class_name = extras_find(extras, "class");
        if (!extras || !(is_trigger_word(prefab->nodes[i].name) ||
                         (class_name && class_name->string && is_trigger_word(class_name->string))))
            continue;
        for (uint32_t k = 0; k < extras->property_count; k++) {
            const Property *property = &extras->properties[k];
            if (property->string && field_names_match(property->key, "to") &&
                !want_level(parcel, property->string))
                return false;
        }
    }
    return true;
}

// A `to` of the type file is found as any other file property is.
static bool want_levels_of_map(Parcel *parcel, const TileMap *map) {
    for (uint32_t i = 0; i < map->object_count; i++) {
        const MapObject *object = &map->objects[i];
        if (!is_trigger_word(object->class_name) && !is_trigger_word(object->name)) continue;
        const DioProperty *to = properties_find_option(object->properties, "to");
        if (to && to->type == DIO_PROPERTY_STRING && !want_level(parcel, to->text)) return false;
    }
    return true;
}

static bool has_note(const AssetContent *content, const char *code) {
    for (uint32_t i = 0; i < content->note_count; i++) {
        if (strcmp(content->notes[i].code, code) == 0) return true;
    }
    return false;
}

static bool want_seen_file(Parcel *parcel, const AssetContent *content, const SeenFile *file) {
    const char *ending = path_ending(file->path);
    if (file->stamp.kind != FILE_REGULAR || strcmp(file->path, parcel->wanted.path) == 0 ||
        strcmp(ending, ".meta") == 0)
        return true;
    if (strstr(file->path, "/" STAGE_FOLDER "/")) {
        return error_set(&parcel->error, DIO_ERROR_INVALID,
                         "%s: its import was interrupted; run that again", parcel->wanted.path);
    }
    if (!pack_root_starts(parcel->root, file->path) && has_note(content, "path-absolute") &&
        !text_equal_ignoring_case(ending, ".tiled-project"))
        return fail_as_absolute(parcel, file->path);
    if (file->was_read) return parcel_want(parcel, NEED_BYTES, file->path);
    // A map looks for the files of its properties, and leaves them for the game to load.
    return content->type != DIO_ASSET_MAP || parcel_want(parcel, NEED_ASSET, file->path);
}

static bool want_seen(Parcel *parcel, const AssetContent *content) {
    SeenFiles seen;
    if (!file_record_list(&parcel->record, &parcel->arena, &seen))
        return error_no_memory(&parcel->error);
    for (uint32_t i = 0; i < seen.count; i++) {
        if (!want_seen_file(parcel, content, &seen.items[i])) return false;
    }
    return true;
}

// Takes the content, which is none if its load failed.
static bool follow_load(Parcel *parcel, AssetContent content) {
    bool done = content.data && parcel_take_notes(parcel, content.notes, content.note_count) &&
                want_seen(parcel, &content) &&
                (content.type != DIO_ASSET_MAP || want_levels_of_map(parcel, content.data)) &&
                (content.type != DIO_ASSET_MODEL || referred_by_triggers(parcel, content.data));
    content_destroy(content);
    return done;
}

typedef struct Walk {
    Parcel *parcel;
    ReferenceCache cache;
    bool takes_names; // of assets, in place of paths
} Walk;

static bool want_file(Walk *walk, AssetReference reference) {
    Parcel *parcel = walk->parcel;
    char found[PATH_CAPACITY];
    DioError cause;
    if (reference_resolve_cached(&walk->cache, parcel->files, parcel->wanted.path, reference, found,
                                 &parcel->notes, &cause)) {
        return pack_root_starts(parcel->root, found) || !id_is_null(reference.id)
                   ? parcel_want(parcel, NEED_ASSET, found)
                   : fail_as_absolute(parcel, found);
    }
    if (cause.code == DIO_ERROR_NOT_FOUND) {
        bool is_there = false;
        if (!want_if_there(parcel, beside(parcel, reference.path), &is_there)) return false;
        bool is_name = !is_there && walk->takes_names && !strpbrk(reference.path, "./");
        if (is_name) note_name(parcel, reference.path);
        if (is_there || is_name) return true;
    }
    return error_set(&parcel->error, cause.code, "%s: %s", parcel->wanted.path, cause.message);
}

// It leaves its error in the parcel, since the walk would name the file a second time.
static bool want_reference(void *context, AssetReference reference, DioAssetType type,
                           DioError *error) {
    Walk *walk = context;
    Parcel *parcel = walk->parcel;
    uint32_t first = parcel->wants.count;
    if (!(type == DIO_ASSET_AUTO ? want_level(parcel, reference.path) : want_file(walk, reference)))
        return error_set(error, parcel->error.code, "%s", "");
    for (uint32_t i = first; i < parcel->wants.count; i++)
        parcel->wants.items[i].is_placed = type == DIO_ASSET_SCENE;
    return true;
}

static bool follow_walk(Parcel *parcel, bool is_effect) {
    ImportRequest request = request_of(parcel);
    Walk walk = {parcel, {.arena = &parcel->arena}, .takes_names = is_effect};
    DioError error;
    if (is_effect ? effect_visit_references(&request, want_reference, &walk, &error)
                  : scene_visit_references(&request, want_reference, &walk, &error))
        return true;
    if (!parcel->error.message[0]) parcel->error = error;
    return false;
}

bool parcel_follow_references(Parcel *parcel, int kind) {
    ImportRequest request = request_of(parcel);
    switch (kind) {
    case DIO_ENTRY_PREFAB:
    case DIO_ENTRY_MESH:
    case DIO_ENTRY_MATERIAL:
    case DIO_ENTRY_CLIP:
        return follow_load(parcel, content_of_prefab(import_prefab(&request, &parcel->error)));
    case DIO_ENTRY_MAP: return follow_load(parcel, tiled_read(&request, &parcel->error));
    case DIO_ENTRY_ATLAS: return follow_load(parcel, atlas_read(&request, &parcel->error));
    case DIO_ENTRY_SCENE:
    case DIO_ENTRY_EFFECT: return follow_walk(parcel, kind == DIO_ENTRY_EFFECT);
    default: return true;
    }
}
