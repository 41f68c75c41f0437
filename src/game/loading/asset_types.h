// The table of asset types: how each is told from its file, and how it is read.
#ifndef DIORAMA_GAME_LOADING_ASSET_TYPES_H
#define DIORAMA_GAME_LOADING_ASSET_TYPES_H

#include "asset/content.h"
#include "import/import.h"

enum { ASSET_TYPE_COUNT = DIO_ASSET_EFFECT + 1 };

typedef struct AssetType {
    const char *noun;       // as in "it is ..."
    const char *endings;    // in lower case, each between dots
    uint64_t largest_guess; // a larger file goes to a later type with its ending; 0 is no limit
    bool needs_audio;       // the device must be open while it is read
    bool (*recognises_json)(Bytes content); // may be NULL
    // Runs on any thread. Gives none on failure, with an error that starts with the path.
    AssetContent (*read)(const ImportRequest *request, DioError *error);
} AssetType;

extern const AssetType asset_types[ASSET_TYPE_COUNT];
extern const char *const asset_type_names[ASSET_TYPE_COUNT + 1];

// False, with an error that names `function`, if it is not one of the enum's values.
bool asset_type_check(DioAssetType type, const char *function, DioError *error);

bool asset_type_has_ending(DioAssetType type, const char *path);

// Whether the file ends in .json and its content shows it to be of this type.
bool asset_type_knows_json(DioAssetType type, const ImportRequest *request);

#endif
