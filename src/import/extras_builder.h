// Making extras: from a JSON value, or member by member for a format that has none.
#ifndef DIORAMA_IMPORT_EXTRAS_BUILDER_H
#define DIORAMA_IMPORT_EXTRAS_BUILDER_H

#include "asset/extras.h"
#include "core/json.h"

// NULL for an absent value. A lack of memory fails the document.
const Extras *extras_read(Json value, Arena *arena);

enum { EXTRAS_MOST_MEMBERS = 8 };

// Start with only `arena` set. Keys must outlive the extras, and need no escapes.
typedef struct ExtrasBuilder {
    Arena *arena;
    const char *keys[EXTRAS_MOST_MEMBERS], *values[EXTRAS_MOST_MEMBERS];
    Property properties[EXTRAS_MOST_MEMBERS];
    uint32_t count, property_count;
    bool out_of_memory;
} ExtrasBuilder;

// `number` is finite.
void extras_add_number(ExtrasBuilder *builder, const char *key, float number);

// An absent value adds nothing.
void extras_add_json(ExtrasBuilder *builder, const char *key, Json value);

// `extras` is NULL if nothing was added. False if there is no memory.
bool extras_finish(ExtrasBuilder *builder, const Extras **extras);

#endif
