// Clips whose first key comes after 0, for any format.
#ifndef DIORAMA_IMPORT_CLIP_STARTS_H
#define DIORAMA_IMPORT_CLIP_STARTS_H

#include "import/importer.h"

// Cuts the wait from the prefab's clips if it `trims`, and otherwise notes it.
bool clip_starts_settle(Import *import, bool trims, DioError *error);

#endif
