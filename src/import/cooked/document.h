// The JSON products: reading their values, and the files that they name. People edit them, so each
// message has a line and a key. A fault fails the document, and the reading goes on harmlessly.
#ifndef DIORAMA_IMPORT_COOKED_DOCUMENT_H
#define DIORAMA_IMPORT_COOKED_DOCUMENT_H

#include "core/error.h"
#include "core/json.h"
#include "import/cooked/layout.h"
#include "import/importer.h"
#include "import/key_table.h"

// It must stay where it was opened.
typedef struct Document {
    Import *import;
    const char *path;
    Notes *notes;
    JsonDocument json;
    Json root;
    KeyTable opened; // see cooked_open
    uint32_t unknown_keys;
} Document;

// Checks the format and the version. Close it whatever the result.
bool document_open(Document *document, Bytes text, const char *format, uint32_t newest,
                   DioError *error);

// Whether all went well.
bool document_close(Document *document);

static inline bool document_ok(const Document *document) { return !document->json.failed; }

// Fails the document unless `has_memory`. Whether all has gone well.
static inline bool document_check_memory(Document *document, bool has_memory) {
    if (!has_memory) json_report(document->root, DIO_ERROR_MEMORY, "%s", "out of memory");
    return has_memory && document_ok(document);
}

// Zeroed, in the prefab. NULL once the document has failed.
void *document_alloc(Document *document, Json cause, size_t count, size_t size);
#define DOCUMENT_NEW(document, cause, Type, count)                                                 \
    ((Type *)document_alloc(document, cause, count, sizeof(Type)))

// Checks that it is an object, and notes each key that is not in `keys`, which ends with NULL.
void document_check_keys(Document *document, Json object, const char *const *keys);

// A copy in the prefab; "" if it is absent.
const char *document_text(Document *document, Json value);

// Of the object's "extras".
const Extras *document_extras(Document *document, Json object);

float document_number(Json object, const char *key, float fallback, float low, float high);

// Three numbers from 0 to `high`.
DioVec3 document_color(Json object, const char *key, DioVec3 fallback, float high);

// An index that must be there. It is in range unless the document has failed.
uint32_t document_index(Json value, uint32_t count, const char *list);

#define DOCUMENT_WORD(object, key, words, fallback)                                                \
    json_as_choice(json_member(object, key), words, COUNT_OF(words), fallback)

#endif
