// Arrays that grow.
#ifndef DIORAMA_STUDIO_SCENES_LIST_H
#define DIORAMA_STUDIO_SCENES_LIST_H

#include "../studio.h"

// `items` with room for one after `count`, and perhaps moved. NULL if there is no memory, which it
// reports; `items` is then as it was.
void *list_make_room(Studio *studio, void *items, size_t item_size, int count, int *capacity);

// NULL if there is no memory, which it reports.
char *list_copy_text(Studio *studio, const char *text);

#endif
