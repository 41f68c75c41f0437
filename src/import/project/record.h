// What the last import of a source into one folder read and wrote. Records are kept in that
// folder's hidden .diorama, and belong to one machine. Losing one costs an import and no more.
#ifndef DIORAMA_IMPORT_PROJECT_RECORD_H
#define DIORAMA_IMPORT_PROJECT_RECORD_H

#include "core/array.h"
#include "core/file.h"
#include "core/folder_walk.h"

#include <diorama/id.h>

#define RECORDS_FOLDER ".diorama"

typedef struct RecordedFile {
    const char *path;
    uint64_t mark; // see file_mark.h; 0 if there was no such file
    uint64_t sum;  // of its bytes; 0 if it was only looked for
} RecordedFile;

typedef struct RecordedFiles {
    RecordedFile *items;
    uint32_t count;
} RecordedFiles;

typedef struct Record {
    const char *source; // from the output folder; NULL if there is no record
    int kind;           // see kinds.h: a .json file that is no source is recorded too
    DioId id;
    const char *path;       // as in the .meta
    uint64_t basis;         // a hash of the importer's version, the project's units and the .meta
    RecordedFiles inputs;   // from the source's folder
    RecordedFiles products; // the prefab last
    RecordedFiles stale;    // former products, which go when these arrive
    DioNote *notes;
    uint32_t note_count;
    DioErrorCode error_code; // of a later import, which failed
    const char *error;
} Record;

// Never 0.
uint64_t record_sum(Bytes bytes);

// These give NULL if there is no memory. `source` is from the output folder, as in a record.
const char *record_path(const char *output, const char *source, Arena *arena);
const char *record_source(const char *real_output, const Record *record, Arena *arena);

// A damaged record is as none. False if there is no memory.
bool record_read(const char *path, Arena *arena, Record *record);
bool record_encode(const Record *record, Arena *arena, Bytes *bytes, DioError *error);

// The paths of a folder's records. False if there is no memory.
bool records_list(const char *output, Arena *arena, PathList *paths);

// The source that an import made a file from; "" if none is known, and NULL if there is no
// memory. Its output folder is the file's own.
const char *record_source_of_product(const char *product, Arena *arena);

// The same, and if it is known, its record.
const char *record_of_product(const char *product, Arena *arena, Record *record);

#endif
