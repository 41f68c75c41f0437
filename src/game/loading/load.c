// Loading one asset and waiting for it: by name, by path or from memory.
#include "game/loading/load.h"

#include "core/options.h"
#include "game/assets.h"

#include <string.h>

static const DioField load_fields[] = {
    FIELD(DioLoadOptions, scene, STRING, "",
          .help = "The name or index of a glTF scene. Empty means the file's default."),
    FIELD(DioLoadOptions, reload, BOOL, "off",
          .help = "Reads the file again even if it is already loaded."),
    FIELD(DioLoadOptions, type, ENUM, "auto", .choices = asset_type_names,
          .help = "How a path is read. Auto follows from the file."),
    FIELD(DioLoadOptions, trim_clips, BOOL, "off",
          .help = "Cuts the time before each clip's first key."),
    FIELD(DioLoadOptions, mtl, STRING, "",
          .help = "An MTL file to read in place of those that an OBJ names."),
    FIELD(DioLoadOptions, texture, STRING, "",
          .help = "An image for the base colour of a whole OBJ or block model."),
};
static const DioFieldTable load_table = FIELD_TABLE(DioLoadOptions, dio_load_options, load_fields);

void dio_load_options_init(DioLoadOptions *options, size_t size) {
    options_init(&load_table, options, size);
}

typedef struct Load {
    DioAssets *assets;
    DioLoadOptions options;
    bool read_a_file; // and so has notes to log
} Load;

void assets_log_notes(const DioAssets *assets, DioAsset asset) {
    Log log = assets->log;
    AssetRevision *revision = registry_get(&assets->registry, asset);
    if (!revision) return;
    const AssetContent *content = &revision->content;
    revision_hold(revision);
    for (uint32_t i = 0; i < content->note_count; i++) {
        log_write(&log, DIO_LOG_NOTE, "%s: %s [%s]", content->path, content->notes[i].message,
                  content->notes[i].code);
    }
    revision_drop(revision);
}

static DioAsset load_source(Load *load, AssetSource source, DioError *error) {
    AssetRegistry *registry = &load->assets->registry;
    DioAsset known = source.key ? registry_load_again(registry, source.key) : (DioAsset){0};
    if (known.id != 0 && !load->options.reload) return known;
    source.request.jobs = load->assets->jobs;
    AssetContent content = {0};
    if (source_prepare(load->assets, &source, error)) content = source_read(&source, error);
    DioAsset asset = {0};
    if (content.data && known.id == 0) {
        asset = registry_add(registry, content, source.key);
    } else if (content.data && registry_replace(registry, known, content)) {
        asset = known;
    }
    load->read_a_file = asset.id != 0;
    if (asset.id != 0) return asset;
    if (content.data) {
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", source.request.path);
    }
    registry_drop_load(registry, known);
    return asset;
}

// A missing file may have been meant as a name.
static void offer_names(const DioAssets *assets, const char *name, DioError *error) {
    if (assets->names.count == 0 && strpbrk(name, "./")) return;
    DioError cause = *error;
    char names[sizeof error->message];
    names_describe(assets, names, sizeof names);
    error_format(error, cause.code, "%s. Nor is an asset called \"%s\"; %s", cause.message, name,
                 names);
}

static DioAsset load_by_name(Load *load, const char *name, DioError *error) {
    DioAssets *assets = load->assets;
    const DioLoadOptions *options = &load->options;
    NamedAsset *named = names_find(assets, name);
    if (named) name_finish(assets, named);
    if (named && named->state == NAME_FAILED) {
        *error = named->error;
        return (DioAsset){0};
    }
    bool is_plain = !options->scene && !options->trim_clips && !options->mtl && !options->texture;
    if (named && is_plain && !options->reload) {
        registry_add_load(&assets->registry, named->asset);
        return named->asset;
    }
    Arena texts = {0};
    AssetSource source;
    DioAsset asset = {0};
    if (named ? source_at(assets, named->source.request.path, named->source.type, options, &texts,
                          &source)
              : source_find(assets, name, options->type, options, &texts, &source)) {
        asset = load_source(load, source, error);
        if (asset.id == 0 && !named && !source.exists) offer_names(assets, name, error);
    } else {
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", name);
    }
    arena_release(&texts);
    return asset;
}

DioAsset assets_load_quietly(DioAssets *assets, const char *name, DioAssetType type,
                             DioError *error) {
    return load_by_name(&(Load){.assets = assets, .options.type = type}, name, error);
}

DioAsset assets_load_at(DioAssets *assets, const char *path, DioAssetType type, bool *read_a_file,
                        DioError *error) {
    Load load = {.assets = assets};
    Arena texts = {0};
    AssetSource source;
    DioAsset asset = {0};
    if (source_at(assets, path, type, NULL, &texts, &source)) {
        asset = load_source(&load, source, error);
    } else {
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", path);
    }
    arena_release(&texts);
    *read_a_file = load.read_a_file;
    return asset;
}

static const char *null_if_empty(const char *text) { return text && text[0] ? text : NULL; }

static DioAsset load_and_log(DioAssets *assets, ImportRequest request,
                             const DioLoadOptions *options, DioError *error) {
    Load load = {.assets = assets};
    DioError failure;
    DioAsset asset = {0};
    if (options_read(&load_table, options, &load.options, &failure)) {
        request.scene = load.options.scene = null_if_empty(load.options.scene);
        request.mtl = load.options.mtl = null_if_empty(load.options.mtl);
        request.texture = load.options.texture = null_if_empty(load.options.texture);
        request.files = assets->files;
        request.trim_clips = load.options.trim_clips;
        asset = request.bytes
                    ? load_source(&load, source_in_memory(&request, load.options.type), &failure)
                    : load_by_name(&load, request.path, &failure);
    }
    if (asset.id == 0) {
        assets_report(assets, &failure, error);
    } else if (load.read_a_file) {
        assets_log_notes(assets, asset);
    }
    return asset;
}

static DioAsset refuse(const DioAssets *assets, const char *message, DioError *error) {
    DioError failure;
    error_format(&failure, DIO_ERROR_ARGUMENT, "%s", message);
    assets_report(assets, &failure, error);
    return (DioAsset){0};
}

DioAsset dio_asset_load(DioAssets *assets, const char *name, const DioLoadOptions *options,
                        DioError *error) {
    if (!assets || !name) return refuse(assets, "dio_asset_load: assets or name is NULL", error);
    return load_and_log(assets, (ImportRequest){.path = name}, options, error);
}

DioAsset dio_asset_load_memory(DioAssets *assets, const char *name, const void *bytes, size_t size,
                               const DioLoadOptions *options, DioError *error) {
    if (!assets || !name || !bytes) {
        return refuse(assets, "dio_asset_load_memory: assets, name or bytes is NULL", error);
    }
    return load_and_log(assets, (ImportRequest){.path = name, .bytes = bytes, .size = size},
                        options, error);
}
