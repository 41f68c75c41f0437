// File names for products: safe on any system, distinct in any letter case, and the same next time.
#ifndef DIORAMA_IMPORT_PROJECT_NAMES_H
#define DIORAMA_IMPORT_PROJECT_NAMES_H

#include "import/project/meta.h"

// The source's name without its ending, made safe. NULL if there is no memory.
const char *product_stem(const char *source, Arena *arena);

// Whether a name in the output folder is unused, or the source's own.
typedef bool (*NameCheck)(const char *file, void *context);

// Sets each product's `file` in the plan and in `meta`, which things_give_ids has filled. With no
// check, every name is free. It writes nothing. False if there is no memory.
bool products_give_names(const char *source, Meta *meta, CookPlan *plan, NameCheck is_free,
                         void *context, Arena *arena, Notes *notes);

#endif
