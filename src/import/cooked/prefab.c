// Reads a .dioprefab, and the products that it names.
#include "import/cooked/cooked.h"

#include "import/cooked/sections.h"

enum { MOST_NOTES = 4096 };

static bool is_the_scene(const Prefab *prefab, const char *wanted) {
    if (prefab->scene == NO_INDEX) return false;
    char index[16];
    text_format(index, sizeof index, "%u", prefab->scene);
    return strcmp(wanted, index) == 0 || strcmp(wanted, prefab->scene_names[prefab->scene]) == 0;
}

static bool read_scenes(Document *document) {
    Prefab *prefab = document->import->prefab;
    Json list = json_member(document->root, "scenes");
    const char **names = DOCUMENT_NEW(document, list, const char *, json_count(list));
    if (!names) return false;
    JSON_EACH_ITEM(name, list) names[prefab->scene_count++] = document_text(document, name);
    prefab->scene_names = names;
    prefab->scene =
        json_as_index(json_member(document->root, "scene"), prefab->scene_count, "scenes");
    const char *wanted = document->import->request->scene;
    if (!wanted || is_the_scene(prefab, wanted)) return document_ok(document);
    return json_fail(document->root, DIO_ERROR_NOT_FOUND,
                     "a prefab holds only the default scene of its source, and that is not "
                     "\"%s\"; load the source, or export that scene to a file of its own",
                     wanted);
}

static bool read_notes(Document *document) {
    static const char *const keys[] = {"code", "message", NULL};
    Json list = json_member(document->root, "notes");
    if (json_count(list) > MOST_NOTES) {
        return json_fail(list, DIO_ERROR_LIMIT, "there are more than %d; remove some", MOST_NOTES);
    }
    JSON_EACH_ITEM(note, list) {
        document_check_keys(document, note, keys);
        const char *code = document_text(document, json_required(note, "code"));
        if (document->import->request->trim_clips && strcmp(code, "clip-starts-late") == 0)
            continue;
        notes_add(document->notes, code, "%s", json_as_text(json_required(note, "message")).chars);
    }
    return document_ok(document);
}

static bool read_root(Document *document) {
    static const char *const keys[] = {"format", "version", "id",       "scale",     "scenes",
                                       "scene",  "extras",  "textures", "materials", "meshes",
                                       "shapes", "skins",   "lights",   "cameras",   "nodes",
                                       "clips",  "player",  "notes",    NULL};
    Prefab *prefab = document->import->prefab;
    document_check_keys(document, document->root, keys);
    prefab->id = json_as_id(json_member(document->root, "id"));
    prefab->scale = document_number(document->root, "scale", 1, 1e-6f, 1e6f);
    prefab->extras = document_extras(document, document->root);
    return read_scenes(document) && cooked_read_materials(document) &&
           cooked_read_shapes(document) && cooked_read_lights(document) &&
           cooked_read_cameras(document) && cooked_read_nodes(document) &&
           cooked_read_clips(document) && read_notes(document);
}

bool cooked_read_prefab(Import *import, DioError *error) {
    Document document = {.import = import, .path = import->request->path, .notes = &import->notes};
    if (document_open(&document, import->source->bytes, PREFAB_FORMAT, PREFAB_VERSION, error)) {
        read_root(&document);
    }
    return document_close(&document);
}
