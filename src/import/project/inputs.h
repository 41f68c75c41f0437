// The files that an import depended on, and whether they and its products are still the same.
#ifndef DIORAMA_IMPORT_PROJECT_INPUTS_H
#define DIORAMA_IMPORT_PROJECT_INPUTS_H

#include "core/file_record.h"
#include "import/project/record.h"

typedef enum Sameness {
    FILES_SAME,
    FILES_TOUCHED, // the same bytes under new marks, which have been put in the list
    FILES_CHANGED,
} Sameness;

// Reads only the files whose marks have changed.
Sameness inputs_compare(const char *source_folder, RecordedFiles inputs);
Sameness products_compare(const char *output, RecordedFiles products);

// Lists what a load that began at `started`, by file_clock, has seen. `unsettled` is then a file
// that has changed since, or NULL.
bool inputs_take(const char *source_folder, SeenFiles seen, int64_t started, Arena *arena,
                 RecordedFiles *inputs, const char **unsettled, DioError *error);

#endif
