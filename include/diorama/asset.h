// Loading files into assets. None of this needs an app, a display or OpenGL.
#ifndef DIORAMA_ASSET_H
#define DIORAMA_ASSET_H

#include <diorama/options.h>

// A set of loaded assets. Each app has one: see dio_app_assets.
typedef struct DioAssets DioAssets;

// An id of 0 is no asset. Using a handle after its asset is gone does no harm.
typedef struct DioAsset {
    uint64_t id;
} DioAsset;

typedef enum DioAssetType {
    DIO_ASSET_AUTO = 0,    // follows from the file, as docs/loading.md describes
    DIO_ASSET_MODEL = 1,   // glTF, OBJ, or a Minecraft block model
    DIO_ASSET_SOUND = 2,   // WAV, Ogg Vorbis, Opus, FLAC or MP3, decoded as it loads
    DIO_ASSET_MUSIC = 3,   // the same formats, decoded as it plays
    DIO_ASSET_DATA = 4,    // any file, for dio_asset_bytes
    DIO_ASSET_IMAGE = 5,   // PNG, JPEG or WebP
    DIO_ASSET_ATLAS = 6,   // TexturePacker's or Aseprite's JSON, with its images
    DIO_ASSET_FONT = 7,    // TrueType or OpenType
    DIO_ASSET_MAP = 8,     // Tiled's TMX or JSON, with its tilesets, templates and images
    DIO_ASSET_SCENE = 9,   // a .dioscene: see scene.h
    DIO_ASSET_EFFECT = 10, // a particle effect: see effect.h
} DioAssetType;

// Set on a texture, a model or the app; the first of those that is not AUTO wins.
typedef enum DioFilter {
    DIO_FILTER_AUTO = 0,    // the file's sampler; else linear with mipmaps, or in 2D nearest
    DIO_FILTER_NEAREST = 1, // sharp texels, with mipmaps in the distance
    DIO_FILTER_LINEAR = 2,  // smooth, with mipmaps
} DioFilter;

typedef struct DioAssetsOptions {
    DioOptionsHeader header;
    int32_t threads; // for bulk work, the caller's included; 0 means one for each core
} DioAssetsOptions;

DIO_API void dio_assets_options_init(DioAssetsOptions *options, size_t size);
static inline DioAssetsOptions dio_assets_options(void) {
    DioAssetsOptions options;
    dio_assets_options_init(&options, sizeof options);
    return options;
}

// For programs that have no app. NULL on failure.
DIO_API DioAssets *dio_assets_create(const DioAssetsOptions *options, DioError *error);

// Frees every asset in the set. An app's own set goes with the app instead.
DIO_API void dio_assets_destroy(DioAssets *assets);

// Sends notes, warnings and errors to `callback`, for the set and its app. NULL restores the
// default, which is standard error.
DIO_API void dio_assets_on_log(DioAssets *assets, DioLogCallback callback, void *user);

// Where later loads look for relative paths of one type; with DIO_ASSET_AUTO, of every type that
// has no folder of its own. NULL clears it. Paths inside a model stay relative to the model.
DIO_API bool dio_assets_set_folder(DioAssets *assets, DioAssetType type, const char *folder,
                                   DioError *error);

// From now on the set reads nothing outside this folder or pack, wherever a path, a reference, an
// id or a link leads. Each further call allows one more, and none can be taken back. What is loaded
// or mounted already stays. See docs/trust.md.
DIO_API bool dio_assets_confine(DioAssets *assets, const char *folder, DioError *error);

typedef struct DioLoadOptions {
    DioOptionsHeader header;
    const char *scene; // the name or index of a glTF scene; NULL means the file's default
    // Reads a file that is already loaded again. The asset keeps its handle, and all that shows it
    // follows as the next step ends, as in live reload. A failure changes nothing.
    bool reload;
    DioAssetType type; // how a path is read; a name keeps the type that it has
    bool trim_clips;   // cuts the time before each clip's first key
    // These two are paths from the model's folder, or else from the working folder; or NULL.
    const char *mtl;     // read in place of the MTL files that an OBJ names
    const char *texture; // the base colour of every material of an OBJ or a block model
} DioLoadOptions;

DIO_API void dio_load_options_init(DioLoadOptions *options, size_t size);
static inline DioLoadOptions dio_load_options(void) {
    DioLoadOptions options;
    dio_load_options_init(&options, sizeof options);
    return options;
}

// Gives the asset with this name, waiting for it if it is still preloading. Any other name is a
// path: the file is loaded, whole or not at all, and its notes are logged. Loading what is already
// loaded gives the same asset. Match each load with a release, or let the set free it.
DIO_API DioAsset dio_asset_load(DioAssets *assets, const char *name, const DioLoadOptions *options,
                                DioError *error);

// The same from bytes, which are copied; each call makes a new asset. `name` stands for the path:
// it appears in messages, and files that the bytes refer to are looked for beside it.
DIO_API DioAsset dio_asset_load_memory(DioAssets *assets, const char *name, const void *bytes,
                                       size_t size, const DioLoadOptions *options, DioError *error);

// Undoes one load. The asset lives on for as long as it has a name or a model made from it,
// and a sound that is playing plays on.
DIO_API void dio_asset_release(DioAssets *assets, DioAsset asset);

DIO_API bool dio_asset_is_valid(const DioAssets *assets, DioAsset asset);

// Gives an asset a name, as a manifest does; for one that came from memory, say.
DIO_API bool dio_asset_add_name(DioAssets *assets, DioAsset asset, const char *name,
                                DioError *error);

// Undoes one preload or dio_asset_add_name of this name. With the last the name is gone, and so is
// its asset once nothing else holds it.
DIO_API bool dio_asset_unload(DioAssets *assets, const char *name, DioError *error);

// DIO_ASSET_AUTO for a stale handle.
DIO_API DioAssetType dio_asset_type(const DioAssets *assets, DioAsset asset);

// The bytes of a DIO_ASSET_DATA, until it is freed or reloaded. A zero byte that `size` does not
// count follows them, so text is a C string. `size` may be NULL. NULL on failure.
DIO_API const void *dio_asset_bytes(const DioAssets *assets, DioAsset asset, size_t *size,
                                    DioError *error);

// Overrides the filter of one texture in every model of the asset. inspect.h lists the textures.
DIO_API bool dio_asset_set_texture_filter(DioAssets *assets, DioAsset asset, int32_t texture,
                                          DioFilter filter, DioError *error);

#endif
