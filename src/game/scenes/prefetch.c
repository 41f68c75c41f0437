#include "game/scenes/prefetch.h"

#include "core/text_hash.h"
#include "game/scenes/document.h"

static bool is_listed(const NamedAsset *owner, const char *key) {
    uint32_t hash = text_hash(key);
    size_t cursor = 0;
    for (const NamedAsset *part; (part = hash_index_next(&owner->parts_by_key, hash, &cursor));) {
        if (strcmp(part->source.key, key) == 0) return true;
    }
    return false;
}

// Scenes inside the scene add to the one list, in which no file comes twice, so a cycle ends.
static void start_files_of(DioAssets *assets, NamedAsset *owner, const NamedAsset *scene) {
    const AssetRevision *revision = registry_get(&assets->registry, scene->asset);
    if (scene->state != NAME_READY || revision->content.type != DIO_ASSET_SCENE) return;
    const Catalogue *files = &((const SceneDocument *)revision->content.data)->files;
    for (uint32_t i = 0; i < files->count; i++) {
        const SceneFile *file = files->entries[i];
        Arena scratch = {0};
        AssetSource source;
        bool is_wanted = !file->fault &&
                         source_at(assets, file->path, file->type, NULL, &scratch, &source) &&
                         !is_listed(owner, source.key) && ARRAY_RESERVE(owner->parts, 1) &&
                         hash_index_reserve(&owner->parts_by_key, 1);
        arena_release(&scratch);
        NamedAsset *part = is_wanted ? name_start_at(assets, file->path, file->type) : NULL;
        if (!part) continue;
        owner->parts.items[owner->parts.count++] = part;
        hash_index_add(&owner->parts_by_key, part->key_hash, part);
    }
}

static bool advance(DioAssets *assets, NamedAsset *named, bool waits) {
    if (named->source.type != DIO_ASSET_SCENE) return task_is_idle(&named->task);
    while (named->parts_opened <= named->parts.count) {
        NamedAsset *next =
            named->parts_opened ? named->parts.items[named->parts_opened - 1] : named;
        if (!waits && !task_is_idle(&next->task)) return false;
        name_finish(assets, next);
        named->parts_opened++;
        start_files_of(assets, named, next);
    }
    return true;
}

bool prefetch_is_ready(DioAssets *assets, NamedAsset *named) {
    return advance(assets, named, false);
}

void prefetch_finish(DioAssets *assets, NamedAsset *named) {
    name_finish(assets, named);
    advance(assets, named, true);
}

void prefetch_log_notes(DioAssets *assets, const NamedAsset *named) {
    for (uint32_t i = 0; i < named->parts.count; i++) {
        NamedAsset *part = named->parts.items[i];
        if (!part->has_notes_to_log) continue;
        part->has_notes_to_log = false;
        assets_log_notes(assets, part->asset);
    }
}
