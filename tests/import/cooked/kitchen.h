// Cooking a model into its own folder, and a sample that has some of everything.
#ifndef DIORAMA_TESTS_IMPORT_COOKED_KITCHEN_H
#define DIORAMA_TESTS_IMPORT_COOKED_KITCHEN_H

#include "import/cook/plan.h"
#include "import/models/desk.h"

// Frees the file, and gives its path.
const char *write_source(Scratch *scratch, const char *name, GltfFile file);

// Gives each thing an id that follows from its place, and each product the name that it wants.
bool name_things(CookPlan *plan, Arena *arena);

// The path of the prefab. `listing`, which may be NULL, gets the products' names.
const char *cook(Scratch *scratch, const char *source, const char **listing);

Bytes read_bytes(Scratch *scratch, const char *path);

// Replaces the first `from` in a text file.
void edit(Scratch *scratch, const char *name, const char *from, const char *to);

// The frozen products were cooked from this.
GltfFile sample_file(void);
void assert_is_the_sample(const Prefab *prefab);

#endif
