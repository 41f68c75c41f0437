#include "game/loading/source.h"

#include "game/assets.h"
#include "game/loading/places.h"

#include <string.h>

static bool suits(DioAssetType type, uint64_t size) {
    return asset_types[type].largest_guess == 0 || size <= asset_types[type].largest_guess;
}

// JSON is told by its content. Other types that share an ending are told apart by whose folder has
// the file, and then by its size. An unknown ending goes to the importer, which tells a model by
// its content and explains the rest.
static DioAssetType guess_type(const DioAssets *assets, const char *path, Arena *arena) {
    for (DioAssetType type = DIO_ASSET_MODEL; (int)type < ASSET_TYPE_COUNT; type++) {
        if (!asset_types[type].recognises_json) continue;
        ImportRequest request = {.path = place_find(assets, path, type, arena),
                                 .files = assets->files};
        if (!request.path) return DIO_ASSET_AUTO;
        if (files_is_cooked_source(assets->files, request.path)) return DIO_ASSET_MODEL;
        if (asset_type_knows_json(type, &request)) return type;
    }
    DioAssetType guess = DIO_ASSET_AUTO;
    for (DioAssetType type = DIO_ASSET_MODEL; (int)type < ASSET_TYPE_COUNT; type++) {
        if (!asset_type_has_ending(type, path)) continue;
        const char *place = place_find(assets, path, type, arena);
        if (!place) return DIO_ASSET_AUTO;
        FileStamp stamp = files_look(assets->files, place);
        bool exists = stamp.kind != FILE_ABSENT;
        if (exists && suits(type, stamp.size)) return type;
        if (exists || guess == DIO_ASSET_AUTO) guess = type;
    }
    return guess == DIO_ASSET_AUTO ? DIO_ASSET_MODEL : guess;
}

static const char *or_empty(const char *text) { return text ? text : ""; }

bool source_at(const DioAssets *assets, const char *path, DioAssetType type,
               const DioLoadOptions *options, Arena *arena, AssetSource *source) {
    DioLoadOptions given = options ? *options : (DioLoadOptions){0};
    *source = (AssetSource){.type = type,
                            .request = {.path = path,
                                        .scene = given.scene,
                                        .trim_clips = given.trim_clips,
                                        .mtl = given.mtl,
                                        .texture = given.texture,
                                        .files = assets->files}};
    FileStamp stamp = files_look(assets->files, path);
    source->exists = stamp.kind != FILE_ABSENT;
    source->size = stamp.size;
    const char *file = files_identity(assets->files, path, arena);
    if (!file) return false;
    source->key = arena_format(arena, "%s\n%d %d\n%s\n%s\n%s", file, (int)type, given.trim_clips,
                               or_empty(given.scene), or_empty(given.mtl), or_empty(given.texture));
    return source->key != NULL;
}

bool source_find(const DioAssets *assets, const char *path, DioAssetType type,
                 const DioLoadOptions *options, Arena *arena, AssetSource *source) {
    if (type == DIO_ASSET_AUTO) type = guess_type(assets, path, arena);
    const char *place = type == DIO_ASSET_AUTO ? NULL : place_find(assets, path, type, arena);
    return place && source_at(assets, place, type, options, arena, source);
}

AssetSource source_in_memory(const ImportRequest *request, DioAssetType type) {
    for (DioAssetType row = DIO_ASSET_MODEL; !type && (int)row < ASSET_TYPE_COUNT; row++) {
        if (asset_type_knows_json(row, request)) type = row;
    }
    for (DioAssetType row = DIO_ASSET_MODEL; !type && (int)row < ASSET_TYPE_COUNT; row++) {
        if (asset_type_has_ending(row, request->path) && suits(row, request->size)) type = row;
    }
    return (AssetSource){.type = type == DIO_ASSET_AUTO ? DIO_ASSET_MODEL : type,
                         .request = *request,
                         .size = request->size,
                         .exists = true};
}

bool source_prepare(DioAssets *assets, const AssetSource *source, DioError *error) {
    if (!asset_types[source->type].needs_audio || !source->exists) return true;
    if (assets_open_audio(assets, error)) return true;
    error_prefix(error, source->request.path);
    return false;
}

static bool copy_text(const char **text, Arena *arena) {
    if (!*text) return true;
    *text = arena_copy_text(arena, *text, strlen(*text));
    return *text != NULL;
}

const ImportRequest *source_copy_request(const ImportRequest *request, Arena *arena) {
    ImportRequest *copy = ARENA_NEW(arena, ImportRequest, 1);
    if (!copy) return NULL;
    *copy = *request;
    copy->jobs = NULL;
    copy->files.record = NULL;
    return copy_text(&copy->path, arena) && copy_text(&copy->scene, arena) &&
                   copy_text(&copy->mtl, arena) && copy_text(&copy->texture, arena)
               ? copy
               : NULL;
}

static bool note_origin(const ImportRequest *request, AssetContent *content) {
    if (!file_record_list(request->files.record, content->arena, &content->files)) return false;
    if (!request->bytes) content->request = source_copy_request(request, content->arena);
    return request->bytes || content->request;
}

// A file of another type fails with whatever its bytes happen to lack, which hides the mistake.
static void blame_type(const AssetSource *source, DioError *error) {
    const char *path = source->request.path;
    if (!error || (error->code != DIO_ERROR_INVALID && error->code != DIO_ERROR_UNSUPPORTED) ||
        asset_type_has_ending(source->type, path)) {
        return;
    }
    for (DioAssetType row = DIO_ASSET_MODEL; (int)row < ASSET_TYPE_COUNT; row++) {
        if (row == DIO_ASSET_DATA || !asset_type_has_ending(row, path)) continue;
        DioError cause = *error;
        error_format(error, cause.code, "%s. It was loaded as %s, but its name is that of %s",
                     cause.message, asset_types[source->type].noun, asset_types[row].noun);
        return;
    }
}

AssetContent source_read(const AssetSource *source, DioError *error) {
    FileRecord own;
    file_record_init(&own);
    ImportRequest request = source->request;
    if (!request.files.record) request.files.record = &own;
    AssetContent content = asset_types[source->type].read(&request, error);
    if (!content.data) blame_type(source, error);
    if (content.data && !note_origin(&request, &content)) {
        content_destroy(content);
        content = (AssetContent){0};
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory", request.path);
    }
    file_record_release(&own);
    return content;
}
