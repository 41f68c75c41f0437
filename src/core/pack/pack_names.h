// The names of files inside a pack, which docs/packs.md describes.
#ifndef DIORAMA_CORE_PACK_PACK_NAMES_H
#define DIORAMA_CORE_PACK_PACK_NAMES_H

#include "core/folder.h"

#define PACK_ENDING ".diopack"
#define PACK_INDEX ".diorama/index.json"

// The folder that stands for ".." above the root, and so holds files from outside the project.
#define PACK_ABOVE ".up"

enum { PACK_VERSION = 1 };

// The one name for what a path from the pack's root leads to, by its text alone: "a//b/../c" is
// "a/c", and "../c" is ".up/c". The root is "". False if it is too long.
bool pack_name_of(const char *path, char name[PATH_CAPACITY]);

// Whether a name from pack_name_of is above the root.
bool pack_name_is_above(const char *name);

// Whether the first `length` bytes of a path end in ".diopack", in any letter case.
bool pack_has_ending(const char *path, size_t length);

#endif
