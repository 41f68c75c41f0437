// An asset's data, whatever its type, so that the registry needs to know none of them.
#ifndef DIORAMA_ASSET_CONTENT_H
#define DIORAMA_ASSET_CONTENT_H

#include "asset/prefab.h"
#include "core/file_record.h"

// A zeroed one is none.
typedef struct AssetContent {
    DioAssetType type;
    Arena *arena; // holds itself, the path and the data
    const char *path;
    void *data;          // a Prefab, Sound, Music, Bytes, Sheet, Font or TileMap
    const Image *images; // those that are drawn in 2D
    const DioNote *notes;
    uint32_t image_count, note_count;
    SeenFiles files;                     // all that its load read or looked for
    const struct ImportRequest *request; // that reads it again; NULL unless it is from a file
} AssetContent;

// With `size` zeroed bytes of data; none if there is no memory.
AssetContent content_create(DioAssetType type, const char *path, size_t size);

// Takes the prefab; none if that is NULL.
AssetContent content_of_prefab(Prefab *prefab);

void content_destroy(AssetContent content);

#endif
