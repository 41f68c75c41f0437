#include "import/project/direct.h"

#include "import/project/thing_ids.h"
#include "import/settings/steps.h"

static bool read_meta(Import *import, Meta *meta, DioError *error) {
    const ImportRequest *request = import->request;
    const char *path = meta_path(request->path, &import->scratch);
    if (!path) return error_no_memory(error);
    if (!files_exist(request->files, path)) return true;
    Bytes text;
    if (!files_read(request->files, path, &import->scratch, &text, error)) return false;
    if (meta_parse(text, &import->scratch, meta, &import->notes, error)) return true;
    error_prefix(error, path);
    return false;
}

// Telling of orphans is left to the import, which is what records them.
static bool give_ids(Import *import, Meta *meta) {
    Prefab *prefab = import->prefab;
    CookPlan plan;
    Notes unwanted = {.arena = &import->scratch};
    DioId *nodes = ARENA_NEW(&prefab->arena, DioId, prefab->node_count);
    DioId *clips = ARENA_NEW(&prefab->arena, DioId, prefab->clip_count);
    if (!nodes || !clips || !cook_plan(prefab, &import->scratch, &plan) ||
        !things_give_ids(meta, &plan, &import->scratch, &unwanted))
        return false;
    for (const CookThing *thing = plan.things; thing < plan.things + plan.thing_count; thing++) {
        if (thing->kind == COOK_NODE) nodes[thing->index] = thing->id;
        if (thing->kind == COOK_CLIP) clips[thing->index] = thing->id;
    }
    prefab->id = meta->id;
    prefab->node_ids = nodes;
    prefab->clip_ids = clips;
    return true;
}

bool direct_follow_meta(Import *import, DioError *error) {
    const ImportRequest *request = import->request;
    if (request->settings) return settings_apply(import, request->settings, error);
    Meta meta = {.settings = dio_import_settings()};
    if (!request->bytes && !read_meta(import, &meta, error)) return false;
    bool has_ids = meta.thing_count > 0 && !request->scene; // they are the default scene's
    return settings_apply(import, &meta.settings, error) &&
           (!has_ids || give_ids(import, &meta) || error_no_memory(error));
}
