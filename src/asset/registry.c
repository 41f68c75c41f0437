#include "asset/registry.h"

#include "core/text_hash.h"

#include <stdlib.h>
#include <string.h>

typedef struct AssetKey {
    uint32_t slot, hash;
    char text[];
} AssetKey;

static AssetKey *key_create(AssetRegistry *registry, const char *text) {
    size_t size = strlen(text) + 1;
    AssetKey *key = hash_index_reserve(&registry->keys, 1) ? malloc(sizeof *key + size) : NULL;
    if (!key) return NULL;
    key->hash = text_hash(text);
    memcpy(key->text, text, size);
    return key;
}

static AssetRevision *revision_create(AssetContent content, uint32_t number) {
    Prefab *prefab = content.type == DIO_ASSET_MODEL ? content.data : NULL;
    AssetRevision *revision = ARENA_NEW(content.arena, AssetRevision, 1);
    DioFilter *filters = ARENA_NEW(content.arena, DioFilter, prefab ? prefab->texture_count : 0);
    Surface *surfaces = ARENA_NEW(content.arena, Surface, (size_t)content.image_count * 2);
    if (!revision || !filters || !surfaces) {
        content_destroy(content);
        return NULL;
    }
    *revision = (AssetRevision){.content = content,
                                .prefab = prefab,
                                .number = number,
                                .holders = 1,
                                .texture_filters = filters,
                                .surfaces = surfaces};
    for (uint32_t i = 0; i < content.image_count; i++) {
        Surface *as_data = &surfaces[content.image_count + i];
        surfaces[i] = (Surface){.image = content.images[i], .owner = revision, .as_data = as_data};
        *as_data = (Surface){.image = content.images[i], .owner = revision, .is_data = true};
    }
    return revision;
}

void revision_hold(AssetRevision *revision) { revision->holders++; }

void revision_drop(AssetRevision *revision) {
    if (--revision->holders > 0) return;
    for (int kind = 0; kind < CACHE_COUNT; kind++) {
        const AssetCache *cache = &revision->caches[kind];
        if (cache->destroy) cache->destroy(cache->data);
    }
    content_destroy(revision->content);
}

void registry_init(AssetRegistry *registry) {
    *registry = (AssetRegistry){.handles.type = HANDLE_ASSET};
}

static void free_entry(AssetRegistry *registry, uint32_t slot) {
    AssetEntry *entry = &registry->entries.items[slot];
    registry->file_changes += entry->current->content.request != NULL;
    revision_drop(entry->current);
    if (entry->key) hash_index_remove(&registry->keys, entry->key->hash, entry->key);
    free(entry->key);
    *entry = (AssetEntry){0};
    handle_pool_return(&registry->handles, slot);
}

void registry_release(AssetRegistry *registry) {
    for (uint32_t slot = 0; slot < registry->entries.count; slot++) {
        if (handle_slot_is_live(&registry->handles, slot)) free_entry(registry, slot);
    }
    free(registry->entries.items);
    free(registry->keys.slots);
    handle_pool_release(&registry->handles);
    registry_init(registry);
}

DioAsset registry_add(AssetRegistry *registry, AssetContent content, const char *key) {
    AssetRevision *revision = revision_create(content, 1);
    if (!revision) return (DioAsset){0};
    AssetKey *key_copy = key ? key_create(registry, key) : NULL;
    bool has_room = (key_copy || !key) && ARRAY_RESERVE(registry->entries, 1);
    uint32_t slot = has_room ? handle_pool_take(&registry->handles) : NO_INDEX;
    if (slot == NO_INDEX) {
        free(key_copy);
        revision_drop(revision);
        return (DioAsset){0};
    }
    registry->entries.count = registry->handles.stamps.count;
    registry->entries.items[slot] = (AssetEntry){.current = revision, .key = key_copy, .loads = 1};
    if (key_copy) {
        key_copy->slot = slot;
        hash_index_add(&registry->keys, key_copy->hash, key_copy);
    }
    registry->file_changes += content.request != NULL;
    return revision->asset = (DioAsset){handle_of_slot(&registry->handles, slot)};
}

DioAsset registry_load_again(AssetRegistry *registry, const char *key) {
    uint32_t hash = text_hash(key);
    size_t cursor = 0;
    for (const AssetKey *known; (known = hash_index_next(&registry->keys, hash, &cursor));) {
        if (strcmp(known->text, key) != 0) continue;
        registry->entries.items[known->slot].loads++;
        return (DioAsset){handle_of_slot(&registry->handles, known->slot)};
    }
    return (DioAsset){0};
}

static AssetEntry *find_entry(const AssetRegistry *registry, DioAsset asset) {
    uint32_t slot = handle_to_slot(&registry->handles, asset.id);
    return slot == NO_INDEX ? NULL : &registry->entries.items[slot];
}

// The game's choice of filter follows a texture that keeps its place and its name.
static void carry_filters_over(const AssetRevision *old, AssetRevision *next) {
    const Prefab *before = old->prefab, *after = next->prefab;
    for (uint32_t i = 0; i < before->texture_count && i < after->texture_count; i++) {
        if (strcmp(before->textures[i].name, after->textures[i].name) == 0) {
            next->texture_filters[i] = old->texture_filters[i];
        }
    }
}

bool registry_replace(AssetRegistry *registry, DioAsset asset, AssetContent content) {
    AssetEntry *entry = find_entry(registry, asset);
    if (!entry) {
        content_destroy(content);
        return false;
    }
    AssetRevision *next = revision_create(content, entry->current->number + 1);
    if (!next) return false;
    if (next->prefab) carry_filters_over(entry->current, next);
    revision_drop(entry->current);
    entry->current = next;
    next->asset = asset;
    registry->file_changes++;
    registry->any_is_replaced = entry->is_replaced = true;
    return true;
}

AssetRevision *registry_get(const AssetRegistry *registry, DioAsset asset) {
    const AssetEntry *entry = find_entry(registry, asset);
    return entry ? entry->current : NULL;
}

static void free_if_unused(AssetRegistry *registry, AssetEntry *entry) {
    if (entry->loads > 0 || entry->uses > 0) return;
    free_entry(registry, (uint32_t)(entry - registry->entries.items));
}

void registry_add_load(AssetRegistry *registry, DioAsset asset) {
    AssetEntry *entry = find_entry(registry, asset);
    if (entry) entry->loads++;
}

void registry_drop_load(AssetRegistry *registry, DioAsset asset) {
    AssetEntry *entry = find_entry(registry, asset);
    if (!entry || entry->loads == 0) return;
    entry->loads--;
    free_if_unused(registry, entry);
}

void registry_add_use(AssetRegistry *registry, DioAsset asset) {
    AssetEntry *entry = find_entry(registry, asset);
    if (entry) entry->uses++;
}

void registry_drop_use(AssetRegistry *registry, DioAsset asset) {
    AssetEntry *entry = find_entry(registry, asset);
    if (!entry) return;
    entry->uses--;
    free_if_unused(registry, entry);
}
