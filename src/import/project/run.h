// One run of the importer, on a thread of its own.
#ifndef DIORAMA_IMPORT_PROJECT_RUN_H
#define DIORAMA_IMPORT_PROJECT_RUN_H

#include "core/options.h"
#include "core/worker.h"
#include "import/project/newcomers.h"

#include <stdatomic.h>

extern const DioFieldTable import_options_table;

// The sources that are cooked, and wait to be written together.
typedef struct Waiting {
    Newcomer *items[MOST_NEWCOMERS];
    uint32_t count;
    double since;
} Waiting;

struct DioImport {
    // These are the run's own thread's.
    Arena arena;
    const char *path;
    bool is_folder;
    DioImportOptions options;
    DioLimits limits;
    SourceOptions source_options;
    RunProject *projects;
    Notes root_notes;
    ARRAY(Source) files; // the assets that it has found, and in the end only the sources

    atomic_bool is_cancelled, has_given_ids;
    Worker worker; // its lock guards the rest
    Waiting waiting;
    Arena results_arena;
    ARRAY(const DioImportResult *) results;
    uint32_t taken, total, failures;
    bool is_finished;
    DioError error; // of the run as a whole, if its code says so
};

// As dio_import_start, whose version is IMPORTER_VERSION.
DioImport *run_start(const char *path, const DioImportOptions *options, uint32_t importer_version,
                     DioError *error);

// For a watch's later runs, whose `set` is only for the sources that have no settings yet.
DioImport *run_start_again(const char *path, const DioImportOptions *options, DioError *error);

// The steps, in their order.
bool run_list_files(DioImport *run, DioError *error);
bool run_give_ids(DioImport *run, DioError *error);
bool run_sweep(DioImport *run, DioError *error);
bool run_write_depfile(DioImport *run, DioError *error);

// Imports one source and reports it, from any thread. If it `may_wait`, that can be as late as
// run_write_waiting.
void run_import(DioImport *run, const Source *source, bool may_wait);
void run_write_waiting(DioImport *run);

// Adds a result, from any thread. `is_extra` if the total does not count it yet.
void run_report(DioImport *run, const Source *source, const SourceOutcome *outcome, bool is_extra);

#endif
