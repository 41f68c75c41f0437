// Options structs in JSON, by their field tables.
#ifndef DIORAMA_CORE_OPTIONS_JSON_H
#define DIORAMA_CORE_OPTIONS_JSON_H

#include "core/json_lines.h"
#include "core/json_writer.h"
#include "core/notes.h"

#include <diorama/options.h>

typedef struct OptionsReader {
    Arena *texts;                  // holds the strings that are read
    Notes *notes;                  // for "unknown-key", which names the nearest known one
    const JsonLines *lines;        // if not NULL, messages start with the line
    const char *const *other_keys; // that the caller reads itself; ends with NULL, or is NULL
} OptionsReader;

// Sets the fields of `options` that the object has members for. A fault fails the document.
bool options_from_json(const OptionsReader *reader, Json object, void *options);

typedef enum OptionsChoice { OPTIONS_CHANGED, OPTIONS_ALL } OptionsChoice;

// Members of the object that is open, in the table's order.
void options_to_json(JsonWriter *writer, const void *options, OptionsChoice which);

#endif
