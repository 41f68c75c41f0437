// The readers of products, as rows of the table of importers. A prefab brings in the rest of its
// set; a mesh, a clip or a material alone is a model too.
#ifndef DIORAMA_IMPORT_COOKED_COOKED_H
#define DIORAMA_IMPORT_COOKED_COOKED_H

#include "import/importer.h"

bool cooked_is_prefab(Bytes content);
bool cooked_is_mesh(Bytes content);
bool cooked_is_clip(Bytes content);
bool cooked_is_material(Bytes content);

bool cooked_read_prefab(Import *import, DioError *error);
bool cooked_read_lone_mesh(Import *import, DioError *error);
bool cooked_read_lone_clip(Import *import, DioError *error);
bool cooked_read_lone_material(Import *import, DioError *error);

enum { COOKED_HEAD_SIZE = 256 };

// From the first COOKED_HEAD_SIZE bytes of a product, or more. Null if they hold no id.
DioId cooked_id(Bytes head);

// From the same: whether a later version of its format wrote it.
bool cooked_is_newer(Bytes head);

#endif
