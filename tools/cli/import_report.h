// What `diorama import` prints: a line for each source as it comes, or one JSON object at the end.
#ifndef DIORAMA_CLI_IMPORT_REPORT_H
#define DIORAMA_CLI_IMPORT_REPORT_H

#include <diorama/import.h>

// Start with only `as_json` set.
typedef struct ImportReport {
    bool as_json, out_of_memory;
    int counts[DIO_IMPORT_REMOVED + 1];
    const DioImportResult **results;
    size_t count, capacity;
} ImportReport;

// The result must last until the report is finished.
void import_report_add(ImportReport *report, const DioImportResult *result,
                       DioImportProgress progress);

// Releases the report. Says what is wrong when it fails.
bool import_report_finish(ImportReport *report);

#endif
