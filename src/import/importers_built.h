// Whether this build has the model importers and the cooker: see DIORAMA_IMPORTERS.
#ifndef DIORAMA_IMPORT_IMPORTERS_BUILT_H
#define DIORAMA_IMPORT_IMPORTERS_BUILT_H

#include <diorama/base.h>

// The error names no file.
bool importers_are_built(DioError *error);

#endif
