// Reading a prefab's products as one set, even while an import replaces them or after it was killed
// in doing so. See stage.h.
#ifndef DIORAMA_IMPORT_PROJECT_STAGED_READING_H
#define DIORAMA_IMPORT_PROJECT_STAGED_READING_H

#include "core/path.h"
#include "import/import.h"

typedef Prefab *(*PrefabReader)(const ImportRequest *request, DioError *error);

// Calls `read` while no import can move files in the folder, if the request is for a prefab there.
Prefab *staged_read_whole(const ImportRequest *request, PrefabReader read, DioError *error);

// The path that a file which was found in a stage is going to have; any other path as it is.
void staged_final_path(const char *path, char final[PATH_CAPACITY]);

// Whether a committed stage beside `referrer` has the file that it names.
bool staged_find(Files files, const char *referrer, const char *name, char found[PATH_CAPACITY]);

#endif
