#include "list.h"

#include <stdlib.h>
#include <string.h>

static void *checked(Studio *studio, void *memory) {
    DioError error;
    if (!memory) studio_check(studio, fail_for_memory(&error), &error);
    return memory;
}

void *list_make_room(Studio *studio, void *items, size_t item_size, int count, int *capacity) {
    if (count < *capacity) return items;
    int wanted = count * 2 + 16;
    void *grown = checked(studio, realloc(items, (size_t)wanted * item_size));
    if (grown) *capacity = wanted;
    return grown;
}

char *list_copy_text(Studio *studio, const char *text) { return checked(studio, strdup(text)); }
