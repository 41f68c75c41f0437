#include "game/loading/asset_types.h"

#include "asset/sound.h"
#include "core/error.h"
#include "core/path.h"
#include "game/effects/particle_limit.h"
#include "game/scenes/document.h"
#include "import/atlas/atlas.h"
#include "import/blocks/blocks.h"
#include "import/budget.h"
#include "import/effect/effect.h"
#include "import/tiled/tiled.h"
#include "platform/audio_device.h"
#include "platform/audio_length.h"
#include "text/font.h"

#include <string.h>

#define AUDIO_ENDINGS ".wav.ogg.oga.opus.flac.mp3."

static bool begin(AssetContent *content, DioAssetType type, size_t size,
                  const ImportRequest *request, DioError *error) {
    *content = content_create(type, request->path, size);
    return content->data || error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", request->path);
}

static AssetContent end(AssetContent content, bool succeeded) {
    if (succeeded) return content;
    content_destroy(content);
    return (AssetContent){0};
}

static AssetContent read_model(const ImportRequest *request, DioError *error) {
    return content_of_prefab(import_prefab(request, error));
}

static AssetContent read_sound(const ImportRequest *request, DioError *error) {
    AssetContent content;
    if (!begin(&content, DIO_ASSET_SOUND, sizeof(Sound), request, error)) return content;
    Sound *sound = content.data;
    Arena scratch = {0};
    Bytes encoded;
    bool was_read = import_read_source(request, &scratch, &encoded, error);
    uint64_t stored_size = was_read ? import_stored_size(request, encoded) : 0;
    bool decoded =
        was_read && audio_check_length(request->files.limits, encoded, stored_size, error) &&
        audio_decode(encoded, content.arena, &sound->samples, &sound->frame_count, error);
    if (was_read && !decoded) error_prefix(error, request->path);
    arena_release(&scratch);
    return end(content, decoded);
}

static AssetContent read_music(const ImportRequest *request, DioError *error) {
    AssetContent content;
    if (!begin(&content, DIO_ASSET_MUSIC, sizeof(Music), request, error)) return content;
    Music *music = content.data;
    bool was_read = import_read_source(request, content.arena, &music->encoded, error);
    bool opens = was_read && audio_measure(music->encoded, &music->duration, error);
    if (was_read && !opens) error_prefix(error, request->path);
    return end(content, opens);
}

static AssetContent read_effect(const ImportRequest *request, DioError *error) {
    AssetContent content = effect_read(request, error);
    if (!content.data) return content;
    return end(content,
               effect_check_limit(request->files.limits, content.data, request->path, error));
}

static AssetContent read_data(const ImportRequest *request, DioError *error) {
    AssetContent content;
    if (!begin(&content, DIO_ASSET_DATA, sizeof(Bytes), request, error)) return content;
    return end(content, import_read_source(request, content.arena, content.data, error));
}

const AssetType asset_types[] = {
    [DIO_ASSET_MODEL] = {"a model", ".glb.gltf.obj.dioprefab.diomesh.dioclip.diomat.",
                         .recognises_json = blocks_is_model, .read = read_model},
    [DIO_ASSET_SOUND] = {"a sound", AUDIO_ENDINGS, .largest_guess = 512 << 10, .needs_audio = true,
                         .read = read_sound},
    [DIO_ASSET_MUSIC] = {"music", AUDIO_ENDINGS, .needs_audio = true, .read = read_music},
    [DIO_ASSET_DATA] = {"raw data", ".bin.csv.dat.ini.json.txt.", .read = read_data},
    [DIO_ASSET_IMAGE] = {"an image", ".png.jpg.jpeg.webp.", .read = image_read},
    [DIO_ASSET_ATLAS] = {"an atlas", "", .recognises_json = atlas_recognises, .read = atlas_read},
    [DIO_ASSET_FONT] = {"a font", ".ttf.otf.ttc.woff.", .read = font_read},
    // Tilesets, templates and worlds too, since this importer can say what to do about one.
    [DIO_ASSET_MAP] = {"a map", ".tmx.tmj.tsx.tsj.tx.tj.world.",
                       .recognises_json = tiled_recognises, .read = tiled_read},
    [DIO_ASSET_SCENE] = {"a scene", ".dioscene.", .read = scene_read},
    [DIO_ASSET_EFFECT] = {"an effect", ".diofx.", .read = read_effect},
};

const char *const asset_type_names[] = {"auto",  "model", "sound", "music", "data",   "image",
                                        "atlas", "font",  "map",   "scene", "effect", NULL};

bool asset_type_check(DioAssetType type, const char *function, DioError *error) {
    return (unsigned)type < ASSET_TYPE_COUNT ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s: %d is not a DioAssetType", function,
                     (int)type);
}

static bool has_ending(const char *path, const char *endings) {
    const char *dot = strrchr(path_file_name(path), '.');
    char ending[16];
    if (!dot || text_format(ending, sizeof ending, "%s.", dot) >= sizeof ending) return false;
    for (char *letter = ending; *letter; letter++) *letter = text_lower(*letter);
    return strstr(endings, ending) != NULL;
}

bool asset_type_has_ending(DioAssetType type, const char *path) {
    return has_ending(path, asset_types[type].endings);
}

bool asset_type_knows_json(DioAssetType type, const ImportRequest *request) {
    if (!asset_types[type].recognises_json || !has_ending(request->path, ".json.")) return false;
    Arena scratch = {0};
    Bytes content;
    DioError left_for_the_load;
    bool known = import_read_source(request, &scratch, &content, &left_for_the_load) &&
                 asset_types[type].recognises_json(content);
    arena_release(&scratch);
    return known;
}
