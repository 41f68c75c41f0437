// The counted registry behind DioAsset handles.
#ifndef DIORAMA_ASSET_REGISTRY_H
#define DIORAMA_ASSET_REGISTRY_H

#include "asset/content.h"
#include "asset/surface.h"
#include "core/handle.h"
#include "core/hash_index.h"

// What the layers above work out from an asset once, and keep beside it.
typedef enum AssetCacheKind {
    CACHE_RIG,
    CACHE_LISTING,
    CACHE_GPU,
    CACHE_SAMPLES,
    CACHE_GLYPHS,
    CACHE_TILES,
    CACHE_PARTS,
    CACHE_HULLS,
    CACHE_SOLIDS,
    CACHE_MADE_WITH, // the images whose copies a made mesh has
    CACHE_LENDER,    // another revision, whose data this one points into
    CACHE_COUNT,
} AssetCacheKind;

typedef struct AssetCache {
    void *data;
    void (*destroy)(void *data); // may be NULL
} AssetCache;

// One version of an asset's data, which never changes. Replacing the asset makes a new revision;
// whoever still holds the old one can go on using it.
struct AssetRevision {
    AssetContent content;
    Prefab *prefab;  // the content of a model; NULL for any other type
    DioAsset asset;  // that it is, or was, the current revision of
    uint32_t number; // from 1
    uint32_t holders;
    DioFilter *texture_filters; // the game's choice for each texture
    Surface *surfaces;          // for each of the content's images
    uint32_t surface_holders;   // those of `holders` that are the renderer's copies of surfaces
    AssetCache caches[CACHE_COUNT];
};

typedef struct AssetEntry {
    AssetRevision *current;
    struct AssetKey *key; // loads with equal keys share the entry; NULL shares with none
    uint32_t loads;       // held by the game, which may miscount
    uint32_t uses;        // held by the engine
    bool is_replaced;     // and what shows it has yet to follow
} AssetEntry;

typedef struct AssetRegistry {
    HandlePool handles;
    ARRAY(AssetEntry) entries;
    HashIndex keys;
    uint64_t file_changes; // rises when an asset that came from a file is added, replaced or freed
    bool any_is_replaced;
} AssetRegistry;

void registry_init(AssetRegistry *registry);
void registry_release(AssetRegistry *registry);

// Takes the content, even on failure. The new asset counts one load. Null if there is no memory.
DioAsset registry_add(AssetRegistry *registry, AssetContent content, const char *key);

// Counts one more load of the asset with this key; null if there is none.
DioAsset registry_load_again(AssetRegistry *registry, const char *key);

// Takes the content, even on failure, and makes it the asset's next revision.
bool registry_replace(AssetRegistry *registry, DioAsset asset, AssetContent content);

// NULL for a stale handle.
AssetRevision *registry_get(const AssetRegistry *registry, DioAsset asset);

// An asset is freed when it has neither loads nor uses.
void registry_add_load(AssetRegistry *registry, DioAsset asset);
void registry_drop_load(AssetRegistry *registry, DioAsset asset);
void registry_add_use(AssetRegistry *registry, DioAsset asset);
void registry_drop_use(AssetRegistry *registry, DioAsset asset);

void revision_hold(AssetRevision *revision);
void revision_drop(AssetRevision *revision);

#endif
