// What a source's .meta gives to a load that does not cook it: the settings, and the ids.
#ifndef DIORAMA_IMPORT_PROJECT_DIRECT_H
#define DIORAMA_IMPORT_PROJECT_DIRECT_H

#include "import/importer.h"

// Applies the request's settings to the prefab that has been read. If it has none, the .meta's
// apply, and the nodes and clips get the ids that an import would give them now.
bool direct_follow_meta(Import *import, DioError *error);

#endif
