// Options structs in JSON, by their field tables.
#ifndef DIORAMA_CORE_OPTIONS_JSON_H
#define DIORAMA_CORE_OPTIONS_JSON_H

#include "core/json_writer.h"
#include "core/notes.h"

#include <diorama/options.h>

typedef struct OptionsReader {
    Arena *texts;                  // holds the strings that are read
    Notes *notes;                  // for "unknown-key", which names the nearest known one
    const char *const *other_keys; // that the caller reads itself; ends with NULL, or is NULL
} OptionsReader;

// Sets the fields of `options` that the object has members for. A fault fails the document.
bool options_from_json(const OptionsReader *reader, Json object, void *options);

// The same for one field, whose value is at `value`.
bool field_from_json(const OptionsReader *reader, Json json, const DioField *field, void *value);

// The note for a member whose key is neither one of `fields` nor of `keys`, which ends with NULL.
// Either may be NULL.
void json_note_unknown_key(Notes *notes, Json member, const DioField *fields, uint32_t field_count,
                           const char *const *keys);

typedef enum OptionsChoice { OPTIONS_CHANGED, OPTIONS_ALL } OptionsChoice;

// Members of the object that is open, in the table's order.
void options_to_json(JsonWriter *writer, const void *options, OptionsChoice which);

void field_to_json(JsonWriter *writer, const char *key, const DioField *field, const void *value);

#endif
