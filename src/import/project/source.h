// The import of one source.
#ifndef DIORAMA_IMPORT_PROJECT_SOURCE_H
#define DIORAMA_IMPORT_PROJECT_SOURCE_H

#include "core/jobs.h"
#include "import/project/identity.h"
#include "import/project/record.h"

#include <diorama/import.h>

// Raise it whenever a source and its .meta would give other products, so that they are made again.
enum { IMPORTER_VERSION = 4 };

// A file that a run has come upon.
typedef struct Source {
    const char *path, *folder; // as the user would spell them
    const char *output;        // its own output folder
    const char *from_output, *from_root;
    RunProject *project;
    int kind; // see kinds.h
} Source;

typedef struct SourceOptions {
    const char *set; // as in DioImportOptions
    bool force;
    JobPool *jobs;
    uint32_t importer_version;
    bool allows_outside;
    bool sets_only_new; // `set` spares a source whose .meta has settings
    const DioLimits *limits;
} SourceOptions;

typedef struct SourceOutcome {
    DioImportStatus status;
    Record record; // with the notes, and of a failure only the id and inputs
    DioError error;
} SourceOutcome;

typedef struct Cooking Cooking;

// What the outcome points to is in `arena`. `put_off` may be NULL. If it gets a cooking, nothing is
// written yet, and the outcome holds only once newcomers.h has done that.
void source_import(const Source *source, const SourceOptions *options, Arena *arena,
                   SourceOutcome *outcome, Cooking **put_off);

// For a record.
uint64_t source_basis(const Source *source, const SourceOptions *options, uint64_t meta_sum);

// Fails if its source, as far as its folder's records know one, has changed since the import.
bool source_check_product(const char *product, Arena *arena, DioError *error);

// What a .json file is, from its record if it is untouched. One that is no source gets a record.
int source_kind_of_json(const Source *source, Arena *arena);

#endif
