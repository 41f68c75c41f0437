// Rules for Make and Ninja, as a compiler's -MD -MP writes them.
#ifndef DIORAMA_IMPORT_PROJECT_DEPFILE_H
#define DIORAMA_IMPORT_PROJECT_DEPFILE_H

#include "core/array.h"

#include <diorama/base.h>

// Start with {0}. A lack of memory shows only at the end.
typedef struct Depfile {
    ARRAY(char) rules, empty_rules;
    bool has_rule, out_of_memory;
} Depfile;

void depfile_add_target(Depfile *depfile, const char *path);

// Of the last target. It gets an empty rule too, so that Make goes on if it is deleted.
void depfile_add_input(Depfile *depfile, const char *path);

// Releases the depfile, whatever the result.
bool depfile_save(Depfile *depfile, const char *path, DioError *error);

#endif
