#include "game/scenes/parts.h"

#include "asset/prefab_size.h"
#include "core/limits.h"
#include "core/path.h"
#include "game/effects/particle_limit.h"
#include "game/loading/load.h"
#include "game/scenes/footprint.h"

enum { NODES_WALKED_PER_COPY = 64 };

void parts_init(SceneParts *parts, DioAssets *assets) {
    *parts = (SceneParts){.assets = assets, .by_file.indices.arena = &parts->arena};
}

void parts_release(SceneParts *parts) {
    for (uint32_t i = 0; i < parts->by_file.count; i++) {
        const ScenePart *part = parts->by_file.entries[i];
        if (!part || !part->revision) continue;
        revision_drop(part->revision);
        registry_drop_use(&parts->assets->registry, part->asset);
    }
    arena_release(&parts->arena);
    parts_init(parts, parts->assets);
}

static ScenePart *load(SceneParts *parts, const SceneFile *file) {
    ScenePart *part = ARENA_NEW(&parts->arena, ScenePart, 1);
    if (!part) return NULL;
    DioError error = {.code = DIO_ERROR_NOT_FOUND};
    if (file->fault) {
        text_format(error.message, sizeof error.message, "%s", file->fault);
    } else {
        part->asset =
            assets_load_at(parts->assets, file->path, file->type, &part->has_notes_to_log, &error);
    }
    if (part->asset.id != 0) {
        registry_add_use(&parts->assets->registry, part->asset);
        registry_drop_load(&parts->assets->registry, part->asset);
        return part;
    }
    part->fault = error.code == DIO_ERROR_MEMORY ? NULL : ARENA_NEW(&parts->arena, DioError, 1);
    if (part->fault) *part->fault = error;
    return part->fault ? part : NULL;
}

ScenePart *parts_get(SceneParts *parts, const SceneFile *file) {
    char key[PATH_CAPACITY + 2] = {(char)('A' + file->type), file->fault ? '-' : '+'};
    text_format(key + 2, PATH_CAPACITY, "%s", file->path);
    void **entry = catalogue_entry(&parts->by_file, key, strlen(key));
    if (entry && !*entry) *entry = load(parts, file);
    ScenePart *part = entry ? *entry : NULL;
    AssetRevision *current = part ? registry_get(&parts->assets->registry, part->asset) : NULL;
    if (!current || current == part->revision) return part;
    revision_hold(current);
    if (part->revision) revision_drop(part->revision);
    part->revision = current;
    part->paths = (NodePaths){0};
    return part;
}

const NodePaths *parts_paths(SceneParts *parts, ScenePart *model) {
    if (model->paths.slots || node_paths_make(&model->paths, part_prefab(model), &parts->arena))
        return &model->paths;
    model->paths = (NodePaths){0};
    return NULL;
}

// The scenes that lead to the one in hand, the outermost first.
typedef struct Chain {
    const char *paths[DEEPEST_SCENE + 1], *identities[DEEPEST_SCENE + 1];
    uint32_t length;
    uint64_t text; // of the items that have been met, which earns room for them
} Chain;

static void describe(const Chain *chain, uint32_t from, char *text, size_t capacity) {
    size_t used = 0;
    for (uint32_t i = from; i < chain->length && used < capacity; i++) {
        used += text_format(text + used, capacity - used, "%s%s", i > from ? " -> " : "",
                            path_file_name(chain->paths[i]));
    }
}

static bool refuse_depth(const Chain *chain, DioError *error) {
    char shown[768];
    describe(chain, 0, shown, sizeof shown);
    return error_set(error, DIO_ERROR_LIMIT,
                     "scenes are nested more than %d deep, by way of %s; place some of them side "
                     "by side",
                     DEEPEST_SCENE, shown);
}

static bool enter(SceneParts *parts, Chain *chain, const char *path, DioError *error) {
    const char *identity = files_identity(parts->assets->files, path, &parts->arena);
    if (!identity) return error_no_memory(error);
    chain->paths[chain->length] = path;
    chain->identities[chain->length++] = identity;
    for (uint32_t i = 0; i + 1 < chain->length; i++) {
        if (strcmp(chain->identities[i], identity) != 0) continue;
        char cycle[768];
        describe(chain, i, cycle, sizeof cycle);
        return error_set(error, DIO_ERROR_INVALID,
                         "a scene contains itself: %s; remove one of these placements", cycle);
    }
    return chain->length <= DEEPEST_SCENE || refuse_depth(chain, error);
}

static bool load_files_of(SceneParts *parts, const Settings *settings) {
    EACH_SETTING(setting, settings) {
        if (setting->file && !parts_get(parts, setting->file)) return false;
    }
    return true;
}

static bool walk(SceneParts *parts, Chain *chain, const SceneDocument *document, SceneSize *size,
                 DioError *error);

static bool measure(SceneParts *parts, Chain *chain, ScenePart *part, DioError *error) {
    const AssetContent *content = &part->revision->content;
    const Prefab *prefab = part_prefab(part);
    SceneSize size = {0};
    if (prefab) {
        size.nodes = prefab->node_count;
        size.copies =
            prefab_copy_count(prefab, limit_of(parts->assets->files.limits, LIMIT_COPIES));
    }
    part->longest_extras = prefab ? prefab_longest_extras(prefab) : 0;
    if (content->type == DIO_ASSET_EFFECT) size.particles = effect_particle_cost(content->data);
    if (content->type == DIO_ASSET_SCENE && !walk(parts, chain, content->data, &size, error))
        return false;
    part->size = size;
    part->walk = parts->walks;
    return true;
}

static void add_footprint(Chain *chain, const Item *item, uint64_t inherited, SceneSize *size) {
    Footprint footprint = item_footprint(item, inherited);
    chain->text += footprint.text;
    size->bytes += footprint.built;
}

// Each file is measured once, however often it is placed.
static bool add_item(SceneParts *parts, Chain *chain, const Item *item, SceneSize *size,
                     DioError *error) {
    ScenePart *part = item->file ? parts_get(parts, item->file) : NULL;
    bool loaded = (part || !item->file) && load_files_of(parts, &item->settings);
    for (const Override *each = item->overrides; each && loaded; each = each->next)
        loaded = load_files_of(parts, &each->settings);
    if (!loaded) return error_no_memory(error);
    size->nodes++;
    bool places = part && part->revision;
    if (places && part->walk != parts->walks && !measure(parts, chain, part, error)) return false;
    add_footprint(chain, item, places ? part->longest_extras : 0, size);
    if (!places) return true;
    size->bytes += part->size.bytes;
    size->nodes += part->size.nodes;
    size->copies += part->size.copies;
    // Each override may walk the whole model.
    for (const Override *each = item->overrides; each; each = each->next)
        size->copies += part->size.nodes / NODES_WALKED_PER_COPY;
    size->particles += part->size.particles;
    if (part->size.scenes_deep >= size->scenes_deep) size->scenes_deep = part->size.scenes_deep + 1;
    return chain->length + part->size.scenes_deep <= DEEPEST_SCENE || refuse_depth(chain, error);
}

static bool check_size(const DioLimits *limits, const Chain *chain, SceneSize size,
                       DioError *error) {
    const char *name = path_file_name(chain->paths[chain->length - 1]);
    const struct {
        Limit limit;
        uint64_t count;
        const char *noun;
    } counts[] = {{LIMIT_NODES, size.nodes, "nodes"},
                  {LIMIT_COPIES, size.copies, "copies of meshes, or overrides on large models"},
                  {LIMIT_PARTICLES, size.particles, "particles"}};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        uint64_t most = limit_of(limits, counts[i].limit);
        if (counts[i].count <= most) continue;
        return error_set(error, DIO_ERROR_LIMIT,
                         "%s would make more than %u %s, with all that it places; split it%s", name,
                         (unsigned)most, counts[i].noun, limit_text(limits, counts[i].limit).text);
    }
    return size.bytes <= limit_after_reading(limits, LIMIT_DECODED, chain->text) ||
           error_set(error, DIO_ERROR_LIMIT,
                     "%s repeats too many items and properties for files of this size, with all "
                     "that it places; split it%s",
                     name, limit_text(limits, LIMIT_DECODED).text);
}

static bool walk(SceneParts *parts, Chain *chain, const SceneDocument *document, SceneSize *size,
                 DioError *error) {
    *size = (SceneSize){.scenes_deep = 1};
    if (!enter(parts, chain, document->path, error)) return false;
    const Item *root = &document->root;
    add_footprint(chain, root, 0, size);
    for (const Item *item = root->first_child; item; item = item_next(item, root)) {
        if (!add_item(parts, chain, item, size, error) ||
            !check_size(parts->assets->files.limits, chain, *size, error))
            return false;
    }
    chain->length--;
    return true;
}

bool parts_gather(SceneParts *parts, const SceneDocument *document, DioError *error) {
    parts->walks++;
    if (walk(parts, &(Chain){0}, document, &(SceneSize){0}, error)) return true;
    error_prefix(error, document->path);
    return false;
}

void parts_log_notes(SceneParts *parts) {
    for (uint32_t i = 0; i < parts->by_file.count; i++) {
        ScenePart *part = parts->by_file.entries[i];
        if (!part || !part->has_notes_to_log) continue;
        part->has_notes_to_log = false;
        assets_log_notes(parts->assets, part->asset);
    }
}
