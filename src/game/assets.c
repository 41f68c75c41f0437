#include "game/assets.h"

#include "core/file.h"
#include "core/options.h"
#include "platform/audio_device.h"

#include <stdlib.h>

static const DioField assets_fields[] = {
    FIELD(DioAssetsOptions, threads, INT, "0", .max = MOST_THREADS_OPTION, .help = THREADS_HELP),
};
static const DioFieldTable assets_table =
    FIELD_TABLE(DioAssetsOptions, dio_assets_options, assets_fields);

void dio_assets_options_init(DioAssetsOptions *options, size_t size) {
    options_init(&assets_table, options, size);
}

bool assets_report(const DioAssets *assets, const DioError *error, DioError *callers_error) {
    error_report(assets ? &assets->log : NULL, error, callers_error);
    return false;
}

AssetRevision *assets_require_any(const DioAssets *assets, DioAsset asset, const char *function,
                                  DioError *error) {
    AssetRevision *revision = assets ? registry_get(&assets->registry, asset) : NULL;
    if (revision) return revision;
    error_format(error, DIO_ERROR_ARGUMENT, "%s: %s", function,
                 !assets         ? "assets is NULL"
                 : asset.id == 0 ? "the asset is null; check the result of its load"
                                 : "the asset was released, or is not from this set");
    return NULL;
}

void assets_wrong_type(const AssetRevision *revision, const char *wanted, const char *function,
                       DioError *error) {
    error_format(
        error, DIO_ERROR_ARGUMENT,
        "%s: %s was loaded as %s, not as %s; check the name, or the type that it was given",
        function, revision->content.path, asset_types[revision->content.type].noun, wanted);
}

static AssetRevision *require_type(const DioAssets *assets, DioAsset asset, DioAssetType type,
                                   const char *function, DioError *error) {
    AssetRevision *revision = assets_require_any(assets, asset, function, error);
    if (!revision || revision->content.type == type) return revision;
    assets_wrong_type(revision, asset_types[type].noun, function, error);
    return NULL;
}

AssetRevision *assets_require(const DioAssets *assets, DioAsset asset, const char *function,
                              DioError *error) {
    return require_type(assets, asset, DIO_ASSET_MODEL, function, error);
}

bool assets_open_audio(DioAssets *assets, DioError *error) {
    if (!assets->audio_is_open) assets->audio_is_open = audio_device_open(error);
    if (assets->audio_is_open) jobs_at_worker_exit(assets->jobs, audio_forget_thread);
    return assets->audio_is_open;
}

DioAssets *dio_assets_create(const DioAssetsOptions *options, DioError *error) {
    DioError failure;
    DioAssetsOptions checked;
    if (options_read(&assets_table, options, &checked, &failure)) {
        DioAssets *assets = calloc(1, sizeof *assets);
        if (assets) {
            registry_init(&assets->registry);
            mounts_init(&assets->mounts);
            assets->files.mounts = &assets->mounts;
            assets->jobs = jobs_create((uint32_t)checked.threads);
            if (assets->jobs) return assets;
        }
        free(assets);
        (void)error_no_memory(&failure);
    }
    error_report(NULL, &failure, error);
    return NULL;
}

void dio_assets_destroy(DioAssets *assets) {
    if (!assets) return;
    if (assets->belongs_to_app) {
        log_write(&assets->log, DIO_LOG_ERROR, "%s",
                  "dio_assets_destroy: these assets belong to an app; dio_app_destroy frees them");
        return;
    }
    names_release(assets);
    registry_release(&assets->registry);
    jobs_destroy(assets->jobs);
    mounts_release(&assets->mounts);
    arena_release(&assets->confinements);
    arena_release(&assets->limits_arena);
    if (assets->audio_is_open) audio_device_close();
    for (int type = 0; type < ASSET_TYPE_COUNT; type++) free(assets->folders[type]);
    free(assets);
}

void dio_assets_on_log(DioAssets *assets, DioLogCallback callback, void *user) {
    if (assets) assets->log = (Log){callback, user};
}

bool dio_assets_set_folder(DioAssets *assets, DioAssetType type, const char *folder,
                           DioError *error) {
    DioError failure;
    if (!assets) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: assets is NULL", __func__);
    } else if (asset_type_check(type, __func__, &failure)) {
        char *copy = folder ? text_copy(folder) : NULL;
        if (copy || !folder) {
            free(assets->folders[type]);
            assets->folders[type] = copy;
            return true;
        }
        (void)error_no_memory(&failure);
    }
    return assets_report(assets, &failure, error);
}

void dio_asset_release(DioAssets *assets, DioAsset asset) {
    if (assets) registry_drop_load(&assets->registry, asset);
}

bool dio_asset_is_valid(const DioAssets *assets, DioAsset asset) {
    return assets && registry_get(&assets->registry, asset);
}

DioAssetType dio_asset_type(const DioAssets *assets, DioAsset asset) {
    const AssetRevision *revision = assets ? registry_get(&assets->registry, asset) : NULL;
    return revision ? revision->content.type : DIO_ASSET_AUTO;
}

const void *dio_asset_bytes(const DioAssets *assets, DioAsset asset, size_t *size,
                            DioError *error) {
    DioError failure;
    const AssetRevision *revision = require_type(assets, asset, DIO_ASSET_DATA, __func__, &failure);
    Bytes bytes = revision ? *(const Bytes *)revision->content.data : (Bytes){0};
    if (size) *size = bytes.size;
    if (!revision) assets_report(assets, &failure, error);
    return bytes.data;
}

bool dio_asset_set_texture_filter(DioAssets *assets, DioAsset asset, int32_t texture,
                                  DioFilter filter, DioError *error) {
    DioError failure;
    AssetRevision *revision = assets_require(assets, asset, __func__, &failure);
    if (!revision || !filter_check(filter, __func__, &failure)) {
        return assets_report(assets, &failure, error);
    }
    if ((uint32_t)texture >= revision->prefab->texture_count) {
        error_format(&failure, DIO_ERROR_NOT_FOUND, "%s: there is no texture %d; it has %u",
                     revision->prefab->path, texture, revision->prefab->texture_count);
        return assets_report(assets, &failure, error);
    }
    revision->texture_filters[texture] = filter;
    return true;
}
