// Importing a run's sources: each at once, or with other newcomers.
#include "core/error.h"
#include "import/project/run.h"

#include <stdlib.h>

// Results should not be held back for long by the large sources that come after them.
#define LONGEST_WAIT_SECONDS 0.25

static void import_alone(DioImport *run, const Source *source) {
    Arena arena = {0};
    SourceOutcome outcome;
    source_import(source, &run->source_options, &arena, &outcome, NULL);
    run_report(run, source, &outcome, false);
    arena_release(&arena);
}

static void report_and_free(DioImport *run, Newcomer *newcomer) {
    if (newcomer->cooking && !newcomer->is_written) {
        import_alone(run, newcomer->source);
    } else {
        run_report(run, newcomer->source, &newcomer->outcome, false);
    }
    arena_release(&newcomer->arena);
    free(newcomer);
}

static void write_all(DioImport *run, Waiting *due) {
    newcomers_write(due->items, due->count);
    for (uint32_t i = 0; i < due->count; i++) report_and_free(run, due->items[i]);
}

// `newcomer` may be NULL.
static void wait_or_write(DioImport *run, Newcomer *newcomer) {
    Waiting *waiting = &run->waiting, due = {0};
    worker_lock(&run->worker);
    if (waiting->count == 0) waiting->since = worker_clock();
    if (newcomer) waiting->items[waiting->count++] = newcomer;
    if (waiting->count == MOST_NEWCOMERS ||
        worker_clock() > waiting->since + LONGEST_WAIT_SECONDS) {
        due = *waiting;
        waiting->count = 0;
    }
    worker_unlock(&run->worker);
    write_all(run, &due);
}

void run_import(DioImport *run, const Source *source, bool may_wait) {
    Newcomer *newcomer = calloc(1, sizeof *newcomer);
    if (!newcomer) {
        SourceOutcome outcome = {.status = DIO_IMPORT_FAILED};
        error_format(&outcome.error, DIO_ERROR_MEMORY, "%s: out of memory", source->path);
        run_report(run, source, &outcome, false);
        return;
    }
    newcomer->source = source;
    source_import(source, &run->source_options, &newcomer->arena, &newcomer->outcome,
                  may_wait ? &newcomer->cooking : NULL);
    bool waits = newcomer->cooking != NULL;
    if (!waits) report_and_free(run, newcomer);
    wait_or_write(run, waits ? newcomer : NULL);
}

void run_write_waiting(DioImport *run) {
    write_all(run, &run->waiting);
    run->waiting.count = 0;
}
