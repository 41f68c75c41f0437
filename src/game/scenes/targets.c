#include "game/scenes/targets.h"

#include "core/path.h"

bool host_of(SceneParts *parts, const Item *item, Host *host) {
    *host = (Host){.item = item, .assets = parts->assets};
    if (!item->file) return true;
    ScenePart *part = parts_get(parts, item->file);
    if (!part || !part->revision) return part != NULL;
    host->part = part;
    if (part_prefab(part)) host->paths = parts_paths(parts, part);
    return host->paths || !part_prefab(part);
}

// A name may itself have a slash in it, so each slash is tried both ways.
static uint32_t follow(const NodePaths *paths, uint32_t parent, char *path) {
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        uint32_t child = node_paths_child(paths, parent, path);
        *slash = '/';
        uint32_t found = child == NO_INDEX ? NO_INDEX : follow(paths, child, slash + 1);
        if (found != NO_INDEX) return found;
    }
    return node_paths_child(paths, parent, path);
}

uint32_t node_at_path(const NodePaths *paths, const char *path) {
    char copy[PATH_CAPACITY];
    bool fits = text_format(copy, sizeof copy, "%s", path) < sizeof copy;
    return fits ? follow(paths, NO_INDEX, copy) : NO_INDEX;
}

// Whether the model is the very asset that the scene names. A source in a pack loads as its
// prefab, whose id is another, so there the pack's index says.
static bool is_as_placed(const Host *host) {
    const SceneFile *file = host->item->file;
    char holder[PATH_CAPACITY];
    return !id_is_null(file->reference.id) &&
           (dio_id_equal(part_prefab(host->part)->id, file->reference.id) ||
            files_find_id(host->assets->files, file->path, file->reference.id, holder,
                          sizeof holder));
}

static uint32_t choose(const Host *host, const DioId *ids, uint32_t count, DioId id,
                       uint32_t by_name) {
    if (!ids || id_is_null(id) || (by_name != NO_INDEX && dio_id_equal(ids[by_name], id)))
        return by_name;
    for (uint32_t i = 0; i < count; i++) {
        if (dio_id_equal(ids[i], id)) return i;
    }
    return is_as_placed(host) ? NO_INDEX : by_name;
}

uint32_t host_find_target(const Host *host, AssetReference target) {
    const Prefab *prefab = part_prefab(host->part);
    if (prefab) {
        return choose(host, prefab->node_ids, prefab->node_count, target.id,
                      node_at_path(host->paths, target.path));
    }
    if (!host->part || host->item->kind != DIO_ITEM_EFFECT) return NO_INDEX;
    return (uint32_t)dio_effect_find_emitter(host->assets, host->part->asset, target.path);
}

uint32_t host_find_clip(const Host *host, const Setting *clip) {
    const Prefab *prefab = part_prefab(host->part);
    if (!prefab) return NO_INDEX;
    DioError unwanted;
    return choose(host, prefab->clip_ids, prefab->clip_count, clip->id,
                  prefab_find_clip(prefab, *(const char *const *)clip->value, &unwanted));
}

AssetReference host_name_target(const Host *host, uint32_t target, Arena *arena) {
    const Prefab *prefab = part_prefab(host->part);
    AssetReference reference = {0};
    char path[PATH_CAPACITY];
    if (prefab) {
        node_paths_text(host->paths, target, path, sizeof path);
        if (prefab->node_ids) reference.id = prefab->node_ids[target];
    } else {
        DioEmitterOptions emitter = dio_emitter_options();
        dio_effect_get_emitter(host->assets, host->part->asset, (int32_t)target, &emitter, NULL);
        text_format(path, sizeof path, "%s", emitter.name ? emitter.name : "");
    }
    reference.path = arena_copy_text(arena, path, strlen(path));
    return reference;
}

Subject host_subject(const Host *host, uint32_t target) {
    Subject subject = {host->item->kind, id_is_null(host->item->id),
                       .is_inner = target != NO_INDEX};
    const Prefab *prefab = part_prefab(host->part);
    if (!prefab || target == NO_INDEX) return subject;
    subject.has_light = prefab->nodes[target].light != NO_INDEX;
    subject.has_camera = prefab->nodes[target].camera != NO_INDEX;
    return subject;
}
