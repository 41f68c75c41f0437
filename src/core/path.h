// Finds the files that other files refer to, however the exporter or the artist spelled them.
// Every format goes through this, so that all of them follow the same rules.
#ifndef DIORAMA_CORE_PATH_H
#define DIORAMA_CORE_PATH_H

#include "core/files.h"
#include "core/folder.h"
#include "core/notes.h"

typedef enum ReferenceSyntax {
    REFERENCE_PLAIN,
    REFERENCE_URI, // with escapes such as %20
} ReferenceSyntax;

typedef struct Reference {
    const char *referrer; // the path of the file that holds it
    const char *text;
    ReferenceSyntax syntax;
    Files files;
} Reference;

// Writes the path of a regular file. One that was found under another spelling gets a note. The
// error names the reference but not the referrer.
bool path_resolve(Reference reference, char found[PATH_CAPACITY], Notes *notes, DioError *error);

// What follows the last separator, of either kind.
const char *path_file_name(const char *path);

// The byte that an escape such as %20 at the start of `text` stands for, or -1 if there is none.
int path_escaped_byte(const char *text);

#endif
