// The files that a .dioscene names. The rest of it is read by game/scenes, which has the tables.
#ifndef DIORAMA_IMPORT_SCENES_REFERENCES_H
#define DIORAMA_IMPORT_SCENES_REFERENCES_H

#include "asset/reference.h"
#include "import/import.h"

#include <diorama/scene_file.h>

enum { SCENE_VERSION = 1 };

#define SCENE_ADVICE "mend the scene, or bring back an earlier copy"

extern const char *const item_kind_names[DIO_ITEM_AMBIENT_LIGHT + 1];

// By its ending.
DioSceneItemKind item_kind_of_path(const char *path);

// An item's "kind", which its file stands in for. A fault fails the document.
DioSceneItemKind item_kind_read(Json item, AssetReference file);

// DIO_ASSET_AUTO for a kind that has no file.
DioAssetType item_asset_type(DioSceneItemKind kind);

// A .diomat loads as a model, and a shader as data.
DioAssetType material_asset_type(const char *path);

// Any other value of a uniform is numbers, or a colour.
bool uniform_names_an_image(Json uniform);

// The type is DIO_ASSET_AUTO for the level that a trigger leads to, which may be an asset's name.
// The path lasts for the call.
typedef bool (*SceneReferenceVisitor)(void *context, AssetReference reference, DioAssetType type,
                                      DioError *error);

// Ends at the visitor's first failure. Errors start with the scene's path.
bool scene_visit_references(const ImportRequest *request, SceneReferenceVisitor visitor,
                            void *context, DioError *error);

#endif
