// Which files of a project are assets.
#ifndef DIORAMA_IMPORT_PROJECT_KINDS_H
#define DIORAMA_IMPORT_PROJECT_KINDS_H

#include "core/file.h"

#include <diorama/project.h>

// Beside the values of DioProjectEntryKind.
enum { ENTRY_NONE = -1, ENTRY_JSON = -2 };

extern const char *const source_endings[4];

// By its ending. For ENTRY_JSON, only the content can tell.
int entry_kind_of_name(const char *path);
int entry_kind_of_json(Bytes content);

// Other assets have theirs in a .meta.
bool entry_holds_own_id(int kind);

#endif
