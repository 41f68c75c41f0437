#include "import/project/inputs.h"

#include "core/error.h"
#include "core/file_mark.h"
#include "core/path.h"
#include "core/path_parts.h"

#include <string.h>

static bool sum_of_file(const char *path, uint64_t *sum, DioError *error) {
    Arena scratch = {0};
    Bytes bytes;
    bool was_read = file_read(path, &scratch, &bytes, error);
    if (was_read) *sum = record_sum(bytes);
    arena_release(&scratch);
    return was_read;
}

static Sameness compare(const char *folder, RecordedFiles files, bool are_inputs) {
    Sameness sameness = FILES_SAME;
    for (RecordedFile *file = files.items; file && file < files.items + files.count; file++) {
        char path[2 * PATH_CAPACITY];
        bool is_whole = !*folder || file->path[0] == '/';
        text_format(path, sizeof path, "%s%s%s", is_whole ? "" : folder, is_whole ? "" : "/",
                    file->path);
        FileMark now = file_mark(path);
        uint64_t mark = are_inputs ? now.strict : now.lasting, sum = 0;
        if (mark == file->mark) continue;
        if (!mark || !file->mark) return FILES_CHANGED;
        if (!file->sum) continue; // only that it is there has mattered
        int64_t started = file_clock_after(path);
        DioError error;
        if (!sum_of_file(path, &sum, &error) || sum != file->sum) return FILES_CHANGED;
        // A second change within this tick of the clock would leave the mark as it is.
        if (file_changed_since(now, started)) continue;
        file->mark = mark;
        sameness = FILES_TOUCHED;
    }
    return sameness;
}

Sameness inputs_compare(const char *source_folder, RecordedFiles inputs) {
    return compare(source_folder, inputs, true);
}

Sameness products_compare(const char *output, RecordedFiles products) {
    return compare(output, products, false);
}

static const char *from_folder(const char *folder, const char *path, Arena *arena) {
    size_t length = strlen(folder);
    if (length == 0) return path;
    if (strncmp(path, folder, length) != 0 || path[length] != '/')
        return path_between(folder, path, arena);
    return path + length + strspn(path + length, "/");
}

bool inputs_take(const char *source_folder, SeenFiles seen, int64_t started, Arena *arena,
                 RecordedFiles *inputs, const char **unsettled, DioError *error) {
    *inputs = (RecordedFiles){ARENA_NEW(arena, RecordedFile, seen.count), 0};
    *unsettled = NULL;
    if (!inputs->items) return error_no_memory(error);
    for (const SeenFile *file = seen.items; file < seen.items + seen.count; file++) {
        RecordedFile input = {.path = from_folder(source_folder, file->path, arena)};
        if (!input.path) return error_no_memory(error);
        DioError cause;
        if (file->was_read && file->stamp.kind == FILE_REGULAR &&
            !sum_of_file(file->path, &input.sum, &cause)) {
            if (cause.code == DIO_ERROR_MEMORY) return error_no_memory(error);
            input.sum = 2; // which no bytes have, so that it counts as changed once it can be read
        }
        FileMark mark = file_mark(file->path);
        bool is_file = mark.stamp.kind == FILE_REGULAR || file->stamp.kind == FILE_REGULAR;
        if (is_file &&
            (!file_stamps_equal(mark.stamp, file->stamp) || file_changed_since(mark, started))) {
            *unsettled = file->path;
        }
        input.mark = mark.strict;
        inputs->items[inputs->count++] = input;
    }
    return true;
}
