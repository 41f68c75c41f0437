// The files that a model needs, for a tool that copies or moves it. This needs no app and writes
// nothing, and any thread may call it.
#ifndef DIORAMA_REFERENCES_H
#define DIORAMA_REFERENCES_H

#include <diorama/base.h>

typedef struct DioReference {
    // The file beside which it was looked for: the source, or the `path` of an earlier reference.
    // For a block model it may be its resource pack's folder "models".
    const char *referrer;
    const char *text; // what was looked for, as a URI; a block model's has its folders and ending
    const char *path; // what was found
} DioReference;

// It may grow at its end.
typedef struct DioReferences {
    const DioReference *items; // in the order of reading, so one file may come twice
    const DioNote *notes;      // of the load, which tell of what was not found
    int32_t count, note_count;
} DioReferences;

// Loads a glTF, OBJ or block model to see what it refers to. NULL if it does not load.
DIO_API const DioReferences *dio_references_open(const char *source, DioError *error);

// NULL does no harm.
DIO_API void dio_references_destroy(const DioReferences *references);

#endif
