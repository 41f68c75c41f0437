// Giving ids to the products and nodes of an export.
#ifndef DIORAMA_IMPORT_PROJECT_THING_IDS_H
#define DIORAMA_IMPORT_PROJECT_THING_IDS_H

#include "import/project/meta.h"

// Replaces the things and orphans of `meta` with those of the plan, and sets the ids in both. A
// thing that was there before keeps its id and `file`; a new one's id follows from the source's.
// What is gone becomes an orphan, with a note. False if there is no memory.
bool things_give_ids(Meta *meta, CookPlan *plan, Arena *arena, Notes *notes);

#endif
