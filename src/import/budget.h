// What one load may still build. It grows with what is read, so that a large file has room and a
// small one cannot ask for endless memory or time.
#ifndef DIORAMA_IMPORT_BUDGET_H
#define DIORAMA_IMPORT_BUDGET_H

#include "asset/image.h"
#include "core/limits.h"
#include "import/import.h"
#include "import/key_table.h"

typedef struct Budget {
    Files files;
    KeyTable counted; // the identities of the files that have earned their share
    uint64_t bytes_read, bytes_earning, bytes_built, pixel_bytes;
} Budget;

// `scratch` must last as long.
static inline Budget budget_begin(Files files, Arena *scratch) {
    return (Budget){files, .counted.arena = scratch};
}

// What the request's own file, which has been read, earns by: see files_stored_size.
static inline uint64_t import_stored_size(const ImportRequest *request, Bytes bytes) {
    return request->bytes ? bytes.size
                          : files_stored_size(request->files, request->path, bytes.size);
}

// Counts the request's own file, which has been read.
void budget_count_source(Budget *budget, const ImportRequest *request, Bytes bytes);

// Counts any other file, before it is read. One that was read before earns nothing, and is paid
// for. The error starts with the path.
bool budget_count_file(Budget *budget, const char *path, DioError *error);

uint64_t budget_left(const Budget *budget);

// Takes count * size bytes; false if that is more than is left.
bool budget_spend(Budget *budget, uint64_t count, uint64_t size);

// The end of the message for that failure: see limit_text.
static inline LimitText budget_way_out(const Budget *budget) {
    return limit_text(budget->files.limits, LIMIT_DECODED);
}

// Takes what decoding a measured image needs. The error names no file.
bool budget_spend_pixels(Budget *budget, Bytes encoded, const Image *image, DioError *error);

#endif
