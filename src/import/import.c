#include "import/import.h"

#include "asset/scale_node.h"
#include "core/error.h"
#include "import/blocks/blocks.h"
#include "import/gltf/gltf.h"
#include "import/obj/obj.h"
#include "import/settings/steps.h"
#include "import/wrong_file.h"

// glTF takes any JSON, so it comes after the format that is told by its keys.
static const Importer importers[] = {
    {blocks_recognises, blocks_read, "a block model", .takes_texture = true},
    {gltf_recognises, gltf_read, "glTF", .has_scenes = true},
    {obj_recognises, obj_read, "OBJ", .takes_mtl = true, .takes_texture = true},
};

bool import_read_source(const ImportRequest *request, Arena *arena, Bytes *bytes, DioError *error) {
    if (!request->bytes) return files_read(request->files, request->path, arena, bytes, error);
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

static bool read_source(Import *import, DioError *error) {
    Bytes content = import->source->bytes;
    for (size_t i = 0; i < COUNT_OF(importers); i++) {
        if (!importers[i].recognises(content)) continue;
        return check_options(import, &importers[i], error) && importers[i].read(import, error) &&
               (importers[i].is_product || settings_apply(import, error));
    }
    wrong_file_explain(content, error);
    return false;
}

static bool hand_over_notes(Import *import, DioError *error) {
    if (!notes_finish(&import->notes)) return error_no_memory(error);
    import->prefab->notes = import->notes.items;
    import->prefab->note_count = import->notes.count;
    return true;
}

Prefab *import_prefab(const ImportRequest *request, DioError *error) {
    Import import;
    if (!import_begin(&import, request, error)) return import_end(&import, false);
    bool succeeded =
        read_source(&import, error) && hand_over_notes(&import, error) &&
        (request->keeps_origins || scale_node_add(import.prefab) || error_no_memory(error));
    if (!succeeded) error_prefix(error, request->path);
    return import_end(&import, succeeded);
}
