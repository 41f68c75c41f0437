#include "import/import.h"

#include "asset/prefab_size.h"
#include "asset/scale_node.h"
#include "core/error.h"
#include "core/json.h"
#include "core/limits.h"
#include "import/blocks/blocks.h"
#include "import/clip_starts.h"
#include "import/cooked/cooked.h"
#include "import/gltf/gltf.h"
#include "import/obj/obj.h"
#include "import/project/direct.h"
#include "import/project/staged_reading.h"
#include "import/wrong_file.h"

// glTF takes any JSON, so it comes after the formats that are told by their keys.
static const Importer importers[] = {
    {cooked_is_mesh, cooked_read_lone_mesh, "a mesh product", .is_product = true},
    {cooked_is_clip, cooked_read_lone_clip, "a clip product", .is_product = true},
    {cooked_is_prefab, cooked_read_prefab, "a prefab", .has_scenes = true, .ending = ".dioprefab",
     .is_product = true},
    {cooked_is_material, cooked_read_lone_material, "a material product", .ending = ".diomat",
     .is_product = true},
    {blocks_recognises, blocks_read, "a block model", .takes_texture = true},
    {gltf_recognises, gltf_read, "glTF", .has_scenes = true},
    {obj_recognises, obj_read, "OBJ", .takes_mtl = true, .takes_texture = true},
};

bool import_read_source(const ImportRequest *request, Arena *arena, Bytes *bytes, DioError *error) {
    if (!request->bytes) return files_read(request->files, request->path, arena, bytes, error);
    if (!limit_check_file(request->files.limits, request->size, error)) {
        error_prefix(error, request->path);
        return false;
    }
    return file_copy_from_memory((Bytes){request->bytes, request->size}, arena, bytes) ||
           error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", request->path);
}

static bool check_options(Import *import, const Importer *importer, DioError *error) {
    const ImportRequest *request = import->request;
    if (request->mtl && !importer->takes_mtl) {
        notes_add(&import->notes, "option-ignored", "the option mtl does not apply to %s",
                  importer->noun);
    }
    if (request->texture && !importer->takes_texture) {
        notes_add(&import->notes, "option-ignored", "the option texture does not apply to %s",
                  importer->noun);
    }
    return !request->scene || importer->has_scenes ||
           error_set(error, DIO_ERROR_NOT_FOUND,
                     "no scene is called \"%s\", since %s has none; leave the option scene out",
                     request->scene, importer->noun);
}

// The ending serves for a file whose keys an editor has put in another order.
static const Importer *find_importer(const char *path, Bytes content) {
    const char *dot = strrchr(path, '.');
    const Importer *by_ending = NULL;
    for (const Importer *row = importers; row < importers + COUNT_OF(importers); row++) {
        if (by_ending && !row->is_product) break;
        if (row->recognises(content)) return row;
        bool ends_so = row->ending && dot && text_equal_ignoring_case(dot, row->ending);
        if (ends_so && json_opens_object(content)) by_ending = row;
    }
    return by_ending;
}

static bool check_size(const Import *import, DioError *error) {
    const DioLimits *limits = import->request->files.limits;
    if (import->prefab->node_count > limit_of(limits, LIMIT_NODES)) {
        return error_set(error, DIO_ERROR_LIMIT, "it has %u nodes; join some of them%s",
                         import->prefab->node_count, limit_text(limits, LIMIT_NODES).text);
    }
    uint64_t most = limit_of(limits, LIMIT_COPIES);
    return prefab_copy_count(import->prefab, most) <= most ||
           error_set(error, DIO_ERROR_LIMIT,
                     "its nodes and instances show too many copies of meshes; show fewer or "
                     "simpler ones%s",
                     limit_text(limits, LIMIT_COPIES).text);
}

static bool read_source(Import *import, DioError *error) {
    const ImportRequest *request = import->request;
    const Importer *importer = find_importer(request->path, import->source->bytes);
    if (!importer) {
        wrong_file_explain(import->source->bytes, error);
        return false;
    }
    if (!check_options(import, importer, error) || !importer->read(import, error) ||
        !check_size(import, error))
        return false;
    if (!importer->is_product) return direct_follow_meta(import, error);
    return !request->trim_clips || clip_starts_settle(import, true, error);
}

static bool hand_over_notes(Import *import, DioError *error) {
    if (!notes_finish(&import->notes)) return error_no_memory(error);
    import->prefab->notes = import->notes.items;
    import->prefab->note_count = import->notes.count;
    return true;
}

static Prefab *read_prefab(const ImportRequest *request, DioError *error) {
    Import import;
    if (!import_begin(&import, request, error)) return import_end(&import, false);
    bool succeeded =
        read_source(&import, error) && hand_over_notes(&import, error) &&
        (request->is_for_cooking || scale_node_add(import.prefab) || error_no_memory(error));
    if (!succeeded) error_prefix(error, request->path);
    return import_end(&import, succeeded);
}

Prefab *import_prefab(const ImportRequest *request, DioError *error) {
    return staged_read_whole(request, read_prefab, error);
}
