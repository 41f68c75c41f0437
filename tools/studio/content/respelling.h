// Changing the references in a copy of a glTF, GLB, OBJ, MTL or block model.
#ifndef DIORAMA_STUDIO_CONTENT_RESPELLING_H
#define DIORAMA_STUDIO_CONTENT_RESPELLING_H

#include "copy_plan.h"

#include <stdio.h>

// Writes the bytes of the plan's file `holder` with its respellings. A NUL must follow them. `out`
// must be able to seek.
void respell_file(const CopyPlan *plan, int holder, const char *bytes, size_t size, FILE *out);

#endif
