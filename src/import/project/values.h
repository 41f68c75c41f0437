// Values that .meta files and records both hold. A fault fails the document.
#ifndef DIORAMA_IMPORT_PROJECT_VALUES_H
#define DIORAMA_IMPORT_PROJECT_VALUES_H

#include "core/json_writer.h"

// A hash as 16 hexadecimal digits, since other programs round a number so large. 0 is left out.
uint64_t json_as_hash(Json value);
void json_write_hash(JsonWriter *writer, const char *key, uint64_t hash);

// A copy; "" if it is absent, or on failure.
const char *json_as_copy(Json value, Arena *arena);

// The same for a product's file, which is a name that cannot lead out of its folder.
const char *json_as_product_name(Json value, Arena *arena);

// Zeroed room for the items of an array; NULL on failure.
void *json_room_for(Json array, size_t item_size, Arena *arena);

#endif
