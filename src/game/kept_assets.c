#include "game/kept_assets.h"

#include "core/text_hash.h"

#include <stdlib.h>

typedef struct KeptAsset {
    char *path, *folder; // as given, and the base folder of that time
    uint32_t hash;       // of the path
    DioAssetType type;
    DioAsset asset; // counts one use
    uint32_t owner; // the lowest that has asked, which is the last to exit
} KeptAsset;

struct KeptAssets {
    ARRAY(KeptAsset) list;
};

static const char *base_folder(const DioAssets *assets, DioAssetType type) {
    const char *folder = assets->folders[assets->folders[type] ? type : DIO_ASSET_AUTO];
    return folder ? folder : "";
}

static KeptAsset *find(const DioApp *app, const char *path, DioAssetType type) {
    uint32_t hash = text_hash(path);
    for (uint32_t i = 0; app->kept_assets && i < app->kept_assets->list.count; i++) {
        KeptAsset *kept = &app->kept_assets->list.items[i];
        if (kept->hash == hash && kept->type == type && strcmp(kept->path, path) == 0 &&
            strcmp(kept->folder, base_folder(app->assets, type)) == 0) {
            return kept;
        }
    }
    return NULL;
}

static bool keep(DioApp *app, const char *path, DioAssetType type, DioAsset asset) {
    if (!app->kept_assets) app->kept_assets = calloc(1, sizeof *app->kept_assets);
    KeptAsset kept = {.path = text_copy(path),
                      .folder = text_copy(base_folder(app->assets, type)),
                      .hash = text_hash(path),
                      .type = type,
                      .asset = asset,
                      .owner = app->scene.owner};
    if (app->kept_assets && kept.path && kept.folder && ARRAY_PUSH(app->kept_assets->list, kept)) {
        registry_add_use(&app->assets->registry, asset);
        return true;
    }
    free(kept.path);
    free(kept.folder);
    return false;
}

DioAsset kept_assets_load(DioApp *app, const char *name, DioAssetType type, DioError *error) {
    const NamedAsset *named = names_find(app->assets, name);
    if (named && named->state == NAME_READY) return named->asset;
    bool is_path = named == NULL;
    KeptAsset *kept = is_path ? find(app, name, type) : NULL;
    if (kept) {
        if (app->scene.owner < kept->owner) kept->owner = app->scene.owner;
        return kept->asset;
    }
    DioLoadOptions options = dio_load_options();
    options.type = type;
    DioAsset asset = dio_asset_load(app->assets, name, &options, error);
    bool is_lost = asset.id != 0 && is_path && !keep(app, name, type, asset);
    dio_asset_release(app->assets, asset);
    if (!is_lost) return asset;
    DioError failure;
    error_format(&failure, DIO_ERROR_MEMORY, "%s: out of memory", name);
    app_report(app, &failure, error);
    return (DioAsset){0};
}

bool kept_assets_add(DioApp *app, DioAsset asset) {
    for (uint32_t i = 0; app->kept_assets && i < app->kept_assets->list.count; i++) {
        KeptAsset *kept = &app->kept_assets->list.items[i];
        if (kept->asset.id != asset.id) continue;
        if (app->scene.owner < kept->owner) kept->owner = app->scene.owner;
        return true;
    }
    return keep(app, "", DIO_ASSET_AUTO, asset);
}

static void release_at(DioApp *app, uint32_t index) {
    KeptAssets *all = app->kept_assets;
    KeptAsset *kept = &all->list.items[index];
    registry_drop_use(&app->assets->registry, kept->asset);
    free(kept->path);
    free(kept->folder);
    *kept = all->list.items[--all->list.count];
}

void kept_assets_release_owner(DioApp *app, uint32_t owner) {
    for (uint32_t i = app->kept_assets ? app->kept_assets->list.count : 0; i-- > 0;) {
        if (app->kept_assets->list.items[i].owner == owner) release_at(app, i);
    }
}

void kept_assets_destroy(DioApp *app) {
    if (!app->kept_assets) return;
    for (uint32_t i = app->kept_assets->list.count; i-- > 0;) release_at(app, i);
    free(app->kept_assets->list.items);
    free(app->kept_assets);
    app->kept_assets = NULL;
}
